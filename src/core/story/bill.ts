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

export function billOf(skeleton: Skeleton, path: Int32Array): Bill {
  const { kind, flags, time, prompt, cached, cost, cachedCost, outputCost } = skeleton;
  const requests: Miss['request'][] = [];
  let [total, cachedInput, output] = [0, 0, 0];
  let model = '';
  let since: PaidRequest['since'];
  for (let depth = 0; depth < path.length; depth++) {
    const entry = path[depth];
    const own = kind[entry];
    total += cost[entry];
    cachedInput += cachedCost[entry];
    output += outputCost[entry];
    if (prompt[entry] > 0 && !(flags[entry] & Flag.copy)) {
      requests.push({
        entry,
        model,
        since,
        time: time[entry],
        prompt: prompt[entry],
        cached: cached[entry],
        newCost: cost[entry] - cachedCost[entry] - outputCost[entry],
        cachedCost: cachedCost[entry],
      });
      since = undefined;
    } else if (own < Kind.branchSummary) continue;
    else if (own === Kind.compaction || own === Kind.branchSummary) since = 'summary';
    else if (own === Kind.contextEdit || own === Kind.state || own === Kind.deletion) since ??= 'edit';
    else if (own === Kind.model) model = noteOf(skeleton, entry, 'setting')?.value ?? '';
  }
  const newInput = Math.max(total - cachedInput - output, 0);
  return { total, newInput, cachedInput, output, misses: cacheMisses(requests) };
}
