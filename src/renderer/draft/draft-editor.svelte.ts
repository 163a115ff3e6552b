import { isEmptyPlan } from '../../core/change/change.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { mergeDrafts } from '../../core/draft/merge.ts';
import { acknowledge, adopt, blankDraft, reconcile } from '../../core/draft/sync.ts';
import type { TerminalDraft } from '../../core/draft/terminal.ts';
import { Kind } from '../../core/session/skeleton.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';

/** Edits of one field that come closer together than this are undone as one. */
const PAUSE_MS = 1000;
const UNDO_STEPS = 200;
/** The entries after which a context no longer starts with an earlier one. */
const CUTS: number[] = [Kind.compaction, Kind.state, Kind.deletion];

interface Edit {
  before: Draft;
  after: Draft;
}

const editors = new WeakMap<OpenSession, DraftEditor>();

/** The draft on the branch being read. It is stored from its first edit on, and again with each one. */
export class DraftEditor {
  readonly session: OpenSession;
  /** What pi-midcompact has open on this branch. */
  terminal: TerminalDraft | undefined = $state.raw();
  #blankId = $state(crypto.randomUUID());
  #past: Edit[] = $state.raw([]);
  #future: Edit[] = $state.raw([]);
  #lastEdit = { field: '', time: 0 };

  /** One for each open session, so that undo outlasts a change of tab. */
  static of(session: OpenSession): DraftEditor {
    // Derived state stops following once the component that made it is gone, so the editor gets a root of its own.
    if (!editors.has(session)) $effect.root(() => void editors.set(session, new DraftEditor(session)));
    return editors.get(session) as DraftEditor;
  }

  private constructor(session: OpenSession) {
    this.session = session;
  }

  /** The stored drafts that belong here. One whose anchor has gone from the file belongs everywhere. */
  readonly onBranch: Draft[] = $derived.by(() => {
    const { session } = this;
    return session.drafts.filter(
      ({ anchor }) => session.find(anchor) < 0 || session.branch.includes(session.find(anchor)),
    );
  });
  readonly isStarted: boolean = $derived(this.onBranch.length > 0 || this.#openTerminal !== undefined);
  readonly #reconciled: Draft | 'conflict' = $derived.by(() => {
    const [stored] = this.onBranch;
    const terminal = this.#openTerminal;
    if (stored && terminal) return reconcile(stored, terminal);
    const draft = stored ?? blankDraft(this.#blankId, '');
    if (terminal) return adopt(draft, terminal);
    const anchor = this.session.skeleton.ids.of(this.#anchorFor(draft)) ?? '';
    return anchor === draft.anchor ? draft : { ...draft, anchor };
  });
  /** Both the terminal and the app have changed the draft. */
  readonly isInConflict: boolean = $derived(this.#reconciled === 'conflict');
  readonly draft: Draft = $derived(this.#reconciled === 'conflict' ? this.onBranch[0] : this.#reconciled);
  /** The anchor's position. */
  readonly anchor: number = $derived.by(() => {
    const anchor = this.session.find(this.draft.anchor);
    return anchor < 0 ? this.session.leaf : anchor;
  });
  readonly canUndo: boolean = $derived(this.#past.at(-1)?.after.id === this.draft.id);
  readonly canRedo: boolean = $derived(this.#future.at(-1)?.after.id === this.draft.id);

  get #openTerminal(): TerminalDraft | undefined {
    const { terminal, session } = this;
    return terminal && session.selected >= session.find(terminal.anchor) ? terminal : undefined;
  }

  /**
   * Only a draft with changes holds its anchor. A commit changes the context at the end of the branch, so an anchor
   * whose context has been cut since moves there.
   */
  #anchorFor(draft: Draft): number {
    const { skeleton, selected, branch, leaf } = this.session;
    let anchor = isEmptyPlan(draft) ? selected : this.session.find(draft.anchor);
    if (anchor < 0 || branch.some((at) => at > anchor && CUTS.includes(skeleton.kind[at]))) anchor = leaf;
    while (skeleton.kind[anchor] === Kind.label || skeleton.kind[anchor] === Kind.name)
      anchor = skeleton.parent[anchor];
    return anchor;
  }

  /** Edits that name the same `field`, such as the keystrokes of a summary, are one step to undo. */
  edit(change: (draft: Draft) => Draft, field = ''): void {
    const before = this.draft;
    const after = change(before);
    if (after === before) return;
    const [last, time] = [this.#past.at(-1), performance.now()];
    const isTypingOn = field && field === this.#lastEdit.field && time - this.#lastEdit.time <= PAUSE_MS;
    if (isTypingOn && last?.after === before) this.#past = this.#past.with(-1, { ...last, after });
    else this.record(before, after);
    this.#lastEdit = { field, time };
    void this.open(after);
  }

  /** Makes an edit one that can be undone. */
  record(before: Draft, after: Draft): void {
    this.#past = [...this.#past.slice(-UNDO_STEPS), { before, after }];
    this.#future = [];
    this.#lastEdit.field = '';
  }

  undo(): void {
    const edit = this.#past.at(-1);
    if (!edit || !this.canUndo) return;
    this.#past = this.#past.slice(0, -1);
    this.#future = [...this.#future, edit];
    this.#replay(edit.after, edit.before);
  }

  redo(): void {
    const edit = this.#future.at(-1);
    if (!edit || !this.canRedo) return;
    this.#future = this.#future.slice(0, -1);
    this.#past = [...this.#past, edit];
    this.#replay(edit.before, edit.after);
  }

  /** Takes in the terminal's draft, and stores what that changes, so that its next revision is compared with this one. */
  meet(terminal: TerminalDraft | undefined): void {
    this.terminal = terminal;
    if (this.#openTerminal && this.onBranch.length > 0 && this.draft !== this.onBranch[0]) void this.open(this.draft);
  }

  /** Stores a draft and makes it the one being edited. */
  open(draft: Draft): Promise<void> {
    // A draft begun on another branch must not take this one's place.
    if (draft.id === this.#blankId) this.#blankId = crypto.randomUUID();
    return this.session.syncedDrafts.put(draft);
  }

  /** Settles a conflict. The app's version stays as a draft of its own, and the terminal's stays in the file. */
  choose(side: 'app' | 'terminal'): void {
    const { draft, terminal } = this;
    if (!terminal) return;
    void this.open(acknowledge(draft, terminal));
    if (side === 'terminal') void this.open(adopt(blankDraft(crypto.randomUUID(), terminal.anchor), terminal));
  }

  discard({ id }: Draft = this.draft): Promise<void> {
    return this.session.syncedDrafts.discard(id);
  }

  /** Changes only what differs between the two, so that what another tab has done since stays. */
  #replay(from: Draft, to: Draft): void {
    const { draft, session } = this;
    this.#lastEdit.field = '';
    void this.open({ ...mergeDrafts(from, to, draft, (id) => session.find(id)), base: draft.base });
  }
}
