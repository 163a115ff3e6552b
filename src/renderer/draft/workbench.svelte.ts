import { untrack } from 'svelte';
import type { Range } from '../../core/change/change.ts';
import type { HistoryRow } from '../../core/change/history.ts';
import { bare, type Bounds } from '../../core/change/ranges.ts';
import type { BlockInfo } from '../../core/context/blocks.ts';
import { bearsMessage } from '../../core/context/window.ts';
import type { Timeline } from '../../core/contract/compress.ts';
import type { View } from '../../core/contract/define.ts';
import type { Draft, DraftRange } from '../../core/draft/draft.ts';
import { byHand, pin, type Placed } from '../../core/draft/edit-ranges.ts';
import { fitRanges } from '../../core/draft/fit.ts';
import type { AtomRow } from '../../core/draft/timeline.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { backend } from '../state/backend.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { Query } from '../state/query.svelte.ts';
import { ChangeList } from './change-list.svelte.ts';
import { DraftEditor } from './draft-editor.svelte.ts';
import { Figures } from './figures.svelte.ts';
import { Folds } from './folds.svelte.ts';
import { Sizing } from './sizing.svelte.ts';

/** A draft laid over the atoms at its anchor, with the user's place. Make it while a component starts. */
export class Workbench {
  readonly session: OpenSession;
  readonly editor: DraftEditor;
  readonly timeline: Query<Timeline & { anchor: number }>;
  readonly blocks: Query<BlockInfo[]>;
  readonly history: Query<HistoryRow[]>;
  readonly sizing: Sizing;
  readonly figures: Figures;
  readonly changes: ChangeList;
  readonly folds: Folds;
  /** The block whose originals are on screen. */
  recalled: BlockInfo | undefined = $state.raw();
  /** Whether the selection is shown as the transcript has it, in place of its lines. */
  showsTranscript = $state(false);

  /** The atom that the keys are on, and the other end of the selection. */
  cursor = $state(-1);
  origin = $state(-1);
  /** Set by the views: scrolls to an atom, focuses a field of the active range, and shows the selection. */
  scrollTo: (atom: number, align?: 'start' | 'nearest' | 'center') => void = () => {};
  focusField: (field: 'summary' | 'topic') => unknown = () => {};
  focusAtoms: () => void = () => {};
  showSelection: () => void = () => {};

  constructor(session: OpenSession) {
    this.session = session;
    const editor = (this.editor = DraftEditor.of(session));

    const planningLeaf = $derived.by(() => {
      const { skeleton, selected, leaf, branch } = session;
      if (skeleton.kind[selected] === Kind.draft) return selected;
      return skeleton.kind.includes(Kind.transaction) && branch.some((at) => skeleton.kind[at] === Kind.transaction)
        ? leaf
        : -1;
    });
    const terminal = new Query(() =>
      planningLeaf < 0 ? undefined : backend.terminalDraft({ view: session.view, leaf: planningLeaf }),
    );
    $effect(() => {
      const { value } = terminal;
      untrack(() => editor.meet(value));
    });

    this.timeline = new Query(async () => {
      const { at } = this;
      return { ...(await backend.timeline(at)), anchor: at.anchor };
    });
    this.blocks = new Query(() => this.timeline.value && backend.blocks({ view: session.view, leaf: session.leaf }));
    this.history = new Query(() => this.timeline.value && backend.history({ view: session.view, leaf: session.leaf }));
    this.sizing = new Sizing(this);
    this.figures = new Figures(this);
    this.changes = new ChangeList(this);
    this.folds = new Folds(this);

    // The selection stays on its messages when others come or go, so that typing never passes into another summary.
    let earlier: AtomRow[] = [];
    $effect.pre(() => {
      const { atoms, positions } = this;
      untrack(() => {
        const [cursor, origin] = [this.cursor, this.origin].map((at) => positions.get(earlier[at]?.id) ?? -1);
        this.cursor = cursor;
        this.origin = origin < 0 ? cursor : origin;
        this.folds.reveal(cursor);
      });
      earlier = atoms;
    });
  }

  /** The draft on screen, which is not stored while its size is being dragged. */
  readonly draft: Draft = $derived.by(() => this.sizing.preview ?? this.editor.draft);
  readonly mode: Draft['mode'] = $derived(this.draft.mode);
  readonly isVerbatim: boolean = $derived(this.draft.verbatim === true);
  readonly at: { view: View; anchor: number } = $derived.by(() => ({
    view: this.session.view,
    anchor: this.editor.anchor,
  }));
  /** How many messages follow the anchor. */
  readonly laterMessages: number = $derived.by(() => {
    const { branch, skeleton } = this.session;
    return branch.subarray(branch.lastIndexOf(this.editor.anchor) + 1).filter((at) => bearsMessage(skeleton.kind[at]))
      .length;
  });
  /** The id of the change that can be undone from here. */
  readonly undoable: string | undefined = $derived.by(() => {
    return this.session.leaf === this.session.tip ? this.history.value?.[0]?.entryId : undefined;
  });
  /** Whether the atoms are those of the draft's anchor. */
  readonly isReady: boolean = $derived.by(() => this.timeline.value?.anchor === this.editor.anchor);
  readonly atoms: AtomRow[] = $derived.by(() => JSON.parse(this.timeline.value?.atoms ?? '[]') as AtomRow[]);
  /** The atom that holds each entry id. */
  readonly positions: Map<string, number> = $derived.by(() => {
    const { ids } = untrack(() => this.session.skeleton);
    const positions = new Map<string, number>();
    this.atoms.forEach(({ entries }, at) => entries.forEach((entry) => positions.set(ids.of(entry), at)));
    return positions;
  });

  readonly #drafted: DraftRange[] = $derived(this.draft.ranges);
  readonly #laid = $derived.by(() =>
    fitRanges(this.#drafted, this.atoms, this.positions, (id) => this.session.find(id)),
  );
  readonly ranges: Placed[] = $derived(this.#laid.placed);
  /** Written summaries whose messages have all left the context. They are in no commit. */
  readonly stranded: DraftRange[] = $derived(
    this.#laid.stranded.filter(({ author, topic, summary }) => author !== 'suggestion' && (topic + summary).trim()),
  );
  /** Changes when a range comes, goes or moves, but not when one is typed in. */
  readonly bounds: string = $derived(this.ranges.map(({ first, last }) => `${first}-${last}`).join());
  /** For each atom, the position of its range, or -1. */
  readonly owners: Int32Array = $derived.by(() => {
    const owners = new Int32Array(this.atoms.length).fill(-1);
    this.bounds.split(',').forEach((bounds, index) => {
      const [first, last] = bounds.split('-').map(Number);
      if (bounds) owners.fill(index, first, last + 1);
    });
    return owners;
  });

  /** A folded turn is selected whole. */
  readonly selection: Bounds | undefined = $derived.by(() => {
    if (!this.atoms[this.cursor] || !this.atoms[this.origin]) return undefined;
    return {
      first: Math.min(this.cursor, this.origin),
      last: this.folds.lastUnder(Math.max(this.cursor, this.origin)),
    };
  });
  /** The range that holds the selection. */
  readonly active: Placed | undefined = $derived.by(() => {
    const { owners, selection } = this;
    return selection && owners[selection.first] === owners[selection.last]
      ? this.ranges[owners[selection.first]]
      : undefined;
  });

  entriesIn({ first, last }: Bounds): number[] {
    return this.atoms.slice(first, last + 1).flatMap(({ entries }) => entries);
  }

  idsIn(atoms: Bounds): Set<string> {
    return new Set(this.entriesIn(atoms).map((entry) => this.session.skeleton.ids.of(entry)));
  }

  /** The placed ranges for a call. Whoever reads them is run again when their bounds change, and not for each keystroke. */
  settledRanges(): Range[] {
    void this.bounds;
    return untrack(() => pin(this.ranges, this.atoms).map(bare));
  }

  /** `draft` with its ranges as far as the context still holds them. */
  fitted(draft: Draft): Draft {
    const { placed } = fitRanges(draft.ranges, this.atoms, this.positions, (id) => this.session.find(id));
    return { ...draft, ranges: pin(placed, this.atoms) };
  }

  /** `draft` with these ranges in place of those on screen. */
  withRanges(draft: Draft, ranges: Placed[]): Draft {
    return { ...draft, ranges: [...pin(ranges, this.atoms), ...this.stranded] };
  }

  setRanges(ranges: Placed[], field?: string): void {
    if (this.isReady) this.editor.edit((draft) => this.withRanges(draft, ranges), field);
  }

  reword(key: string, words: Partial<Pick<Range, 'topic' | 'summary'>>, field?: string): void {
    const reworded = (range: DraftRange): DraftRange => (range.key === key ? { ...byHand(range), ...words } : range);
    this.editor.edit((draft) => ({ ...draft, ranges: draft.ranges.map(reworded) }), field);
  }

  /** Moves the cursor, and with `extend` one end of the selection. */
  moveTo(atom: number, extend = false): void {
    this.cursor = Math.min(Math.max(atom, 0), this.atoms.length - 1);
    if (!extend || this.origin < 0) this.origin = this.cursor;
    this.folds.reveal(this.cursor);
  }

  deselect(): void {
    this.cursor = this.origin = -1;
  }

  /** Goes to the start of a range or another change. */
  activate(atoms: Bounds | undefined): void {
    if (!atoms) return;
    this.folds.set(atoms.first, true);
    this.moveTo(atoms.first);
    this.scrollTo(atoms.first, 'center');
  }
}
