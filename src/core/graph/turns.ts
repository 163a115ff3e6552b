import type { TokenEstimator } from '../context/sizes.ts';
import { Flag, Kind, type Skeleton } from '../session/skeleton.ts';
import { Trait, type Graph } from './graph.ts';
import { outlineOf, type Outline } from './outline.ts';

/**
 * The tree with a row for each turn and for each event between turns. A turn is a prompt with all that follows it. An
 * event or a fork in its midst parts it, and the rest is a row of its own.
 */
export interface Turns extends Outline {
  /** By node: 1 if it starts a row, and if what follows it may go on in its row. */
  starts: Uint8Array;
  isInTurn: Uint8Array;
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

function startsOf(
  { skeleton, order, parent, branch, traits }: Graph,
  earlier?: Turns,
): Pick<Turns, 'starts' | 'isInTurn'> {
  const { kind, flags, count } = skeleton;
  const starts = new Uint8Array(order.length).fill(1, count);
  const isInTurn = new Uint8Array(order.length);
  starts.set(earlier?.starts ?? []);
  isInTurn.set(earlier?.isInTurn ?? []);
  for (let step = earlier?.graph.count ?? 0; step < order.length; step++) {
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
  return { starts, isInTurn };
}

/** `before` are the turns of the earlier graph that `graph` was made with. */
export function turnsOf(graph: Graph, before?: Turns): Turns {
  const earlier = graph.kept > 0 ? before : undefined;
  const { starts, isInTurn } = startsOf(graph, earlier);
  const outline = outlineOf(graph, starts, undefined, earlier);
  const { rows, rowOf, node, parentRow } = outline;
  const { order, branch, skeleton } = graph;
  const { kind, cost, tokens, count } = skeleton;
  const turns: Turns = {
    ...outline,
    starts,
    isInTurn,
    next: new Int32Array(rows).fill(-1),
    last: node.slice(),
    calls: new Int32Array(rows),
    cost: new Float64Array(rows),
    rough: new Float64Array(rows),
  };
  for (let was = 0; earlier && was < earlier.rows; was++) {
    const row = rowOf[earlier.node[was]];
    turns.last[row] = earlier.last[was];
    turns.calls[row] = earlier.calls[was];
    turns.cost[row] = earlier.cost[was];
    turns.rough[row] = earlier.rough[was];
  }
  for (let step = earlier?.graph.count ?? 0; step < order.length; step++) {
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
  const stored = new Float64Array(rough.length);
  for (let row = 0; row < rough.length; row++) stored[row] = rough[row] * ratio;
  const sent = stored.slice();
  for (let depth = 0; depth < path.length; depth++) {
    const entry = path[depth];
    const row = rowOf[entry];
    if (row < 0) continue;
    const guess = tokens[entry] * ratio;
    stored[row] += estimator.storedTokens(entry) - guess;
    sent[row] += estimator.heldTokens(entry) - guess;
  }
  return { stored, sent };
}
