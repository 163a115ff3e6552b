import { bearsMessage } from '../context/context.ts';
import { contextWindow, isBoundary } from '../context/window.ts';
import type { Agent } from '../session/session.ts';
import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';

/** The context's size after each entry of a branch: the last size that the provider recorded, plus estimates since. */
export function contextCurve(skeleton: Skeleton, branch: Int32Array, agent: Agent): Float64Array {
  const { kind, flags, prompt, tokens, notes } = skeleton;
  const sentTokens = (entry: number): number =>
    bearsMessage(kind[entry]) && !(flags[entry] & Flag.unsent) ? tokens[entry] : 0;
  const sizes = new Float64Array(branch.length);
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
    else if (note?.type === 'deletion') size -= note.stats ? note.stats.tokensBefore - note.stats.tokensAfter : 0;
    else if (kind[entry] !== Kind.compaction) size += sentTokens(entry);
    if (note || kind[entry] === Kind.compaction) estimated = at;
    sizes[at] = size = Math.max(size, 0);
  });
  return sizes;
}
