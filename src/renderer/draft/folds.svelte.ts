import { SvelteMap } from 'svelte/reactivity';
import type { Bounds } from '../../core/change/ranges.ts';
import { turnsOf } from '../../core/draft/turns.ts';
import type { Workbench } from './workbench.svelte.ts';

/** A context of more atoms than this opens as its prompts alone. */
const MOST_UNFOLDED = 80;

/** The turns of the list, and which of them show their work. */
export class Folds {
  readonly #bench: Workbench;
  /** By the id of a turn's first atom. */
  readonly #chosen = new SvelteMap<string, boolean>();

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  readonly turns: Bounds[] = $derived.by(() => turnsOf(this.#bench.atoms));
  /** By atom. */
  readonly turnOf: Bounds[] = $derived(
    this.turns.flatMap((turn) => new Array<Bounds>(turn.last - turn.first + 1).fill(turn)),
  );
  /** The atom of each row. */
  readonly rows: number[] = $derived(
    this.turns.flatMap(({ first, last }) =>
      this.isOpen(first) ? Array.from({ length: last - first + 1 }, (_, at) => first + at) : first,
    ),
  );

  isOpen(atom: number): boolean {
    const { atoms } = this.#bench;
    const isOpenAtFirst = atoms.length <= MOST_UNFOLDED || this.turns.length === 1;
    return this.#chosen.get(atoms[this.turnOf[atom].first].id) ?? isOpenAtFirst;
  }

  /** The last atom that the row of `atom` stands for. */
  lastUnder(atom: number): number {
    return this.isOpen(atom) ? atom : this.turnOf[atom].last;
  }

  rowOf(atom: number): number {
    return this.rows.findLastIndex((other) => other <= atom);
  }

  /** Folds or unfolds the turn that holds an atom. */
  set(atom: number, isOpen: boolean): void {
    const bench = this.#bench;
    const turn = this.turnOf[atom];
    this.#chosen.set(bench.atoms[turn.first].id, isOpen);
    if (isOpen) return;
    if (this.turnOf[bench.cursor] === turn) bench.cursor = turn.first;
    if (this.turnOf[bench.origin] === turn) bench.origin = turn.first;
  }

  setAll(isOpen: boolean): void {
    for (const { first } of this.turns) this.set(first, isOpen);
  }

  reveal(atom: number): void {
    if (this.turnOf[atom] && this.turnOf[atom].first !== atom && !this.isOpen(atom)) this.set(atom, true);
  }
}
