import { untrack } from 'svelte';
import type { ChangeOf, Range } from '../../core/change/change.ts';
import type { HistoryRow } from '../../core/change/history.ts';
import type { SizeChange } from '../../core/change/outcome.ts';
import type { BlockInfo } from '../../core/context/blocks.ts';
import { bearsMessage } from '../../core/context/window.ts';
import type { CheckedDeletions, Timeline } from '../../core/contract/compress.ts';
import type { View } from '../../core/contract/define.ts';
import type { DraftRange } from '../../core/draft/draft.ts';
import { pin, place, type Placed } from '../../core/draft/edit-ranges.ts';
import type { AtomRow } from '../../core/draft/timeline.ts';
import { sumOf } from '../../core/figures.ts';
import { carriedText } from '../../core/midcompact/summary.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { backend } from '../state/backend.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { Query } from '../state/query.svelte.ts';
import { DraftEditor } from './draft-editor.svelte.ts';

const CUTS: number[] = [Kind.compaction, Kind.state, Kind.deletion];

export function bare({ start, end, topic, summary, keepsCall }: Range): Range {
  return { start, end, topic, summary, ...(keepsCall && { keepsCall }) };
}

/** A draft laid over the atoms at its anchor, with its figures and the user's place. Make it while a component starts. */
export class Workbench {
  readonly session: OpenSession;
  readonly editor: DraftEditor;
  readonly timeline: Query<Timeline & { anchor: number }>;
  readonly deletions: Query<CheckedDeletions>;
  readonly blocks: Query<BlockInfo[]>;
  readonly history: Query<HistoryRow[]>;
  readonly #sizes: Query<SizeChange>;
  /** The block whose originals are on screen. */
  recalled: BlockInfo | undefined = $state.raw();

  /** The atom that the keys are on, and the other end of the selection. */
  cursor = $state(-1);
  origin = $state(-1);
  activeKey: string | undefined = $state();
  /** The ids of the atoms that show their content. */
  expanded: ReadonlySet<string> = $state.raw(new Set());
  /** Set by the views: scrolls to an atom, and focuses a field of the active range. */
  scrollTo: (atom: number, align?: 'start' | 'nearest' | 'center') => void = () => {};
  focusField: (field: 'summary' | 'topic') => unknown = () => {};
  focusAtoms: () => void = () => {};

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
    // Keystrokes come faster than a long context is measured, so only the latest waiting plan is.
    let measuring: Promise<unknown> = Promise.resolve();
    this.#sizes = new Query(() => {
      if (!this.isReady || session.tip < 0) return undefined;
      const { plan } = this;
      const sizes = measuring.then(() =>
        plan === this.plan ? backend.planSizes({ view: session.view, plan }) : undefined,
      );
      measuring = sizes.catch(() => undefined);
      return sizes as Promise<SizeChange>;
    });
    const marked = $derived(editor.draft.deletions);
    const mode = $derived(editor.draft.mode);
    this.deletions = new Query(() => {
      if (marked.length === 0 || !this.isReady) return undefined;
      return backend.checkDeletions({ ...this.at, mode, deletions: marked, ranges: this.settledRanges() });
    });
  }

  readonly at: { view: View; anchor: number } = $derived.by(() => ({
    view: this.session.view,
    anchor: this.editor.anchor,
  }));
  /** What follows the anchor: how many messages, and whether a compaction or a commit has cut the context since. */
  readonly laterWork: { messages: number; isCut: boolean } = $derived.by(() => {
    const { branch, skeleton } = this.session;
    const kinds = branch.subarray(branch.lastIndexOf(this.editor.anchor) + 1).map((at) => skeleton.kind[at]);
    return { messages: kinds.filter(bearsMessage).length, isCut: kinds.some((kind) => CUTS.includes(kind)) };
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
    this.atoms.forEach(({ entries }, at) => entries.forEach((entry) => positions.set(ids[entry], at)));
    return positions;
  });

  readonly #laid = $derived.by(() => place(this.editor.draft.ranges, this.positions));
  readonly ranges: Placed[] = $derived(this.#laid.placed);
  readonly stranded: DraftRange[] = $derived(this.#laid.stranded);
  readonly active: Placed | undefined = $derived(
    this.ranges.find(({ key }) => key === this.activeKey) ?? this.ranges[0],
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
  /** For each atom, the tokens that deletions take from it. */
  readonly deleted: Map<number, { tokens: number; whole: boolean }> = $derived.by(() => {
    const parts = this.deletions.value?.parts ?? [];
    const byAtom = Map.groupBy(parts, ({ target }) => this.positions.get(target.entryId) ?? -1);
    return new Map(
      [...byAtom].map(([at, own]) => {
        const whole = own.filter(({ target }) => target.kind === 'entry').length === this.atoms[at]?.entries.length;
        return [at, { tokens: own.reduce((sum, part) => sum + part.tokens, 0), whole }];
      }),
    );
  });

  /** The atoms that trims shorten. */
  readonly trimmed: ReadonlySet<number | undefined> = $derived.by(
    () => new Set(this.editor.draft.trims.map(({ entryId }) => this.positions.get(entryId))),
  );

  readonly selection: { first: number; last: number } | undefined = $derived(
    this.atoms[this.cursor] && this.atoms[this.origin]
      ? { first: Math.min(this.cursor, this.origin), last: Math.max(this.cursor, this.origin) }
      : undefined,
  );

  /** Running totals over the atoms: of all tokens, and of the shell commands that a range leaves in place. */
  readonly #totals = $derived.by(() => {
    const [all, shell] = [[0], [0]];
    this.atoms.forEach(({ kind, tokens }, at) => {
      all.push(all[at] + tokens);
      shell.push(shell[at] + (kind === 'bash' ? tokens : 0));
    });
    return { all, shell };
  });

  tokensIn({ first, last }: { first: number; last: number }, of: 'all' | 'shell' = 'all'): number {
    return this.#totals[of][last + 1] - this.#totals[of][first];
  }

  summaryTokens({ topic, summary }: Pick<Range, 'topic' | 'summary'>): number {
    return Math.round(
      Math.ceil(carriedText({ id: 'c0000', topic, summary: summary.trim() }).length / 4) *
        (this.timeline.value?.ratio ?? 1),
    );
  }

  /** The draft as a commit, less the ranges that the context no longer holds. */
  readonly plan: ChangeOf<'commit'> = $derived.by(() => {
    const { deletions, trims, mode } = this.editor.draft;
    const anchor = untrack(() => this.session.skeleton).ids[this.editor.anchor];
    return { kind: 'commit', anchor, ranges: pin(this.ranges, this.atoms).map(bare), deletions, trims, mode };
  });

  readonly figures = $derived.by(() => {
    const sum = (measure: (range: Placed) => number): number =>
      this.ranges.reduce((total, range) => total + measure(range), 0);
    const before = this.#sizes.value?.before ?? this.timeline.value?.tokens ?? 0;
    const raw = sum((range) => this.tokensIn(range) - this.tokensIn(range, 'shell'));
    const summaries = sum((range) => this.summaryTokens(range));
    const deleted = sumOf(this.deletions.value?.parts ?? [], (part) => part.tokens);
    return { before, raw, summaries, deleted, after: this.#sizes.value?.after ?? before };
  });

  /** The placed ranges for a call. Whoever reads them is run again when their bounds change, and not for each keystroke. */
  settledRanges(): Range[] {
    void this.bounds;
    return untrack(() => pin(this.ranges, this.atoms).map(bare));
  }

  /** Replaces the ranges. Deletions that a range now holds go. */
  setRanges(ranges: Placed[], field?: string): void {
    if (!this.isReady) return;
    const isFree = (id: string): boolean => {
      const at = this.positions.get(id) ?? -1;
      return !ranges.some(({ first, last }) => first <= at && at <= last);
    };
    this.editor.edit((draft) => {
      const deletions = draft.deletions.filter(({ entryId }) => isFree(entryId));
      const kept = deletions.length === draft.deletions.length ? draft.deletions : deletions;
      return { ...draft, ranges: [...pin(ranges, this.atoms), ...this.stranded], deletions: kept };
    }, field);
  }

  reword(key: string, words: Partial<Pick<Range, 'topic' | 'summary'>>, field?: string): void {
    const reworded = (range: DraftRange): DraftRange =>
      range.key === key ? { ...range, ...words, author: 'person' } : range;
    this.editor.edit((draft) => ({ ...draft, ranges: draft.ranges.map(reworded) }), field);
  }

  /** Moves the cursor, and with `extend` one end of the selection. */
  moveTo(atom: number, extend = false): void {
    this.cursor = Math.min(Math.max(atom, 0), this.atoms.length - 1);
    if (!extend || this.origin < 0) this.origin = this.cursor;
    if (!extend) this.activeKey = this.ranges[this.owners[this.cursor]]?.key ?? this.activeKey;
  }

  activate(range: Placed | undefined): void {
    if (!range) return;
    this.moveTo(range.first);
    this.scrollTo(range.first, 'center');
  }

  toggleExpanded({ first, last }: { first: number; last: number }): void {
    const ids = new Set(this.atoms.slice(first, last + 1).map(({ id }) => id));
    this.expanded = ids.isSubsetOf(this.expanded) ? this.expanded.difference(ids) : this.expanded.union(ids);
  }
}
