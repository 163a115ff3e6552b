import { Trait, type Graph } from './graph.ts';

/**
 * The rows of the tree, top to bottom. At a fork the side branches come first, one lane to the right, and the main
 * line then goes on in its own lane. Lanes so grow with log(rows).
 */
export interface Outline {
  graph: Graph;
  rows: number;
  /** By node: its row, or that of the nearest ancestor that has one, or -1. */
  rowOf: Int32Array;
  /** The rest are by row. */
  node: Int32Array;
  parentRow: Int32Array;
  /** The rows of its subtree, itself included. */
  size: Int32Array;
  lane: Uint8Array;
  /** A bit for each lane whose line leaves the row at the bottom, and for those of them that are planning. */
  below: Int32Array;
  dashed: Int32Array;
}

const LAST_LANE = 30;

/** The nodes that get a row, parents first, each with the nearest pick above it or -1. */
interface Picks {
  count: number;
  node: Int32Array;
  above: Int32Array;
  /** By node: its own pick, or the nearest above it. */
  standIn: Int32Array;
}

/** Leaves out what is under the folded nodes that are shown. */
function unfolded({ order, parent }: Graph, shown: Uint8Array, folded: ReadonlySet<number>): Uint8Array {
  const left = shown.slice();
  const closed = new Uint8Array(shown.length);
  for (const node of folded) closed[node] = shown[node];
  for (let step = 0; step < order.length; step++) {
    const node = order[step];
    if (parent[node] < 0 || !closed[parent[node]]) continue;
    closed[node] = 1;
    left[node] = 0;
  }
  return left;
}

/** The rows of `earlier` are its first picks. */
function pick({ order, parent }: Graph, shown: Uint8Array, earlier?: Outline): Picks {
  const from = earlier?.graph.count ?? 0;
  let count = earlier?.rows ?? 0;
  const [node, above] = [0, 1].map(() => new Int32Array(count + order.length - from));
  const standIn = new Int32Array(order.length);
  node.set(earlier?.node ?? []);
  above.set(earlier?.parentRow ?? []);
  standIn.set(earlier?.rowOf ?? []);
  for (let step = from; step < order.length; step++) {
    const at = order[step];
    standIn[at] = parent[at] < 0 ? -1 : standIn[parent[at]];
    if (!shown[at]) continue;
    node[count] = at;
    above[count] = standIn[at];
    standIn[at] = count++;
  }
  return { count, node, above, standIn };
}

/** By pick: the rows of its subtree, and the child that goes on in its lane or -1. */
function weigh({ branch }: Graph, { count, node, above }: Picks): { size: Int32Array; main: Int32Array } {
  const size = new Int32Array(count).fill(1);
  const main = new Int32Array(count).fill(-1);
  for (let pick = count - 1; pick >= 0; pick--) {
    const parent = above[pick];
    if (parent < 0) continue;
    size[parent] += size[pick];
    if (branch[node[pick]] === branch[node[parent]]) main[parent] = pick;
  }
  return { size, main };
}

/** Gives the row of each pick. */
function arrange(outline: Outline, picks: Picks): Int32Array {
  const { count, node, above } = picks;
  const { size, main } = weigh(outline.graph, picks);
  const { lane } = outline;
  const rows = new Int32Array(count);
  const nextSide = new Int32Array(count);
  let nextRoot = 0;
  for (let pick = 0; pick < count; pick++) {
    const parent = above[pick];
    const parentRow = parent < 0 ? -1 : rows[parent];
    let row = nextRoot;
    if (parent < 0) {
      nextRoot += size[pick];
    } else if (main[parent] === pick) {
      row = parentRow + size[parent] - size[pick];
      lane[row] = lane[parentRow];
    } else {
      row = nextSide[parent];
      nextSide[parent] += size[pick];
      lane[row] = Math.min(lane[parentRow] + 1, LAST_LANE);
    }
    rows[pick] = row;
    nextSide[pick] = row + 1;
    outline.node[row] = node[pick];
    outline.parentRow[row] = parentRow;
    outline.size[row] = size[pick];
  }
  return rows;
}

function renumber(values: Int32Array, numbers: Int32Array): void {
  for (let at = 0; at < values.length; at++) if (values[at] >= 0) values[at] = numbers[values[at]];
}

function drawLanes({ rows, node, parentRow, size, lane, below, dashed, graph: { traits } }: Outline): void {
  let open = 0;
  let planning = 0;
  for (let row = 0; row < rows; row++) {
    const above = parentRow[row];
    const own = 1 << lane[row];
    if (above >= 0 && row + size[row] === above + size[above]) open &= ~(1 << lane[above]);
    if (size[row] > 1) open |= own;
    planning = (planning & ~own) | (traits[node[row]] & Trait.planning ? own : 0);
    below[row] = open;
    dashed[row] = planning;
  }
}

/**
 * `shown` has 1 for each node that gets a row, unless it is under one that is `folded`. `earlier` is the same outline
 * of the nodes that the graph has kept.
 */
export function outlineOf(graph: Graph, shown: Uint8Array, folded?: ReadonlySet<number>, earlier?: Outline): Outline {
  const picks = pick(graph, folded?.size ? unfolded(graph, shown, folded) : shown, earlier);
  const column = (): Int32Array => new Int32Array(picks.count);
  const outline: Outline = {
    graph,
    rows: picks.count,
    rowOf: picks.standIn,
    node: column(),
    parentRow: column(),
    size: column(),
    lane: new Uint8Array(picks.count),
    below: column(),
    dashed: column(),
  };
  renumber(outline.rowOf, arrange(outline, picks));
  drawLanes(outline);
  return outline;
}

/** By row, 1 more than the lane in which the line down to `leaf` leaves it, or 0. */
export function lineTo({ rows, rowOf, parentRow, lane }: Outline, leaf: number): Uint8Array {
  const line = new Uint8Array(rows);
  for (let row = rowOf[leaf] ?? -1; row >= 0 && parentRow[row] >= 0; row = parentRow[row]) {
    for (let at = parentRow[row]; at < row; at++) line[at] = lane[parentRow[row]] + 1;
  }
  return line;
}

/** A segment is a run without forks. It starts at a root or at a child of a fork. */
export function startsSegment({ parentRow, size }: Outline, row: number): boolean {
  return parentRow[row] < 0 || size[parentRow[row]] > size[row] + 1;
}

export function previousSegment(outline: Outline, row: number): number {
  let at = row;
  while (outline.parentRow[at] >= 0 && (at === row || !startsSegment(outline, at))) at = outline.parentRow[at];
  return at;
}

/** The start of the next segment, or the end of this branch if it forks no more. */
export function nextSegment(outline: Outline, row: number): number {
  let at = row;
  while (outline.size[at] > 1 && (at === row || !startsSegment(outline, at))) at++;
  return at;
}
