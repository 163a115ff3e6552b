import { contextWindow } from '../../core/context/window.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { childrenOf } from '../../core/session/tree.ts';
import type { BlockFace } from '../../core/context/blocks.ts';
import { fateOf, type Omissions } from '../../core/transcript/omissions.ts';
import { isChange, rowAt, rowStarts } from '../../core/transcript/rows.ts';
import { backend } from '../state/backend.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { Query } from '../state/query.svelte.ts';

/** Why the model does not get an entry as it is stored. */
export type Fate = BlockFace | 'compacted' | 'deleted' | 'trimmed' | 'edited';

export interface Fork {
  siblings: number[];
  /** Which of them is on the branch. */
  at: number;
}

/** The branch being read, as rows. Make it while a component starts. */
export class BranchRows {
  readonly #session: () => OpenSession;
  readonly #omissions: Query<Omissions>;

  constructor(session: () => OpenSession) {
    this.#session = session;
    this.#omissions = new Query(() =>
      this.#lastChange === undefined ? undefined : backend.omissions({ view: session().view, leaf: this.#lastChange }),
    );
  }

  readonly starts: Int32Array = $derived.by(() => rowStarts(this.#session().skeleton, this.#session().branch));
  readonly count: number = $derived(this.starts.length - 1);
  readonly selected: number = $derived.by(() => this.rowOf(this.#session().selected));
  readonly #children = $derived.by(() => childrenOf(this.#session().skeleton));

  readonly #lastChange: number | undefined = $derived.by(() => {
    const { branch, skeleton } = this.#session();
    return branch.findLast((entry) => isChange(skeleton.kind[entry]) || skeleton.kind[entry] === Kind.compaction);
  });

  /** How many entries at the start of the branch a compaction replaced. */
  readonly #cut: number = $derived.by(() => {
    const { skeleton, branch, agent } = this.#session();
    return this.#lastChange === undefined ? 0 : contextWindow(skeleton, branch, agent).cut;
  });

  readonly #fates: Map<number, Fate> = $derived.by(() => {
    const { changed = [], blocks = [] } = this.omissions ?? {};
    return new Map([
      ...changed.map((one): [number, Fate] => [one.entry, fateOf(one)]),
      ...blocks.flatMap((block) => block.entries.map((entry): [number, Fate] => [entry, block])),
    ]);
  });

  get omissions(): Omissions | undefined {
    return this.#omissions.value;
  }

  rowOf(entry: number): number {
    return rowAt(this.starts, this.#session().branch.lastIndexOf(entry));
  }

  /** Siblings share a key, so that a switch between them keeps the row, and the focus in it. */
  keyOf(row: number): number {
    return this.#session().branch[this.starts[row] - 1] ?? -1;
  }

  entriesOf(row: number): number[] {
    return [...this.#session().branch.subarray(this.starts[row], this.starts[row + 1])];
  }

  fateOf(row: number): Fate | undefined {
    if (row < 0) return undefined;
    if (this.starts[row] < this.#cut) return 'compacted';
    return this.entriesOf(row)
      .map((entry) => this.#fates.get(entry))
      .find(Boolean);
  }

  forksOf(row: number): Fork[] {
    const { firstRoot, firstChild, nextSibling } = this.#children;
    return this.entriesOf(row).flatMap((entry) => {
      const parent = this.#session().skeleton.parent[entry];
      const siblings: number[] = [];
      for (let at = parent < 0 ? firstRoot : firstChild[parent]; at >= 0; at = nextSibling[at]) siblings.push(at);
      return siblings.length > 1 ? { siblings, at: siblings.indexOf(entry) } : [];
    });
  }

  /** The next row from the selected one, in a direction, that passes a test. */
  seek(step: 1 | -1, test: (row: number) => boolean): number | undefined {
    for (let row = this.selected + step; row >= 0 && row < this.count; row += step) if (test(row)) return row;
    return undefined;
  }
}

export function siblingAfter({ siblings, at }: Fork, step: number): number {
  return siblings[(at + step + siblings.length) % siblings.length];
}
