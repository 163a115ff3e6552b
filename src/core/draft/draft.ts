import * as v from 'valibot';
import { EntryIds, Mode, Range, Targets, Title } from '../change/change.ts';
import { Count, EntryId } from '../schemas.ts';
import { LIMITS } from '../limits.ts';
import { Trim, Trims } from '../trim/trim.ts';

export const DraftRange = v.object({
  ...Range.entries,
  /** Tells the range from others while its bounds move. */
  key: Title,
  /** Who wrote it last. Only a person changes a person's range. */
  author: v.picklist(['person', 'suggestion', 'agent']),
  reason: v.optional(v.string()),
  attention: v.optional(v.number()),
});
export type DraftRange = v.InferOutput<typeof DraftRange>;

export const DraftTrim = v.object({
  ...Trim.entries,
  reason: v.optional(v.string()),
  /** How much it is worth a look. Only the suggestion's have it. */
  attention: v.optional(v.number()),
});
export type DraftTrim = v.InferOutput<typeof DraftTrim>;

/** A plan in the making, kept in the app's store. A released shape must stay readable. */
export const Draft = v.object({
  id: v.pipe(v.string(), v.uuid()),
  anchor: EntryId,
  ranges: v.pipe(v.array(DraftRange), v.maxLength(LIMITS.ranges)),
  deletions: Targets,
  trims: v.optional(v.pipe(v.array(DraftTrim), v.maxLength(LIMITS.trims)), []),
  /** Why each suggested deletion was suggested, by entry id. */
  reasons: v.record(v.string(), v.string()),
  /** How much each deletion of the suggestion is worth a look, by its target's key. */
  attention: v.optional(v.record(v.string(), v.number()), {}),
  /** Entries and lines that the user has kept, which no suggestion takes. */
  kept: v.optional(EntryIds, []),
  keptLines: v.optional(Trims, []),
  /** What the suggestion was asked for: a size at the anchor, for the work that comes next, perhaps by deletions alone. */
  size: v.optional(Count),
  next: v.optional(Title, ''),
  verbatim: v.optional(v.boolean()),
  mode: Mode,
  /** The terminal draft that this one was last the same as: its entry, and its ranges as they read then. */
  base: v.optional(v.object({ entryId: EntryId, ranges: v.array(Range) })),
});
export type Draft = v.InferOutput<typeof Draft>;
