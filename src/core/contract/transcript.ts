import * as v from 'valibot';
import type { Phrase } from '../phrase.ts';
import type { Omissions } from '../transcript/omissions.ts';
import type { Shares } from '../transcript/shares.ts';
import { Count, EntryId } from '../schemas.ts';
import { call, Handle, Position, View } from './define.ts';

/** Where the user is. It names entries by id, so that it holds after a restart. */
export const Bookmark = v.object({
  session: Handle,
  tab: v.picklist(['story', 'transcript', 'changes', 'model', 'compress']),
  /** Absent at the point where Pi resumes, which may have moved on by the time the user is back. */
  selected: v.optional(EntryId),
  leaf: v.optional(EntryId),
  /** The transcript's top row, and how far below the top of the view it starts. */
  scroll: v.optional(v.union([v.literal('end'), v.object({ id: EntryId, inset: v.pipe(v.number(), v.finite()) })])),
});
export type Bookmark = v.InferOutput<typeof Bookmark>;

/** An entry as JSON, since crossing to the window costs by the object. With neither field, it is too large to clip. */
export interface EntryText {
  json?: string;
  failure?: Phrase;
}

export const BODIES_PER_CALL = 200;

export const transcriptCalls = {
  /** Unless `whole`, each string is cut at `CLIP_CHARS`. */
  bodies: call({
    view: View,
    entries: v.pipe(v.array(Count), v.maxLength(BODIES_PER_CALL)),
    whole: v.boolean(),
  }).returns<EntryText[]>(),
  omissions: call({ view: View, leaf: Position }).returns<Omissions>(),
  shares: call({ view: View, leaf: Position }).returns<Shares>(),
  keepBookmark: call({ bookmark: v.optional(Bookmark) }).returns<void>(),
  /** The one kept in the last run, if its file is still there and the same folders are being browsed. */
  lastBookmark: call({}).returns<Bookmark | undefined>(),
};
