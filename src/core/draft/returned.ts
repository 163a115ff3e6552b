/** A draft on its way into a commit, and back out of one that is undone. */
import { isEmptyPlan, type ChangeOf } from '../change/change.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { keyOfTarget } from '../deletion/target.ts';
import { choicesIn, planOf } from './choices.ts';
import type { Draft, DraftRange } from './draft.ts';
import { isEqual } from './merge.ts';
import { blankDraft } from './sync.ts';

/** A draft's plan, with what an undo needs to tell the suggestion from the user's choices. */
export function commitOf(draft: Draft): ChangeOf<'commit'> {
  const { size, next, verbatim } = draft;
  const { kept, keptLines, trims, deletions } = choicesIn(draft);
  if (size === undefined && kept.length + keptLines.length === 0) return planOf(draft);
  const suggestedRanges = draft.ranges.flatMap(({ author, start }) => (author === 'suggestion' ? start : []));
  return { ...planOf(draft), chosen: { size, next, verbatim, kept, keptLines, suggestedRanges, trims, deletions } };
}

/**
 * The draft of a commit that was undone, less what `context`, the one after the undo, no longer holds. A commit stores no
 * reasons, so those of its suggestion are empty.
 */
export function returnedDraft(context: Context, plan: ChangeOf<'commit'>, id: string): Draft | undefined {
  const { positions } = analysisOf(context);
  const { chosen, mode } = plan;
  const unexplained = { reason: '', attention: 0 };
  const isHeld = ({ entryId }: { entryId: string }): boolean => positions.has(entryId);

  const ranges = plan.ranges
    .filter(({ start, end }) => positions.has(start) && positions.has(end))
    .map((range): DraftRange => {
      const key = `${id} ${range.start}`;
      const isSuggested = chosen?.suggestedRanges.includes(range.start);
      return isSuggested
        ? { ...range, ...unexplained, key, author: 'suggestion' }
        : { ...range, key, author: 'person' };
    });
  const trims = (plan.trims ?? [])
    .filter(isHeld)
    .map((trim) => (!chosen || chosen.trims.some((own) => isEqual(own, trim)) ? trim : { ...trim, ...unexplained }));

  const own = (chosen?.deletions ?? plan.deletions).filter(isHeld);
  const ownKeys = new Set(own.map(keyOfTarget));
  const suggested = plan.deletions.filter((target) => isHeld(target) && !ownKeys.has(keyOfTarget(target)));
  const deletions = [...own, ...suggested];
  if (isEmptyPlan({ ranges, deletions, trims })) return undefined;

  const { size, next = '', verbatim, kept = [], keptLines = [] } = chosen ?? {};
  return {
    ...blankDraft(id, context.session.skeleton.ids.of(context.leaf)),
    ...{ ranges, deletions, trims, mode, size, next, verbatim, kept, keptLines },
    reasons: Object.fromEntries(suggested.map(({ entryId }) => [entryId, ''])),
    attention: Object.fromEntries(suggested.map((target) => [keyOfTarget(target), 0])),
  };
}
