import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';

/** How the talk stood at some entry. It is `interrupted` between a tool call and the reply that should follow. */
export type Ending = 'reply' | 'error' | 'stopped' | 'interrupted' | 'unanswered' | 'empty';

/** The ending of a talk whose last prompt, reply or result is of this kind. */
export function endingWith(kind: number, flags: number): Ending {
  if (kind === Kind.user) return 'unanswered';
  if (kind === Kind.toolResult) return 'interrupted';
  if (flags & Flag.failure) return 'error';
  if (flags & Flag.unsent) return 'stopped';
  return flags & Flag.calls ? 'interrupted' : 'reply';
}

export function endingAt({ kind, flags, parent }: Skeleton, leaf: number): Ending {
  let last = leaf;
  // The only prompt that Coppice itself says is a graft, which waits for no reply.
  const isGraft = (entry: number): boolean =>
    kind[entry] === Kind.user && (flags[entry] & (Flag.ours | Flag.copy)) === Flag.ours;
  while (last >= 0 && (kind[last] > Kind.toolResult || isGraft(last))) last = parent[last];
  return last < 0 ? 'empty' : endingWith(kind[last], flags[last]);
}
