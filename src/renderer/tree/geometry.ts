import type { Chapter } from '../../core/graph/chapters.ts';
import type { Outline } from '../../core/graph/outline.ts';
import type { Turns } from '../../core/graph/turns.ts';
import { Flag, Kind } from '../../core/session/skeleton.ts';
import { reachOf, type Block, type Level, type TreeState } from './tree-state.svelte.ts';

const HEIGHTS = {
  wide: { entry: 28, line: 42, lines: 60, card: 82, stretch: 82, heading: 34 },
  compact: { entry: 26, line: 28, lines: 44, card: 44, stretch: 44, heading: 26 },
};
export const RECALL_HEIGHT = 420;
const HIGHLIGHTS = 3;
const HIGHLIGHT_HEIGHT = 20;
const LANE_WIDTH = 16;

export function laneX(lane: number): number {
  return 18 + lane * LANE_WIDTH;
}

type Shown = Pick<TreeState, 'outline' | 'level' | 'isStory' | 'isOpen'> & {
  story: Pick<TreeState['story'], 'turns' | 'chapters' | 'branches'>;
  recalled?: Block;
};

/** Where the rows are. Their heights come from the skeleton, so nothing moves when their words arrive. */
export class Geometry {
  /** The top of each row, and then the bottom of the last. */
  readonly tops: Float64Array;
  /** Read once, since each read of reactive state has a price and there may be 100,000 rows. */
  readonly #outline: Outline;
  readonly #turns: Turns;
  readonly #chapters: Map<number, Chapter>;
  readonly #level: Level | undefined;
  readonly #hasOneChapter: boolean;
  readonly #isOpen: (node: number) => boolean;
  readonly #heights: (typeof HEIGHTS)['wide'];

  constructor(tree: Shown, compact: boolean) {
    const { story } = tree;
    this.#outline = tree.outline;
    this.#turns = story.turns;
    this.#chapters = story.chapters;
    this.#level = tree.isStory ? tree.level : undefined;
    this.#hasOneChapter = story.chapters.size === story.branches.length;
    this.#isOpen = tree.isOpen;
    this.#heights = compact ? HEIGHTS.compact : HEIGHTS.wide;
    const { rows, node, rowOf } = tree.outline;
    const { starts } = tree.story.turns;
    const recalled = rowOf[tree.recalled?.entries[0] ?? -1];
    this.tops = new Float64Array(rows + 1);
    for (let row = 0; row < rows; row++) {
      const height = starts[node[row]] ? this.headingAt(row) + this.bodyAt(row) : this.#heights.entry;
      this.tops[row + 1] = this.tops[row] + height + (row === recalled ? RECALL_HEIGHT : 0);
    }
  }

  get height(): number {
    return this.tops[this.tops.length - 1];
  }

  /** The height of the heading over a row that starts a branch or a chapter, or 0. */
  headingAt(row: number): number {
    if (this.#level !== 'turns' && this.#level !== 'calls') return 0;
    const node = this.#outline.node[row];
    const opensChapter = this.#turns.starts[node] && this.#chapters.has(this.#turns.rowOf[node]);
    return opensChapter && !(row === 0 && this.#hasOneChapter) ? this.#heights.heading : 0;
  }

  bodyAt(row: number): number {
    const turns = this.#turns;
    const { kind, flags } = turns.graph.skeleton;
    const node = this.#outline.node[row];
    const reach = reachOf(turns, node, this.#level);
    if (!reach) return this.#heights.entry;
    const turn = turns.rowOf[node];
    if (reach !== 'turn') return this.#heights.stretch + this.#highlightsOf(turn) * HIGHLIGHT_HEIGHT;
    const isAlone = turns.last[turn] === node && (kind[node] !== Kind.assistant || !(flags[node] & Flag.text));
    if (isAlone || this.#isOpen(node)) return this.#heights.line;
    return turns.calls[turn] > 0 ? this.#heights.card : this.#heights.lines;
  }

  /** How many of its later turns the card of a chapter or a branch lists. */
  #highlightsOf(first: number): number {
    if (this.#heights === HEIGHTS.compact) return 0;
    const { next, node, graph } = this.#turns;
    let count = 0;
    for (let row = next[first]; row >= 0 && count < HIGHLIGHTS; row = next[row]) {
      if (this.#level === 'chapters' && this.#chapters.has(row)) break;
      if (graph.skeleton.kind[node[row]] === Kind.user) count++;
    }
    return count;
  }

  /** The row at a height, or the nearest to it. */
  rowAt(y: number): number {
    let [low, high] = [0, this.tops.length - 2];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.tops[middle] <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

const kept = { wide: new WeakMap<Outline, Geometry>(), compact: new WeakMap<Outline, Geometry>() };

/** Kept with the outline of a level, so that zooming back costs nothing. */
export function geometryOf(tree: TreeState, compact: boolean): Geometry {
  if (tree.recalled) return new Geometry(tree, compact);
  const geometries = compact ? kept.compact : kept.wide;
  const geometry = geometries.get(tree.outline) ?? new Geometry(tree, compact);
  geometries.set(tree.outline, geometry);
  return geometry;
}
