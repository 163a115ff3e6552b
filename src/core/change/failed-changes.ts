import { undoneBy } from '../context/ownership.ts';
import { Flag, Kind, type Batch, type Skeleton } from '../session/skeleton.ts';
import { tipOf } from '../session/tree.ts';

/** A batch that did not take effect as it was meant to. */
export interface FailedChange {
  /**
   * `unfinished`: its write was cut short. `left-behind`: a Pi that was running went on without it. `overtook`: a line
   * of Pi's landed just before it, and its writer died before giving the resume point back.
   */
  kind: 'unfinished' | 'left-behind' | 'overtook';
  batch: Batch;
}

/** Labels and names hold wherever in the tree they are, and a yield only gives the resume point back to Pi. */
const TREE_WIDE = new Set(['label', 'rename', 'yield']);

/** Whether an entry was written by `batch`, or by an attempt to settle it that was cut short too. */
export function writtenBy({ batches, count }: Skeleton, batch: Batch): (entry: number) => boolean {
  const written = new Uint8Array(count);
  for (const { id, first, last, settles, complete } of batches) {
    if (id === batch.id || (settles === batch.id && !complete)) written.fill(1, first, last + 1);
  }
  return (entry) => written[entry] === 1;
}

/** What is asked about every batch, worked out once for the file. */
function survey(skeleton: Skeleton): Record<'resumed' | 'hasChild' | 'theirsFrom' | 'theirsUpTo', Int32Array> {
  const { count, parent, flags } = skeleton;
  const [resumed, hasChild, theirsFrom, theirsUpTo] = Array.from({ length: 4 }, () => new Int32Array(count));
  for (let at = tipOf(skeleton); at >= 0; at = parent[at]) resumed[at] = 1;
  for (let at = 0, latest = -1; at < count; at++) {
    theirsUpTo[at] = latest = flags[at] & Flag.ours ? latest : at;
    if (parent[at] >= 0) hasChild[parent[at]] = 1;
  }
  for (let at = count - 1, next = count; at >= 0; at--) theirsFrom[at] = next = flags[at] & Flag.ours ? next : at;
  return { resumed, hasChild, theirsFrom, theirsUpTo };
}

export function failedChangesOf(skeleton: Skeleton): FailedChange[] {
  const { batches, ids, parent, kind } = skeleton;
  if (batches.length === 0) return [];
  const { resumed, hasChild, theirsFrom, theirsUpTo } = survey(skeleton);
  const settlers = batches.filter(({ settles, complete }) => settles && complete);
  const settled = new Set(settlers.map(({ settles }) => settles));
  const settledHere = new Set(settlers.filter(({ last }) => resumed[last]).map(({ settles }) => settles));

  /** The last entry that the batch's writer saw. A fork may have left it out. */
  const seenBy = ({ after, first }: Batch): number => {
    if (after === null) return -1;
    if (ids.of(first - 1) === after) return first - 1;
    const found = ids.find(after);
    return found < 0 ? first - 1 : found;
  };
  /** Whether the first line that another program wrote since goes on from before the batch. */
  const wasIgnored = (seen: number): boolean => {
    const next = theirsFrom[seen + 1];
    const isStale = parent[next] <= seen && parent[next] >= (theirsUpTo[seen] ?? -1);
    // A branch summary comes from `/tree`, where the user went back on purpose.
    return resumed[next] === 1 && isStale && kind[next] !== Kind.branchSummary;
  };

  const kindOf = (batch: Batch): FailedChange['kind'] | false => {
    const { id, first, last, change, complete } = batch;
    const seen = seenBy(batch);
    const isResumed = resumed[first] || resumed[last];
    if (isResumed && seen < first - 1 && !hasChild[first - 1] && !settled.has(id)) return 'overtook';
    // An attempt to settle that was cut short counts with the batch that it was for.
    if (TREE_WIDE.has(change) || (batch.settles && !complete)) return false;
    if (!isResumed) return !batch.inPi && !settled.has(id) && change !== 'revert' && wasIgnored(seen) && 'left-behind';
    return !(complete && resumed[last]) && !settledHere.has(id) && 'unfinished';
  };
  const found = batches.flatMap((batch) => {
    const kind = kindOf(batch);
    return kind ? [{ kind, batch }] : [];
  });

  // Where a change and its undo were both left behind, Pi has the context that the user asked for.
  const cancelled = new Set<Batch>();
  for (const { kind, batch } of found) {
    const undone = kind === 'left-behind' && undoneBy(skeleton, batch);
    if (undone && !resumed[undone.first]) cancelled.add(batch).add(undone);
  }
  return found.filter(({ batch }) => !cancelled.has(batch));
}
