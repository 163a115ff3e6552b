import { untrack } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import { overlaps, type Bounds } from '../../core/change/ranges.ts';
import { inOrderOfWorth, listChanges, type ListedChange } from '../../core/draft/listed-changes.ts';
import type { Phrase } from '../../core/phrase.ts';
import { backend } from '../state/backend.ts';
import { Query } from '../state/query.svelte.ts';
import type { Workbench } from './workbench.svelte.ts';

/** As many changes as can be read in two minutes. */
const MOST_TO_LOOK_AT = 8;

/** The draft's changes, the order to check them in, and which of them the user has seen. */
export class ChangeList {
  readonly #bench: Workbench;
  readonly #guarded: Query<{ atom: number; what: Phrase }[]>;
  /** By the id of their first atom. */
  readonly #seen = new SvelteSet<string>();
  /** The place in the order of the change that was selected last. It holds when that change is taken back. */
  #place = -1;

  constructor(bench: Workbench) {
    this.#bench = bench;
    const hasSuggestion = $derived(bench.editor.draft.size !== undefined);
    this.#guarded = new Query(() => (hasSuggestion && bench.isReady ? backend.guarded(bench.at) : undefined));
    $effect(() => {
      const { selected } = this;
      if (!selected) return;
      this.#seen.add(bench.atoms[selected.first].id);
      this.#place = this.inOrder.indexOf(selected);
    });
  }

  readonly #trims = $derived.by(() => this.#bench.draft.trims);
  readonly #deletions = $derived.by(() => this.#bench.draft.deletions);
  readonly #reasons = $derived.by(() => this.#bench.draft.reasons);
  readonly #attention = $derived.by(() => this.#bench.draft.attention);
  readonly #authors = $derived.by(() => this.#bench.ranges.map(({ author }) => author).join());
  readonly #keptIds = $derived.by(() => this.#bench.draft.kept);

  readonly all: ListedChange[] = $derived.by(() => {
    const { atoms, positions, figures } = this.#bench;
    void [this.#bench.bounds, this.#authors];
    const ranges = untrack(() => this.#bench.ranges);
    const draft = {
      trims: this.#trims,
      deletions: this.#deletions,
      reasons: this.#reasons,
      attention: this.#attention,
    };
    return listChanges(atoms, positions, ranges, draft, figures.outlook);
  });
  readonly byAtom: (ListedChange | undefined)[] = $derived.by(() => {
    const byAtom = new Array<ListedChange | undefined>(this.#bench.atoms.length);
    for (const change of this.all) byAtom.fill(change, change.first, change.last + 1);
    return byAtom;
  });
  readonly inOrder: ListedChange[] = $derived(inOrderOfWorth(this.all, (change) => this.#bench.figures.before(change)));
  readonly worthALook: ListedChange[] = $derived(
    this.inOrder.slice(0, MOST_TO_LOOK_AT).filter(({ attention }) => attention > 0),
  );
  readonly unseen: ListedChange[] = $derived(this.worthALook.filter((change) => !this.isSeen(change)));
  /** The change that holds the selection. */
  readonly selected: ListedChange | undefined = $derived.by(() => {
    const { selection } = this.#bench;
    const change = selection && this.byAtom[selection.first];
    return change && selection.last <= change.last ? change : undefined;
  });
  /** The atoms that the user has kept by hand. */
  readonly kept: ReadonlySet<number | undefined> = $derived.by(
    () => new Set(this.#keptIds.map((id) => this.#bench.positions.get(id))),
  );
  /** What an atom holds that no suggestion takes. */
  readonly guards: ReadonlyMap<number, Phrase> = $derived.by(
    () => new Map(this.#guarded.value?.map(({ atom, what }) => [atom, what])),
  );

  isSeen({ first }: ListedChange): boolean {
    return this.#seen.has(this.#bench.atoms[first].id);
  }

  within(atoms: Bounds): ListedChange[] {
    return this.all.filter((change) => overlaps(change, atoms));
  }

  /** Goes to the next or previous change by worth. */
  step(by: 1 | -1): void {
    const { inOrder, selected } = this;
    const hasStarted = this.#bench.selection !== undefined && this.#place >= 0;
    let to = by > 0 ? Math.max(inOrder.indexOf(this.unseen[0]), 0) : -1;
    if (hasStarted) to = this.#place + (selected || by < 0 ? by : 0);
    this.#bench.activate(inOrder.at(to % inOrder.length));
    this.#bench.showSelection();
  }
}
