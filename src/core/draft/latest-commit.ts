import { Kind, noteOf, type Skeleton } from '../session/skeleton.ts';

/** The position of the latest commit on a branch that has not been undone: its state or its deletion record, or -1. */
export function latestCommit(skeleton: Skeleton, branch: Int32Array): number {
  const undos = new Set(skeleton.batches.flatMap(({ change, last }) => (change === 'undo' ? last : [])));
  let undone = 0;
  let seenFrom = Infinity;
  for (const entry of branch.toReversed()) {
    if (undos.has(entry)) undone++;
    const isCommit = skeleton.kind[entry] === Kind.deletion || noteOf(skeleton, entry, 'state')?.addedBlockIds.length;
    if (!isCommit || entry >= seenFrom) continue;
    if (undone-- === 0) return entry;
    // A commit of ranges and deletions has a record for each.
    seenFrom = skeleton.batches.findLast(({ first, last }) => first <= entry && entry <= last)?.first ?? entry;
  }
  return -1;
}
