import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';

/** How the talk stood at some entry. It is `interrupted` between a tool call and the reply that should follow. */
export type Ending = 'reply' | 'error' | 'stopped' | 'interrupted' | 'unanswered' | 'empty';

export function endingAt({ kind, flags, parent }: Skeleton, leaf: number): Ending {
  let last = leaf;
  while (last >= 0 && kind[last] > Kind.toolResult) last = parent[last];
  if (last < 0) return 'empty';
  if (kind[last] === Kind.user) return 'unanswered';
  if (kind[last] === Kind.toolResult) return 'interrupted';
  if (flags[last] & Flag.failure) return 'error';
  if (flags[last] & Flag.unsent) return 'stopped';
  return flags[last] & Flag.calls ? 'interrupted' : 'reply';
}
