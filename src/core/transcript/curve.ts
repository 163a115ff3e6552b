import { bearsMessage } from '../context/context.ts';
import { contextWindow, isBoundary } from '../context/window.ts';
import { sumOf } from '../figures.ts';
import type { Agent } from '../session/session.ts';
import { Flag, Kind, noteOf, type Batch, type Note, type Skeleton } from '../session/skeleton.ts';

/** The share of the context that a deletion leaves. Its own figures are characters ÷ 4, so only their ratio holds. */
export function shareKept({ stats }: Extract<Note, { type: 'deletion' }>): number {
  return stats && stats.tokensBefore > 0 ? stats.tokensAfter / stats.tokensBefore : 1;
}

const PUTS_BACK = ['undo', 'restore', 'undelete'];

/** Follows Coppice's batches, and gives what each puts back: its messages' part of what their commit had saved. */
function restoredTokens(skeleton: Skeleton): (batch: Batch, saved: number) => number {
  const parts = new Map<string, number>();
  let positions: Map<string, number> | undefined;
  const sizeOf = (id: string): number =>
    skeleton.tokens[(positions ??= new Map(skeleton.ids.map((own, at) => [own, at]))).get(id) ?? -1] ?? 0;
  return ({ change, first, last }, saved) => {
    const targets = Array.from(
      { length: last - first + 1 },
      (_, at) => noteOf(skeleton, first + at, 'edit')?.targetId ?? [],
    ).flat();
    if (PUTS_BACK.includes(change)) return sumOf(targets, (id) => parts.get(id) ?? 0);
    const whole = change === 'commit' ? sumOf(targets, sizeOf) : 0;
    if (whole > 0) for (const id of targets) parts.set(id, (saved * sizeOf(id)) / whole);
    return 0;
  };
}

/** The context's size after each entry of a branch: the last size that the provider recorded, plus estimates since. */
export function contextCurve(skeleton: Skeleton, branch: Int32Array, agent: Agent): Float64Array {
  const { kind, flags, prompt, tokens, notes } = skeleton;
  const sentTokens = (entry: number): number =>
    bearsMessage(kind[entry]) && !(flags[entry] & Flag.unsent) ? tokens[entry] : 0;
  const sizes = new Float64Array(branch.length);
  const batches = new Map(skeleton.batches.map((batch) => [batch.last, batch]));
  const restored = restoredTokens(skeleton);
  let size = 0;
  /** Where the estimates start that the next recorded size can correct, since the context only grew from there. */
  let estimated = 0;
  branch.forEach((entry, at) => {
    const note = kind[entry] === Kind.state || kind[entry] === Kind.deletion ? notes[entry] : undefined;
    if (prompt[entry] > 0 && !(flags[entry] & Flag.unsent)) {
      for (; estimated < at; estimated++) sizes[estimated] = Math.min(sizes[estimated], prompt[entry]);
      size = prompt[entry] + tokens[entry];
      estimated = at + 1;
    } else if (isBoundary(skeleton, entry, agent)) {
      size = contextWindow(skeleton, branch.subarray(0, at + 1), agent).entries.reduce(
        (sum, kept) => sum + sentTokens(kept),
        0,
      );
    } else if (note?.type === 'state') size -= note.savedTokens;
    else if (note?.type === 'deletion') size *= shareKept(note);
    else if (kind[entry] !== Kind.compaction) size += sentTokens(entry);
    const batch = batches.get(entry);
    if (batch) size += restored(batch, (sizes[at - 1 - batch.last + batch.first] ?? 0) - size);
    if (note || kind[entry] === Kind.compaction) estimated = at;
    sizes[at] = size = Math.max(size, 0);
  });
  return sizes;
}
