import { Flag, type Batch, type Skeleton } from '../session/skeleton.ts';
import { pathTo, tipOf } from '../session/tree.ts';

/** A batch that did not take effect as it was meant to. */
export interface Mishap {
  /** `unfinished`: its write was cut short. `left-behind`: a Pi that was running went on without it. */
  kind: 'unfinished' | 'left-behind';
  batch: Batch;
}

/** Labels and names hold wherever in the tree they are, and a yield only gives the resume point back to Pi. */
const TREE_WIDE = new Set(['label', 'rename', 'yield']);

/** Whether the first line that another program wrote after the batch's writer looked goes on from before the batch. */
function wasIgnored({ ids, flags, parent, count }: Skeleton, batch: Batch, resumed: Set<number>): boolean {
  const seen = batch.after === null ? -1 : ids.lastIndexOf(batch.after, batch.first - 1);
  let next = seen + 1;
  while (next < count && flags[next] & Flag.ours) next++;
  let remembered = seen;
  while (remembered > parent[next] && flags[remembered] & Flag.ours) remembered--;
  return resumed.has(next) && parent[next] === remembered;
}

export function mishapsOf(skeleton: Skeleton): Mishap[] {
  const settled = new Set(skeleton.batches.map((batch) => batch.settles));
  const open = skeleton.batches.filter(({ id, change }) => !settled.has(id) && !TREE_WIDE.has(change));
  if (open.length === 0) return [];
  const earliest = skeleton.ids.lastIndexOf(open[0].after ?? '', open[0].first);
  const resumed = new Set(pathTo(skeleton, tipOf(skeleton)).filter((entry) => entry >= earliest));
  return open.flatMap((batch): Mishap[] => {
    if (resumed.has(batch.first))
      return batch.complete && resumed.has(batch.last) ? [] : [{ kind: 'unfinished', batch }];
    return wasIgnored(skeleton, batch, resumed) ? [{ kind: 'left-behind', batch }] : [];
  });
}
