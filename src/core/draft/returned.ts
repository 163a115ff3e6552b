import { isEmptyPlan, type ChangeOf } from '../change/change.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import type { Draft } from './draft.ts';
import { blankDraft } from './sync.ts';

/** The draft of a commit that was undone, less what `context`, the one after the undo, no longer holds. */
export function returnedDraft(context: Context, plan: ChangeOf<'commit'>, id: string): Draft | undefined {
  const { positions } = analysisOf(context);
  const ranges = plan.ranges
    .filter(({ start, end }) => positions.has(start) && positions.has(end))
    .map((range) => ({ ...range, key: `${id} ${range.start}`, author: 'person' as const }));
  const deletions = plan.deletions.filter(({ entryId }) => positions.has(entryId));
  const trims = plan.trims?.filter(({ entryId }) => positions.has(entryId)) ?? [];
  if (isEmptyPlan({ ranges, deletions, trims })) return undefined;
  return { ...blankDraft(id, context.session.skeleton.ids[context.leaf]), ranges, deletions, trims, mode: plan.mode };
}
