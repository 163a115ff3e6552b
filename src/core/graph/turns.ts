import type { TokenEstimator } from '../context/sizes.ts';
import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';
import { Trait, type Graph } from './graph.ts';
import { outlineOf, type Outline } from './outline.ts';

/**
 * The tree with a row for each turn and for each event between turns. A turn is a prompt with all that follows it. An
 * event or a fork in its midst parts it, and the rest is a row of its own.
 */
export interface Turns extends Outline {
  /** By node: 1 if it starts a row. */
  starts: Uint8Array;
  /** The rest are by row. `next` is the row after it on its branch, or -1. */
  next: Int32Array;
  last: Int32Array;
  calls: Int32Array;
  cost: Float64Array;
  /** Characters ÷ 4. */
  rough: Float64Array;
}

/** Whether an entry happens to the context as a whole. Of the lines of a commit, one does. */
function isEvent({ kind, flags, parent }: Skeleton, entry: number): boolean {
  switch (kind[entry]) {
    case Kind.compaction:
    case Kind.branchSummary:
    case Kind.state:
    case Kind.transaction:
      return true;
    case Kind.deletion:
      return !(kind[entry + 1] === Kind.state && flags[entry + 1] & Flag.ours);
    case Kind.marker:
      return kind[parent[entry]] === Kind.contextEdit || kind[parent[entry]] === Kind.sizeReply;
    default:
      return false;
  }
}

function startsOf({ skeleton, order, parent, branch, traits }: Graph): Uint8Array {
  const { kind, flags, count } = skeleton;
  const starts = new Uint8Array(order.length).fill(1, count);
  const isInTurn = new Uint8Array(order.length);
  for (let step = 0; step < order.length; step++) {
    const node = order[step];
    if (node >= count) continue;
    const above = parent[node];
    const staysOnLine = branch[node] !== node && !(traits[above] & ~traits[node] & Trait.resumePath);
    const goesOn = staysOnLine && isInTurn[above] === 1;
    if (kind[node] <= Kind.bash) {
      starts[node] = kind[node] === Kind.user || !goesOn ? 1 : 0;
      isInTurn[node] = 1;
    } else if (isEvent(skeleton, node) || flags[node] & (Flag.orphan | Flag.cycle)) starts[node] = 1;
    else if (goesOn && kind[node] === Kind.model) starts[node] = 1;
    else if (goesOn) isInTurn[node] = 1;
  }
  return starts;
}

export function turnsOf(graph: Graph): Turns {
  const starts = startsOf(graph);
  const outline = outlineOf(graph, starts);
  const { rows, rowOf, node, parentRow } = outline;
  const { order, branch, skeleton } = graph;
  const { kind, cost, tokens, count } = skeleton;
  const turns: Turns = {
    ...outline,
    starts,
    next: new Int32Array(rows).fill(-1),
    last: node.slice(),
    calls: new Int32Array(rows),
    cost: new Float64Array(rows),
    rough: new Float64Array(rows),
  };
  for (let step = 0; step < order.length; step++) {
    const entry = order[step];
    const row = rowOf[entry];
    if (entry >= count || row < 0 || branch[entry] !== branch[node[row]]) continue;
    turns.last[row] = entry;
    turns.cost[row] += cost[entry];
    turns.rough[row] += tokens[entry];
    if (kind[entry] === Kind.toolResult) turns.calls[row]++;
  }
  for (let row = 0; row < rows; row++) if (!startsBranch(turns, row)) turns.next[parentRow[row]] = row;
  return turns;
}

/** Whether a row holds messages, and is no event. */
export function isTurn({ graph, node }: Outline, row: number): boolean {
  return graph.skeleton.kind[node[row]] <= Kind.bash;
}

export function startsBranch({ graph: { branch }, node, parentRow }: Outline, row: number): boolean {
  return parentRow[row] < 0 || branch[node[row]] !== branch[node[parentRow[row]]];
}

/** The first row of each branch, in order. Pending nodes make none. */
export function branchesOf(turns: Turns): number[] {
  const firsts: number[] = [];
  for (let row = 0; row < turns.rows; row++) {
    if (turns.node[row] < turns.graph.skeleton.count && startsBranch(turns, row)) firsts.push(row);
  }
  return firsts;
}

/** By row: the tokens of its messages as they were stored, and of what the model still gets of them. */
export interface Weights {
  stored: Float64Array;
  sent: Float64Array;
}

/** The greatest weight of a row, or with `starts` of the rows from one of those up to the next. */
export function heaviestOf(
  { rows, parentRow }: Turns,
  weights: Float64Array,
  starts?: { has(row: number): boolean },
): number {
  const sums = weights.slice();
  let most = 1;
  for (let row = rows - 1; row >= 0; row--) {
    if (starts && !starts.has(row)) sums[parentRow[row]] += sums[row];
    else if (sums[row] > most) most = sums[row];
  }
  return most;
}

/** `estimator` has measured `path`. What lies off it is taken at the ratio that was learned there. */
export function weightsOf({ rough, rowOf, graph }: Turns, path: Int32Array, estimator: TokenEstimator): Weights {
  const { ratio } = estimator;
  const { tokens } = graph.skeleton;
  const stored = rough.map((size) => size * ratio);
  const sent = stored.slice();
  for (let depth = 0; depth < path.length; depth++) {
    const entry = path[depth];
    if (rowOf[entry] < 0) continue;
    stored[rowOf[entry]] += estimator.storedTokens(entry) - tokens[entry] * ratio;
    sent[rowOf[entry]] += estimator.heldTokens(entry) - tokens[entry] * ratio;
  }
  return { stored, sent };
}
