import { startsBranch } from '../../core/graph/turns.ts';
import { Flag, Kind } from '../../core/session/skeleton.ts';
import type { TreeState } from './tree-state.svelte.ts';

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

/** Where the rows are. Their heights come from the skeleton, so nothing moves when their words arrive. */
export class Geometry {
  /** The top of each row, and then the bottom of the last. */
  readonly tops: Float64Array;
  readonly #tree: TreeState;
  readonly #heights: (typeof HEIGHTS)['wide'];

  constructor(tree: TreeState, compact: boolean) {
    this.#tree = tree;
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
    const { isStory, level, outline, story } = this.#tree;
    if (!isStory || level === 'tree' || level === 'chapters') return 0;
    const { turns, chapters, branches } = story;
    const node = outline.node[row];
    if (!turns.starts[node] || !chapters.has(turns.rowOf[node])) return 0;
    const isOnlyChapter = row === 0 && chapters.size === branches.length && startsBranch(outline, row);
    return isOnlyChapter ? 0 : this.#heights.heading;
  }

  bodyAt(row: number): number {
    const tree = this.#tree;
    const reach = tree.reachOf(row);
    if (!reach) return this.#heights.entry;
    if (reach !== 'turn') return this.#heights.stretch + this.highlightsAt(row) * HIGHLIGHT_HEIGHT;
    const { turns } = tree.story;
    const { kind, flags } = turns.graph.skeleton;
    const node = tree.outline.node[row];
    const turn = turns.rowOf[node];
    const isAlone = turns.last[turn] === node && (kind[node] !== Kind.assistant || !(flags[node] & Flag.text));
    if (isAlone || tree.isOpen(node)) return this.#heights.line;
    return turns.calls[turn] > 0 ? this.#heights.card : this.#heights.lines;
  }

  /** How many of its later turns the card of a chapter or a branch lists. */
  highlightsAt(row: number): number {
    if (this.#heights === HEIGHTS.compact) return 0;
    const { story, outline, level } = this.#tree;
    const { next, node, rowOf, graph } = story.turns;
    let count = 0;
    for (let at = next[rowOf[outline.node[row]]]; at >= 0 && count < HIGHLIGHTS; at = next[at]) {
      if (level === 'chapters' && story.chapters.has(at)) break;
      if (graph.skeleton.kind[node[at]] === Kind.user) count++;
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
