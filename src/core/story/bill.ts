import { Flag, Kind, noteOf, type Skeleton } from '../session/skeleton.ts';
import { cacheMisses, type CacheMiss, type PaidRequest } from './cache-misses.ts';

export type Miss = CacheMiss<PaidRequest & { entry: number }>;

/** What a branch cost. `newInput`, `cachedInput` and `output` add up to `total`. */
export interface Bill {
  total: number;
  newInput: number;
  cachedInput: number;
  output: number;
  misses: Miss[];
}

/** One at a time, so that those of a long branch are never all in memory. */
function* requestsOn(skeleton: Skeleton, path: Int32Array): Generator<Miss['request']> {
  const { kind, flags, time, prompt, cached, cost, cachedCost, outputCost } = skeleton;
  let model = '';
  let since: PaidRequest['since'];
  for (let depth = 0; depth < path.length; depth++) {
    const entry = path[depth];
    const own = kind[entry];
    if (prompt[entry] > 0 && !(flags[entry] & Flag.copy)) {
      yield {
        entry,
        model,
        since,
        time: time[entry],
        prompt: prompt[entry],
        cached: cached[entry],
        newCost: cost[entry] - cachedCost[entry] - outputCost[entry],
        cachedCost: cachedCost[entry],
      };
      since = undefined;
    } else if (own < Kind.branchSummary) continue;
    else if (own === Kind.compaction || own === Kind.branchSummary) since = 'summary';
    else if (own === Kind.contextEdit || own === Kind.state || own === Kind.deletion) since ??= 'edit';
    else if (own === Kind.model) model = noteOf(skeleton, entry, 'setting')?.value ?? '';
  }
}

export function billOf(skeleton: Skeleton, path: Int32Array): Bill {
  const { cost, cachedCost, outputCost } = skeleton;
  let [total, cachedInput, output] = [0, 0, 0];
  for (let depth = 0; depth < path.length; depth++) {
    total += cost[path[depth]];
    cachedInput += cachedCost[path[depth]];
    output += outputCost[path[depth]];
  }
  const newInput = Math.max(total - cachedInput - output, 0);
  return { total, newInput, cachedInput, output, misses: cacheMisses(requestsOn(skeleton, path)) };
}
