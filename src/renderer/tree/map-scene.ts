import { DAMAGED } from '../../core/graph/filter.ts';
import { Trait } from '../../core/graph/graph.ts';
import type { Run, TreeMap } from '../../core/graph/map.ts';
import { Flag, Kind } from '../../core/session/skeleton.ts';
import type { GlyphName } from '../ui/glyphs.ts';
import { glyphOf } from './node-look.ts';

export const MARGIN = { left: 18, right: 24, top: 30, bottom: 32 };
const TRACK_GAP = 24;
/** The shortest that a branch is drawn, where there is room. */
const STUB = 22;
const CELL = 4;
const NOTED_TRAITS = Trait.labelled | Trait.anchor;
const NOTED_FLAGS = Flag.unsent | DAMAGED;

/** Where two would cover each other, the earlier in this list is drawn. */
const RANKED: GlyphName[] = [
  'question',
  'commit',
  'deletion',
  'compaction',
  'anchor',
  'draft',
  'plan',
  'branchSummary',
  'label',
  'setting',
  'error',
  'user',
];

export interface Landmark {
  row: number;
  name: GlyphName;
  x: number;
  y: number;
  scale: number;
}

/** The rows worth a glyph, by rank. Tools fail all the time, so their errors are left to the outline. */
export function landmarksOf(
  { outline: { graph, node, rows } }: TreeMap,
  pendingNodes: { glyph: GlyphName }[],
): number[][] {
  const byName = new Map(RANKED.map((name) => [name, [] as number[]]));
  const prompts = byName.get('user') as number[];
  const { kind, flags } = graph.skeleton;
  for (let row = 0; row < rows; row++) {
    const at = node[row];
    if (kind[at] <= Kind.toolResult && !(graph.traits[at] & NOTED_TRAITS) && !(flags[at] & NOTED_FLAGS)) {
      if (kind[at] === Kind.user) prompts.push(row);
      continue;
    }
    let name = pendingNodes[at - graph.skeleton.count]?.glyph ?? glyphOf(graph, at);

    if (graph.traits[at] & Trait.labelled && !RANKED.slice(0, RANKED.indexOf('label')).includes(name)) name = 'label';
    byName.get(name)?.push(row);
  }
  return [...byName.values()];
}

/** d3-zoom's `x` and `k`, and the track that is halfway up the map. */
export interface Viewpoint {
  x: number;
  k: number;
  track: number;
}

/** The map in pixels. Zooming stretches it sideways without limit, and upward until the tracks are well apart. */
export class Scene {
  readonly #height: number;
  readonly #centre: number;
  readonly #map: TreeMap;
  readonly #width: number;
  readonly #left: number;
  readonly #span: number;
  readonly #gap: number;
  readonly #middle: number;
  readonly #stub: number;
  readonly #bend: number;
  /** Lines are thinner where there are many. */
  readonly weight: number;

  constructor(map: TreeMap, width: number, height: number, zoom: Viewpoint) {
    const room = Math.max(height - MARGIN.top - MARGIN.bottom, 0);
    this.#map = map;
    this.#width = width;
    this.#left = zoom.x + MARGIN.left * zoom.k;
    this.#span = (width - MARGIN.left - MARGIN.right) * zoom.k;
    const share = this.#span / map.runs.length;
    this.#stub = Math.min(STUB, share * 2);
    this.#bend = this.#stub / 2;
    this.weight = Math.max(0.65, Math.min(1.5, share / 3));
    this.#gap = Math.min(TRACK_GAP, (zoom.k * room) / (map.bottom - map.top || 1)) || 1;
    const slack = Math.max((map.bottom - map.top - room / this.#gap) / 2, 0);
    const halfway = (map.top + map.bottom) / 2;
    this.#height = height;
    this.#centre = MARGIN.top + room / 2;
    this.#middle = this.#centre - this.#gap * Math.max(halfway - slack, Math.min(zoom.track, halfway + slack));
  }

  trackAt(y: number): number {
    return (y - this.#middle) / this.#gap;
  }

  /** The viewpoint's track that puts `track` at `y`. */
  placing(track: number, y = this.#centre): number {
    return track - (y - this.#centre) / this.#gap;
  }

  /** A branch too short to see is stretched to a stub. */
  x(row: number): number {
    const { from, to, parent } = this.#runAt(row);
    const { outline, longest } = this.#map;
    const at = outline.graph.work[outline.node[row]] / longest;
    if (!parent) return this.#left + at * this.#span;
    const length = Math.max((to - from) * this.#span, this.#stub);
    const bend = this.#bend;
    return this.#left + from * this.#span + bend + ((at - from) / (to - from)) * (length - bend);
  }

  y(row: number): number {
    return this.#middle + this.#runAt(row).track * this.#gap;
  }

  /** The path of every run, the planning ones apart. */
  lines(): { plain: string; planning: string } {
    const { runs, outline } = this.#map;
    const paths = { plain: new Set<string>(), planning: new Set<string>() };
    for (const run of runs) {
      const isPlanning = outline.graph.traits[outline.node[run.firstRow]] & Trait.planning;
      paths[isPlanning ? 'planning' : 'plain'].add(this.#path(run, run.lastRow));
    }
    return { plain: [...paths.plain].join(''), planning: [...paths.planning].join('') };
  }

  lineTo(leafRow: number): string {
    let path = '';
    for (let row = leafRow; row >= 0; row = this.#map.outline.parentRow[this.#runAt(row).firstRow]) {
      path += this.#path(this.#runAt(row), row);
    }
    return path;
  }

  /** As many landmarks as there is room for. */
  landmarks(ranked: number[][]): Landmark[] {
    const columns = Math.ceil(this.#width / CELL) + 1;
    const taken = new Set<number>();
    const shown: Landmark[] = [];
    ranked.forEach((rows, rank) => {
      const name = RANKED[rank];
      const isCrowd = rows.length * 14 > this.#span;
      if (name === 'user' && rows.length * 5 > this.#span) return;
      const scale = name === 'user' ? 0.5 : isCrowd ? 0.6 : 0.9;
      for (const row of rows) {
        const [x, y] = [this.x(row), this.y(row)];
        const cell = Math.round(y / 12) * columns + Math.round(x / CELL);
        if (x < 0 || x > this.#width || y < 0 || y > this.#height || taken.has(cell)) continue;
        const reach = name === 'user' ? 1 : isCrowd ? 5 : 2;
        for (let near = -reach; near <= reach; near++) taken.add(cell + near);
        shown.push({ row, name, x, y, scale });
      }
    });
    return shown.reverse();
  }

  /** The row nearest to a point, or -1 if none is near. */
  rowAt(x: number, y: number): number {
    let [nearest, least] = [-1, 20];
    for (let row = 0; row < this.#map.outline.rows; row++) {
      const distance = Math.abs(this.x(row) - x) * 0.3 + Math.abs(this.y(row) - y);
      if (distance < least) [nearest, least] = [row, distance];
    }
    return nearest;
  }

  #runAt(row: number): Run {
    return this.#map.runs[this.#map.runOf[row]];
  }

  #path({ firstRow, parent }: Run, lastRow: number): string {
    const fork = parent ? this.#map.outline.parentRow[firstRow] : firstRow;
    const [start, end] = [Math.round(this.x(fork)), Math.ceil(this.x(lastRow))];
    if (end < 0 || start > this.#width) return '';
    const [y, to] = [Math.round(this.y(firstRow)), Math.min(end, this.#width)];
    if (!parent || start < -STUB) return `M${Math.max(start, 0)} ${y}H${to}`;
    const from = Math.round(this.y(fork));
    const level = start + Math.ceil(this.#bend);
    const turn = y - Math.sign(y - from) * Math.min(level - start, Math.abs(y - from));
    return `M${start} ${from}V${turn}Q${start} ${y} ${level} ${y}H${Math.max(to, level)}`;
  }
}
