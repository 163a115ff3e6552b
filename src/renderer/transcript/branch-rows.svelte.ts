import { forkPoints, Trait, type Graph } from '../../core/graph/graph.ts';
import type { BlockFace } from '../../core/context/blocks.ts';
import { fateOf, type Omissions } from '../../core/transcript/omissions.ts';
import { rowAt, rowStarts } from '../../core/transcript/rows.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import type { Coverage } from '../state/coverage.svelte.ts';

/** Why the model does not get an entry as it is stored. */
export type Fate = BlockFace | 'compacted' | 'deleted' | 'trimmed' | 'edited';

export interface Fork {
  siblings: number[];
  /** Which of them is on the branch. */
  at: number;
}

export type BranchSource = { session: OpenSession; coverage: Coverage; graph: Graph };

/** The branch being read, as rows. */
export class BranchRows {
  readonly #of: BranchSource;

  constructor(source: BranchSource) {
    this.#of = source;
  }

  readonly starts: Int32Array = $derived.by(() => rowStarts(this.#of.session.skeleton, this.#of.session.branch));
  readonly count: number = $derived(this.starts.length - 1);
  readonly selected: number = $derived.by(() => this.rowOf(this.#of.session.selected));
  readonly #forks = $derived.by(() => forkPoints(this.#of.graph));

  readonly #fates: Map<number, Fate> = $derived.by(() => {
    const { changed = [], blocks = [] } = this.omissions ?? {};
    return new Map([
      ...changed.map((one): [number, Fate] => [one.entry, fateOf(one)]),
      ...blocks.flatMap((block) => block.entries.map((entry): [number, Fate] => [entry, block])),
    ]);
  });

  get omissions(): Omissions | undefined {
    return this.#of.coverage.omissions;
  }

  rowOf(entry: number): number {
    return rowAt(this.starts, this.#of.session.branch.lastIndexOf(entry));
  }

  /** Siblings share a key, so that a switch between them keeps the row, and the focus in it. */
  keyOf(row: number): number {
    return this.#of.session.branch[this.starts[row] - 1] ?? -1;
  }

  entriesOf(row: number): number[] {
    return [...this.#of.session.branch.subarray(this.starts[row], this.starts[row + 1])];
  }

  fateOf(row: number): Fate | undefined {
    if (row < 0) return undefined;
    if (this.starts[row] < this.#of.coverage.cut) return 'compacted';
    return this.entriesOf(row)
      .map((entry) => this.#fates.get(entry))
      .find(Boolean);
  }

  forksOf(row: number): Fork[] {
    return this.entriesOf(row).flatMap((entry) => {
      const above = this.#of.session.skeleton.parent[entry];
      const siblings = this.#forks.has(above) ? this.#branchesUnder(above) : [];
      return siblings.length > 1 && siblings.includes(entry) ? { siblings, at: siblings.indexOf(entry) } : [];
    });
  }

  /** The start of what was left behind at the end of this branch, by resuming there and saying nothing since. */
  readonly sequel: number | undefined = $derived.by(() => {
    const { branch } = this.#of.session;
    const { traits } = this.#of.graph;
    const isAlive = (entry: number): boolean => (traits[entry] & Trait.alive) !== 0;
    const end = branch.findLastIndex(isAlive);
    return this.#branchesUnder(branch[end] ?? -1).at(-1);
  });

  /** The children of an entry that are more than bookkeeping. */
  #branchesUnder(parent: number): number[] {
    const { parent: parents } = this.#of.session.skeleton;
    const { traits } = this.#of.graph;
    const children: number[] = [];
    for (let at = parents.indexOf(parent); at >= 0; at = parents.indexOf(parent, at + 1)) {
      if (traits[at] & Trait.alive) children.push(at);
    }
    return children;
  }

  /** The next row from one, in a direction, that passes a test. */
  seek(step: 1 | -1, test: (row: number) => boolean, from = this.selected): number | undefined {
    for (let row = from + step; row >= 0 && row < this.count; row += step) if (test(row)) return row;
    return undefined;
  }
}

export function siblingAfter({ siblings, at }: Fork, step: number): number {
  return siblings[(at + step + siblings.length) % siblings.length];
}
