import type { Session } from '../session/session.ts';
import { Flag, type Batch, type Skeleton } from '../session/skeleton.ts';

/** The entry that a line repeats, or the line itself. It is -1 if a fork has left the original out. */
export function originalOf(session: Session, entry: number): number {
  let original = entry;
  while (original >= 0 && session.skeleton.flags[original] & Flag.copy) {
    const earlier = session.find(session.read(original).coppice?.copyOf ?? '');
    original = earlier < original ? earlier : -1;
  }
  return original;
}

/** The batch that first wrote a line, if Coppice did. */
export function batchOf(session: Session, entry: number): Batch | undefined {
  const { batches, flags } = session.skeleton;
  const line = originalOf(session, entry);
  if (!(flags[line] & Flag.ours)) return undefined;
  let [low, high] = [0, batches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (batches[middle].last < line) low = middle + 1;
    else high = middle;
  }
  return batches[low]?.first <= line ? batches[low] : undefined;
}

/** Whether an edit is ours to take back. One by another program stands. */
export function isOurEdit(session: Session, edit: number): boolean {
  return batchOf(session, edit) !== undefined;
}

/** The batch that an undo takes back, if a batch wrote that change. */
export function undoneBy({ batches, ids }: Skeleton, { undoes, first }: Batch): Batch | undefined {
  const entry = undoes ? ids.find(undoes, first) : -1;
  return entry < 0 ? undefined : batches.findLast((batch) => batch.first <= entry && entry <= batch.last);
}
