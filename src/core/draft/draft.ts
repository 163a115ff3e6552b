import * as v from 'valibot';
import { Mode, Range, Targets, Title } from '../change/change.ts';
import { EntryId } from '../schemas.ts';
import { LIMITS } from '../limits.ts';
import { Trim } from '../trim/trim.ts';

export const DraftRange = v.object({
  ...Range.entries,
  /** Tells the range from others while its bounds move. */
  key: Title,
  /** Who wrote it last. Only a person changes a person's range. */
  author: v.picklist(['person', 'suggestion', 'agent']),
  reason: v.optional(v.string()),
});
export type DraftRange = v.InferOutput<typeof DraftRange>;

export const DraftTrim = v.object({
  ...Trim.entries,
  reason: v.optional(v.string()),
  attention: v.optional(v.number()),
});
export type DraftTrim = v.InferOutput<typeof DraftTrim>;

/** A plan in the making, kept in the app's store. A released shape must stay readable. */
export const Draft = v.object({
  id: v.pipe(v.string(), v.uuid()),
  anchor: EntryId,
  ranges: v.pipe(v.array(DraftRange), v.maxLength(LIMITS.ranges)),
  deletions: Targets,
  /** One with a `reason` was suggested. */
  trims: v.optional(v.pipe(v.array(DraftTrim), v.maxLength(LIMITS.trims)), []),
  /** Why each suggested deletion was suggested, by entry id. */
  reasons: v.record(v.string(), v.string()),
  mode: Mode,
  /** The terminal draft that this one was last the same as: its entry, and its ranges as they read then. */
  base: v.optional(v.object({ entryId: EntryId, ranges: v.array(Range) })),
});
export type Draft = v.InferOutput<typeof Draft>;
