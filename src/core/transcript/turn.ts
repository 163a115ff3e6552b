import { Kind, type Skeleton } from '../session/skeleton.ts';

export interface TurnTotals {
  replies: number;
  /** The size of the turn's last request. */
  prompt: number;
  output: number;
  cost: number;
  milliseconds: number;
}

/** What the turn took, if `branch[index]` is its last reply. */
export function turnEndingAt(skeleton: Skeleton, branch: Int32Array, index: number): TurnTotals | undefined {
  const { kind, prompt, output, cost, time } = skeleton;
  const last = branch[index];
  if (kind[last] !== Kind.assistant) return undefined;
  for (let at = index + 1; at < branch.length && kind[branch[at]] !== Kind.user; at++) {
    if (kind[branch[at]] === Kind.assistant) return undefined;
  }
  const totals = { replies: 0, prompt: 0, output: 0, cost: 0, milliseconds: 0 };
  for (let at = index; at >= 0; at--) {
    const entry = branch[at];
    if (time[entry]) totals.milliseconds = Math.max(time[last] - time[entry], 0);
    if (kind[entry] === Kind.user) break;
    if (kind[entry] === Kind.assistant) totals.replies++;
    totals.prompt ||= prompt[entry];
    totals.output += output[entry];
    totals.cost += cost[entry];
  }
  return totals;
}
