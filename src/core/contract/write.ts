import * as v from 'valibot';
import type { Support } from '../agents/profile.ts';
import { Change } from '../change/change.ts';
import type { Effect } from '../change/review.ts';
import type { ViewRow } from '../context/model-view.ts';
import type { Phrase } from '../phrase.ts';
import { EntryId } from '../schemas.ts';
import { call, View } from './define.ts';

export interface Review extends Effect {
  /** The last entry of the file when this was made. The write is refused unless it still is. */
  tip: string | null;
  after: ViewRow[];
  blocks: string[];
  notes: Phrase[];
  support: Support;
}

export interface Written {
  /** The ids of the new entries. */
  entryIds: string[];
  /** What the user should know of the change. */
  notes?: Phrase[];
  editorText?: string;
}

export const writeCalls = {
  review: call({ view: View, change: Change }).returns<Review>(),
  /** The same `request` sent again writes nothing more. */
  write: call({
    view: View,
    tip: v.nullable(EntryId),
    request: v.pipe(v.string(), v.uuid()),
    change: Change,
  }).returns<Written>(),
  /**
   * Writes a new session beside this one. `fork` takes the branch to an entry, stopping before it if it is a prompt;
   * `clone` takes it whole; `upgrade` takes every entry, as version 3, with the drafts.
   */
  copySession: call({
    view: View,
    how: v.picklist(['fork', 'clone', 'upgrade']),
    entryId: v.optional(EntryId),
  }).returns<{ session: string }>(),
};
