import * as v from 'valibot';
import { Count, EntryId } from '../schemas.ts';
import { LIMITS } from '../limits.ts';
import { Trims } from '../trim/trim.ts';

export const Title = v.pipe(v.string(), v.maxLength(LIMITS.titleChars));
export const Summary = v.pipe(v.string(), v.maxLength(LIMITS.summaryChars));

export const Mode = v.picklist(['standard', 'critical_overflow']);
export type Mode = v.InferOutput<typeof Mode>;

const Target = v.variant('kind', [
  v.object({ kind: v.literal('entry'), entryId: EntryId }),
  v.object({ kind: v.literal('content_block'), entryId: EntryId, blockIndex: Count }),
]);
export const Targets = v.pipe(v.array(Target), v.maxLength(LIMITS.deletions));

/** From the atom that holds entry `start` to the one that holds `end`. Unlike refs, ids hold as the session grows. */
export const Range = v.object({
  start: EntryId,
  end: EntryId,
  topic: Title,
  summary: Summary,
  /** One call stays with the summary, as Gemini wants before a further reply with a call. */
  keepsCall: v.optional(v.boolean()),
});
export type Range = v.InferOutput<typeof Range>;
export const Ranges = v.pipe(v.array(Range), v.maxLength(LIMITS.ranges));

export const EntryIds = v.pipe(v.array(EntryId), v.maxLength(LIMITS.deletions));

/** How a commit's draft came about. It changes nothing in the context, and lets an undo give that draft back. */
const Chosen = v.object({
  size: v.optional(Count),
  next: Title,
  verbatim: v.optional(v.boolean()),
  kept: EntryIds,
  keptLines: Trims,
  /** The starts of the suggestion's ranges. */
  suggestedRanges: EntryIds,
  /** The trims and deletions that were not the suggestion's. */
  trims: Trims,
  deletions: Targets,
});

const BlockIds = v.pipe(v.array(Title), v.minLength(1), v.maxLength(LIMITS.ranges));

const Secret = v.strictObject({ kind: Title, text: v.pipe(Summary, v.nonEmpty()), masked: Summary });
export const Secrets = v.pipe(v.array(Secret), v.maxLength(LIMITS.secrets));

export const CarriedText = v.pipe(Summary, v.nonEmpty());

const RequestLimits = v.partial(v.strictObject({ bytes: Count, images: Count, imagesInMessage: Count }));

const kind = <Kind extends string, Fields extends v.ObjectEntries>(
  name: Kind,
  fields: Fields,
): v.StrictObjectSchema<Fields & { kind: v.LiteralSchema<Kind, undefined> }, undefined> =>
  v.strictObject({ ...fields, kind: v.literal(name) });

export const Commit = kind('commit', {
  anchor: EntryId,
  ranges: Ranges,
  deletions: Targets,
  trims: v.optional(Trims),
  mode: Mode,
  chosen: v.optional(Chosen),
});

/** What a person can ask to have appended. Each batch stores its own, so a released shape must stay readable. */
export const Change = v.variant('kind', [
  Commit,
  kind('restore', { blockId: Title }),
  kind('undelete', { entryIds: EntryIds }),
  /** Takes back the latest change in force, of which `entryId` is a line. */
  kind('undo', { entryId: EntryId }),
  kind('reword', { blockId: Title, topic: Title, summary: Summary }),
  kind('merge', { blockIds: BlockIds, topic: Title, summary: Summary }),
  /** Makes stock Pi send blocks that no longer match, or that only an extension applies. */
  kind('mend', { blockIds: BlockIds }),
  /** Adds work from other branches or sessions as one message. `title` names it in the history. */
  kind('graft', { title: Title, text: CarriedText }),
  kind('mask', { secrets: Secrets }),
  kind('send', { anchor: EntryId, ranges: Ranges }),
  /** Closes pi-midcompact's transaction, and keeps the work that was done while it was open. */
  kind('abort', {}),
  kind('label', { entryId: EntryId, label: Title }),
  kind('rename', { name: Title }),
  /** With `exact`, a prompt is resumed from like any other entry, and not handed back. */
  kind('resume', { entryId: EntryId, summary: v.optional(Summary), exact: v.optional(v.boolean()) }),
  /** Makes again the change of a batch that was cut short, or that a running Pi left behind. */
  kind('redo', { batch: Title }),
  /** Takes back what a batch that was cut short had done. */
  kind('revert', { batch: Title }),
  /** Mends what the doctor can mend by appending, for a model with `limits`, and leaves out one more message. */
  kind('repair', { limits: v.optional(RequestLimits), leaveOut: v.optional(EntryId) }),
]);
export type Change = v.InferOutput<typeof Change>;
export type ChangeOf<Kind extends Change['kind']> = Extract<Change, { kind: Kind }>;

/** Whether a plan, or a draft of one, asks for nothing. */
export function isEmptyPlan(plan: { ranges: unknown[]; deletions: unknown[]; trims?: unknown[] }): boolean {
  return plan.ranges.length + plan.deletions.length + (plan.trims?.length ?? 0) === 0;
}
