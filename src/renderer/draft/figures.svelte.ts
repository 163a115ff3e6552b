import { untrack } from 'svelte';
import type { Bounds } from '../../core/change/ranges.ts';
import { planOf } from '../../core/draft/choices.ts';
import type { Draft } from '../../core/draft/draft.ts';
import type { Outlook } from '../../core/draft/outlook.ts';
import { backend } from '../state/backend.ts';
import { Query } from '../state/query.svelte.ts';
import type { Workbench } from './workbench.svelte.ts';

/** Words are measured once the typing rests. */
const TYPING_MS = 300;

function runningTotals(values: ArrayLike<number>): Float64Array {
  const totals = new Float64Array(values.length + 1);
  for (let at = 0; at < values.length; at++) totals[at + 1] = totals[at] + values[at];
  return totals;
}

/** The sizes of the draft on screen, as the service measures them. */
export class Figures {
  readonly #bench: Workbench;
  readonly #measured: Query<Outlook | undefined>;
  #latest: Outlook | undefined = $state.raw();

  constructor(bench: Workbench) {
    this.#bench = bench;
    const { editor, session } = bench;
    let measuring: Promise<unknown> = Promise.resolve();
    let last: Draft | undefined;
    this.#measured = new Query(() => {
      if (!bench.isReady || session.tip < 0) return undefined;
      const { draft } = editor;
      const { view } = session;
      const isTyping = last !== draft && last?.trims === draft.trims && last.deletions === draft.deletions;
      const hasSameRanges = last?.ranges.length === draft.ranges.length;
      const rest = isTyping && hasSameRanges && new Promise((resolve) => setTimeout(resolve, TYPING_MS));
      last = draft;
      // Edits can come faster than a long context is measured, so only the latest waiting one is.
      const outlook = Promise.all([measuring, rest]).then(() =>
        draft === last ? backend.planSizes({ view, plan: planOf(draft) }) : undefined,
      );
      measuring = outlook.catch(() => undefined);
      return outlook;
    });
    $effect(() => {
      const { value } = this.#measured;
      if (value && !untrack(() => bench.sizing.preview)) this.#latest = value;
    });
  }

  get error(): unknown {
    return this.#measured.error;
  }

  get isMeasuring(): boolean {
    return this.#measured.loading;
  }

  readonly outlook: Outlook = $derived.by(() => {
    const size = this.#bench.timeline.value?.tokens ?? 0;
    return this.#latest ?? { before: size, after: size, saved: {}, gone: [], trimmed: [] };
  });
  /** What the stored draft deletes. */
  readonly gone: Outlook['gone'] = $derived.by(() => this.#measured.value?.gone ?? []);
  /** The tokens of the work that has followed the anchor. */
  readonly later: number = $derived.by(() =>
    this.#bench.laterMessages > 0 ? Math.max(this.outlook.before - (this.#bench.timeline.value?.tokens ?? 0), 0) : 0,
  );

  readonly #had = $derived.by(() => runningTotals(this.#bench.atoms.map(({ tokens }) => tokens)));
  readonly #saved = $derived.by(() => {
    const { atoms, positions } = this.#bench;
    const saved = new Float64Array(atoms.length);
    for (const [id, tokens] of Object.entries(this.outlook.saved)) saved[positions.get(id) ?? -1] += tokens;
    return runningTotals(saved);
  });

  /** What a request holds beside its messages: the system prompt and the tools. */
  readonly overhead: number = $derived.by(() =>
    Math.max((this.#bench.timeline.value?.tokens ?? 0) - (this.#had.at(-1) ?? 0), 0),
  );

  before({ first, last }: Bounds): number {
    return this.#had[last + 1] - this.#had[first];
  }

  after(atoms: Bounds): number {
    return Math.max(this.before(atoms) - (this.#saved[atoms.last + 1] - this.#saved[atoms.first]), 0);
  }

  /** Shows a suggestion's own count until its plan has been measured. */
  expect(atAnchor: Outlook): void {
    const { later } = this;
    this.#latest = { ...atAnchor, before: atAnchor.before + later, after: atAnchor.after + later };
  }
}
