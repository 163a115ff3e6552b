import { Flag, Kind } from '../session/skeleton.ts';
import { DAMAGED, passes, type Filter } from './filter.ts';
import { Trait, type Graph } from './graph.ts';

export interface OutlineOptions {
  filter: Filter;
  /** 1 for each entry that a search found. Without it nothing is being searched for. */
  found?: Uint8Array;
  /** Nodes whose descendants are hidden. */
  folded?: ReadonlySet<number>;
  /** The first entries of the runs of tool calls that are shown call by call. */
  opened?: ReadonlySet<number>;
}

/**
 * The rows of the tree, top to bottom. At a fork the side branches come first, one lane to the right, and the main
 * line then goes on in its own lane. The main line is Pi's, or else the longest, so lanes grow with log(rows).
 */
export interface Outline {
  graph: Graph;
  rows: number;
  lanes: number;
  /** By node: its row, or that of the nearest ancestor that has one, or -1. */
  rowOf: Int32Array;
  /** By node: how many tool calls the run that it starts stands for, how many failed, and the last of them. */
  calls: Int32Array;
  failures: Int32Array;
  lastCall: Int32Array;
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
const NONE: ReadonlySet<number> = new Set();

/** Gives the nodes that get a row, parents first, and leaves in `rowOf` the node that stands for each. */
function choose(outline: Outline, { filter, found, folded = NONE, opened = NONE }: OutlineOptions): Int32Array {
  const { graph, rowOf: standIn, calls, failures, lastCall } = outline;
  const { order, parent, traits, count } = graph;
  const { kind, flags, count: entries } = graph.skeleton;
  const gathers = filter === 'default' && !found;
  const chosen = new Int32Array(count);
  const closed = new Uint8Array(count);
  const runThrough = new Int32Array(count);
  for (const node of folded) closed[node] = 1;

  let rows = 0;
  for (let step = 0; step < count; step++) {
    const node = order[step];
    const above = parent[node];
    standIn[node] = above < 0 ? -1 : standIn[above];
    if (above >= 0 && closed[above]) {
      closed[node] = 1;
      continue;
    }
    const run = above < 0 || traits[above] & Trait.forks ? -1 : runThrough[above];
    const isShown =
      node >= entries ? !found : (!found || found[node] === 1) && passes(graph, node, filter, Boolean(found));
    runThrough[node] = isShown ? -1 : run;
    if (!isShown) {
      closed[node] = 0;
      continue;
    }
    const isPlain = !(traits[node] & (Trait.labelled | Trait.anchor)) && node < entries && !(flags[node] & DAMAGED);
    if (gathers && isPlain && kind[node] === Kind.toolResult) {
      const first = (runThrough[node] = run < 0 ? node : run);
      calls[first]++;
      lastCall[first] = node;
      if (flags[node] & Flag.failure) failures[first]++;
      if (first !== node && !opened.has(first)) continue;
    }
    chosen[rows++] = standIn[node] = node;
  }
  return chosen.subarray(0, rows);
}

function arrange(outline: Outline, chosen: Int32Array): void {
  const { graph, rowOf: standIn } = outline;
  const { parent, traits, count } = graph;
  const size = new Int32Array(count);
  const main = new Int32Array(count).fill(-1);
  for (let step = chosen.length - 1; step >= 0; step--) {
    const node = chosen[step];
    size[node]++;
    const above = parent[node] < 0 ? -1 : standIn[parent[node]];
    if (above < 0) continue;
    size[above] += size[node];
    const rival = main[above];
    const isAside = node >= graph.skeleton.count || traits[node] & ~traits[above] & Trait.planning;
    if (traits[node] & Trait.resumePath) main[above] = node;
    else if (isAside) continue;
    else if (rival < 0 || (!(traits[rival] & Trait.resumePath) && size[node] > size[rival])) main[above] = node;
  }

  const rowOf = new Int32Array(count);
  const nextSide = new Int32Array(chosen.length);
  let nextRoot = 0;
  for (let step = 0; step < chosen.length; step++) {
    const node = chosen[step];
    const above = parent[node] < 0 ? -1 : standIn[parent[node]];
    const parentRow = above < 0 ? -1 : rowOf[above];
    let row = nextRoot;
    if (above < 0) {
      nextRoot += size[node];
    } else if (main[above] === node) {
      row = parentRow + size[above] - size[node];
      outline.lane[row] = outline.lane[parentRow];
    } else {
      row = nextSide[parentRow];
      nextSide[parentRow] += size[node];
      outline.lane[row] = Math.min(outline.lane[parentRow] + 1, LAST_LANE);
    }
    rowOf[node] = row;
    nextSide[row] = row + 1;
    outline.node[row] = node;
    outline.parentRow[row] = parentRow;
    outline.size[row] = size[node];
  }
  for (let node = 0; node < count; node++) if (standIn[node] >= 0) standIn[node] = rowOf[standIn[node]];
}

function drawLanes(outline: Outline): void {
  const { rows, node, parentRow, size, lane, below, dashed, graph } = outline;
  let [open, planning] = [0, 0];
  for (let row = 0; row < rows; row++) {
    const above = parentRow[row];
    const own = 1 << lane[row];
    if (above >= 0 && row + size[row] === above + size[above]) open &= ~(1 << lane[above]);
    if (size[row] > 1) open |= own;
    planning = graph.traits[node[row]] & Trait.planning ? planning | own : planning & ~own;
    below[row] = open;
    dashed[row] = planning;
    if (lane[row] >= outline.lanes) outline.lanes = lane[row] + 1;
  }
}

export function outlineOf(graph: Graph, options: OutlineOptions): Outline {
  const column = (): Int32Array => new Int32Array(graph.count);
  const outline: Outline = {
    graph,
    rows: 0,
    lanes: 1,
    rowOf: column(),
    calls: column(),
    failures: column(),
    lastCall: column(),
    node: column(),
    parentRow: column(),
    size: column(),
    lane: new Uint8Array(graph.count),
    below: column(),
    dashed: column(),
  };
  const chosen = choose(outline, options);
  outline.rows = chosen.length;
  arrange(outline, chosen);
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
