import type { Graph } from '../../core/graph/graph.ts';
import type { Run, TreeMap } from '../../core/graph/map.ts';
import { Span } from '../../core/graph/spans.ts';

const SIDE = 18;
/** Room for the resume flag after the longest branch. */
const FLAG = 52;
const BAR = 4;
const STUB = 14;

/** The first of these that covers any entry of a bar gives it its look. */
const FATES = ['compacted', 'draft', 'block', 'trim', 'deletion'] as const;
export type Fate = (typeof FATES)[number] | 'plain';

export interface Frame {
  width: number;
  /** Where the bars may reach up to, the main line, and the lowest track. */
  top: number;
  base: number;
  bottom: number;
  /** The most room between two tracks. */
  gap: number;
}

export interface Bars {
  heights: Float64Array;
  covers: Uint8Array;
  highest: number;
}

/** The size of the context along `path`, and the spans there, a bar at a time. `sizes` are by depth, `spans` by entry. */
export function barsOf(
  { work }: Graph,
  map: TreeMap,
  width: number,
  path: Int32Array,
  sizes: Uint32Array,
  spans: Uint8Array,
): Bars {
  const count = Math.max(Math.floor((width - SIDE - FLAG) / BAR), 1);
  const bars: Bars = { heights: new Float64Array(count), covers: new Uint8Array(count), highest: 1 };
  const perBar = map.longest / count;
  let from = Math.floor((work[path[0]] ?? 0) / perBar);
  for (let depth = 0; depth < path.length; depth++) {
    const to = Math.min(Math.floor(work[path[depth]] / perBar), count - 1);
    for (let bar = from; bar <= to; bar++) {
      if (bar === to || bar > from) bars.heights[bar] = sizes[depth];
      bars.covers[bar] |= spans[path[depth]];
    }
    bars.highest = Math.max(bars.highest, sizes[depth]);
    from = to;
  }
  return bars;
}

/** The map in pixels: length is work, and the bars over the main line are the size of the context. */
export class Scene {
  readonly frame: Frame;
  readonly gap: number;
  readonly #graph: Graph;
  readonly #map: TreeMap;
  readonly #span: number;

  constructor(graph: Graph, map: TreeMap, frame: Frame) {
    this.frame = frame;
    this.#graph = graph;
    this.#map = map;
    this.#span = frame.width - SIDE - FLAG;
    this.gap = Math.min(frame.gap, (frame.bottom - frame.base) / Math.max(map.tracks - 1, 1));
  }

  x(node: number): number {
    return SIDE + (this.#graph.work[node] / this.#map.longest) * this.#span;
  }

  /** Where a node's own work begins. */
  start(node: number): number {
    const above = this.#graph.parent[node];
    return this.x(above < 0 ? node : above);
  }

  y(node: number): number {
    const { branch, parent } = this.#graph;
    let at = node;
    while (at >= 0 && !this.#map.runs.has(branch[at])) at = parent[branch[at]];
    return this.yOf(this.#map.runs.get(branch[at]));
  }

  yOf(run: Run | undefined): number {
    return this.frame.base + (run?.track ?? 0) * this.gap;
  }

  xOf(fraction: number): number {
    return SIDE + fraction * this.#span;
  }

  /** The path of every branch, the planning ones apart. */
  lines(): { plain: string; planning: string } {
    const paths = { plain: new Set<string>(), planning: new Set<string>() };
    for (const run of this.#map.runs.values())
      paths[run.isPlanning ? 'planning' : 'plain'].add(this.#path(run, run.to));
    return { plain: [...paths.plain].join(''), planning: [...paths.planning].join('') };
  }

  lineTo(leaf: number): string {
    const { branch, parent, work } = this.#graph;
    let path = '';
    for (let at = leaf; at >= 0; at = parent[branch[at]]) {
      const run = this.#map.runs.get(branch[at]);
      if (run) path += this.#path(run, work[at] / this.#map.longest);
    }
    return path;
  }

  /** A path of bars for each fate. */
  barPaths({ heights, covers, highest }: Bars): [Fate, string][] {
    const { top, base } = this.frame;
    const paths = new Map<Fate, string>();
    heights.forEach((size, bar) => {
      if (size === 0) return;
      const fate = FATES.find((name) => covers[bar] & Span[name]) ?? 'plain';
      const height = Math.max((size / highest) * (base - 4 - top), 1).toFixed(1);
      paths.set(fate, `${paths.get(fate) ?? ''}M${SIDE + bar * BAR + 1.5} ${base - 4}v-${height}`);
    });
    return [...paths];
  }

  /** Where a branch ends. One too short to see is drawn as a stub. */
  endOf({ from, to, parent }: Run, at = to): number {
    const stub = parent ? Math.min(STUB, (this.#span * 2) / this.#map.runs.size) : 0;
    return Math.ceil(Math.max(this.xOf(at), this.xOf(from) + stub));
  }

  #path(run: Run, to: number): string {
    const [start, y] = [Math.round(this.xOf(run.from)), Math.round(this.yOf(run))];
    const end = this.endOf(run, to);
    if (!run.parent) return `M${start} ${y}H${end}`;
    const from = Math.round(this.yOf(run.parent));
    const bend = Math.min(8, y - from);
    return `M${start} ${from}V${y - bend}Q${start} ${y} ${start + bend} ${y}H${Math.max(end, start + bend)}`;
  }
}
