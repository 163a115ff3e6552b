import type { Draft } from '../../core/draft/draft.ts';
import { acknowledge, adopt, blankDraft, reconcile } from '../../core/draft/sync.ts';
import type { TerminalDraft } from '../../core/draft/terminal.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { backend } from '../state/backend.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';

/** Edits of one field that come closer together than this are undone as one. */
const PAUSE_MS = 1000;
const UNDO_STEPS = 200;

const editors = new WeakMap<OpenSession, DraftEditor>();

/** The draft on the branch being read. It is stored from its first edit on, and again with each one. */
export class DraftEditor {
  readonly session: OpenSession;
  /** What pi-midcompact has open on this branch. */
  terminal: TerminalDraft | undefined = $state.raw();
  #blankId = $state(crypto.randomUUID());
  #past: Draft[] = $state.raw([]);
  #future: Draft[] = $state.raw([]);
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
    if (stored) return terminal ? reconcile(stored, terminal) : stored;
    const { skeleton, selected } = this.session;
    let anchor = selected;
    while (skeleton.kind[anchor] === Kind.label || skeleton.kind[anchor] === Kind.name)
      anchor = skeleton.parent[anchor];
    const blank = blankDraft(this.#blankId, skeleton.ids[anchor] ?? '');
    return terminal ? adopt(blank, terminal) : blank;
  });
  /** Both the terminal and the app have changed the draft. */
  readonly isInConflict: boolean = $derived(this.#reconciled === 'conflict');
  readonly draft: Draft = $derived(this.#reconciled === 'conflict' ? this.onBranch[0] : this.#reconciled);
  /** The anchor's position. */
  readonly anchor: number = $derived.by(() => {
    const anchor = this.session.find(this.draft.anchor);
    return anchor < 0 ? this.session.leaf : anchor;
  });
  readonly canUndo: boolean = $derived(this.#past.at(-1)?.id === this.draft.id);
  readonly canRedo: boolean = $derived(this.#future.at(-1)?.id === this.draft.id);

  get #openTerminal(): TerminalDraft | undefined {
    const { terminal, session } = this;
    return terminal && !terminal.overtaken && session.selected >= session.find(terminal.anchor) ? terminal : undefined;
  }

  /** Edits that name the same `field`, such as the keystrokes of a summary, are one step to undo. */
  edit(change: (draft: Draft) => Draft, field = ''): void {
    const { draft } = this;
    const time = performance.now();
    if (!field || field !== this.#lastEdit.field || time - this.#lastEdit.time > PAUSE_MS) {
      this.#past = [...this.#past.slice(-UNDO_STEPS), draft];
    }
    this.#lastEdit = { field, time };
    this.#future = [];
    this.open(change(draft));
  }

  undo(): void {
    if (!this.canUndo) return;
    this.#future = [...this.#future, this.draft];
    this.#revisit(this.#past.at(-1) as Draft);
    this.#past = this.#past.slice(0, -1);
  }

  redo(): void {
    if (!this.canRedo) return;
    this.#past = [...this.#past, this.draft];
    this.#revisit(this.#future.at(-1) as Draft);
    this.#future = this.#future.slice(0, -1);
  }

  /** Takes in the terminal's draft, and stores what that changes, so that its next revision is compared with this one. */
  meet(terminal: TerminalDraft | undefined): void {
    this.terminal = terminal;
    if (this.onBranch.length > 0 && this.draft !== this.onBranch[0]) this.open(this.draft);
  }

  /** Stores a draft and makes it the one being edited. */
  open(draft: Draft): void {
    this.session.drafts = [draft, ...this.session.drafts.filter(({ id }) => id !== draft.id)];
    // A draft begun on another branch must not take this one's place.
    if (draft.id === this.#blankId) this.#blankId = crypto.randomUUID();
    void backend.saveDraft({ session: this.session.handle, draft });
  }

  /** Settles a conflict. The app's version stays as a draft of its own, and the terminal's stays in the file. */
  choose(side: 'app' | 'terminal'): void {
    const { draft, terminal } = this;
    if (!terminal) return;
    this.open(acknowledge(draft, terminal));
    if (side === 'terminal') this.open(adopt(blankDraft(crypto.randomUUID(), terminal.anchor), terminal));
  }

  async discard({ id }: Draft = this.draft): Promise<void> {
    this.session.drafts = this.session.drafts.filter((draft) => draft.id !== id);
    await backend.discardDraft({ session: this.session.handle, id });
  }

  #revisit(draft: Draft): void {
    this.#lastEdit.field = '';
    this.open({ ...draft, base: this.draft.base });
  }
}
