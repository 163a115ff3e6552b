import { Flag, Kind, type Batch, type Skeleton } from '../session/skeleton.ts';
import { pathTo, tipOf } from '../session/tree.ts';

/** A batch that did not take effect as it was meant to. */
export interface Mishap {
  /** `unfinished`: its write was cut short. `left-behind`: a Pi that was running went on without it. */
  kind: 'unfinished' | 'left-behind';
  batch: Batch;
}

/** Labels and names hold wherever in the tree they are, and a yield only gives the resume point back to Pi. */
const TREE_WIDE = new Set(['label', 'rename', 'yield']);

/** Whether an entry was written by `batch`, or by an attempt to settle it that was cut short too. */
export function writtenBy({ batches }: Skeleton, batch: Batch): (entry: number) => boolean {
  const attempts = [batch, ...batches.filter(({ settles, complete }) => settles === batch.id && !complete)];
  return (entry) => attempts.some(({ first, last }) => first <= entry && entry <= last);
}

/** Whether the first line that another program wrote after the batch's writer looked goes on from before the batch. */
function wasIgnored({ ids, flags, kind, parent, count }: Skeleton, batch: Batch, resumed: Set<number>): boolean {
  const seen = batch.after === null ? -1 : ids.lastIndexOf(batch.after, batch.first - 1);
  let next = seen + 1;
  while (next < count && flags[next] & Flag.ours) next++;
  let remembered = seen;
  while (remembered > parent[next] && flags[remembered] & Flag.ours) remembered--;
  // A branch summary comes from `/tree`, where the user went back on purpose.
  return resumed.has(next) && parent[next] === remembered && kind[next] !== Kind.branchSummary;
}

export function mishapsOf(skeleton: Skeleton): Mishap[] {
  const batches = skeleton.batches.filter(({ change }) => !TREE_WIDE.has(change));
  if (batches.length === 0) return [];
  const earliest = skeleton.ids.lastIndexOf(batches[0].after ?? '', batches[0].first);
  const resumed = new Set(pathTo(skeleton, tipOf(skeleton)).filter((entry) => entry >= earliest));
  const settlers = batches.filter(({ settles, complete }) => settles && complete);
  const redone = new Set(settlers.map(({ settles }) => settles));
  const settledHere = new Set(settlers.filter(({ last }) => resumed.has(last)).map(({ settles }) => settles));

  return batches.flatMap((batch): Mishap[] => {
    // An attempt to settle that was cut short counts with the batch that it was for.
    if (batch.settles && !batch.complete) return [];
    if (!resumed.has(batch.first)) {
      const isLeft = !redone.has(batch.id) && batch.change !== 'revert' && wasIgnored(skeleton, batch, resumed);
      return isLeft ? [{ kind: 'left-behind', batch }] : [];
    }
    const isWhole = batch.complete && resumed.has(batch.last);
    return isWhole || settledHere.has(batch.id) ? [] : [{ kind: 'unfinished', batch }];
  });
}
