import type { ModelChoice } from '../../core/contract/planner.ts';
import type { Draft } from '../../core/draft/draft.ts';
import type { Answer } from '../../core/planner/question.ts';
import type { Talk } from '../../core/planner/talk.ts';
import { backend, on } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { DraftEditor } from '../draft/draft-editor.svelte.ts';

const UNSTARTED: Talk = { standing: { status: 'idle' }, lines: [], tokens: 0, cost: 0 };

const running = new Map<string, AgentTalk>();
const byDraft = new Map<string, DraftTalk>();

/** The window's end of a talk with the Agent. It belongs to no view, and goes on when the user looks elsewhere. */
export class AgentTalk {
  state: Talk = $state.raw(UNSTARTED);
  protected talk: string = crypto.randomUUID();
  readonly handle: string;
  readonly #leavingFor?: string;

  constructor(handle: string, leavingFor?: string) {
    this.handle = handle;
    this.#leavingFor = leavingFor;
  }

  get isBusy(): boolean {
    return ['working', 'asking'].includes(this.state.standing.status);
  }

  async send(choice: ModelChoice, text: string, about?: string): Promise<void> {
    const { talk } = this;
    running.set(talk, this);
    await backend.plannerOpen({ talk, session: this.handle, leavingFor: this.#leavingFor });
    await backend.plannerSend({ talk, choice, text, about });
  }

  retry(choice: ModelChoice): Promise<void> {
    return backend.plannerRetry({ talk: this.talk, choice });
  }

  answer(question: string, answer?: Answer): Promise<void> {
    return backend.plannerAnswer({ talk: this.talk, question, answer });
  }

  stop(): Promise<void> {
    return backend.plannerStop({ talk: this.talk });
  }

  /** Ends the talk. The next message starts a new one. */
  clear(): void {
    if (running.delete(this.talk)) void backend.plannerClose({ talk: this.talk });
    this.talk = crypto.randomUUID();
    this.state = UNSTARTED;
  }
}

/** The talk about one draft. */
export class DraftTalk extends AgentTalk {
  isShown = $state(false);
  /** The message being typed, and the key of the range whose summary it asks for. */
  typed = $state('');
  about: string | undefined = $state();
  /** The editor, while the workbench shows this draft. Through it the Agent's changes can be undone. */
  editor?: DraftEditor;
  /** The session as it was last on screen. */
  session: OpenSession;
  readonly #draftId: string;
  #serving: Promise<void> = Promise.resolve();

  static of(session: OpenSession, draftId: string): DraftTalk {
    const talk = byDraft.get(draftId) ?? new DraftTalk(session, draftId);
    byDraft.set(draftId, talk);
    talk.session = session;
    return talk;
  }

  private constructor(session: OpenSession, draftId: string) {
    super(session.handle);
    this.session = session;
    this.#draftId = draftId;
  }

  /** Has the waiting tool call run on the draft. */
  serve(): void {
    this.#serving = this.#serving
      .then(() => this.#serve())
      .catch((error: unknown) => {
        void this.stop();
        void Promise.reject(error);
      });
  }

  /** Brings the talk on screen, from any session. */
  async reveal(): Promise<void> {
    const anchor = this.#stored?.anchor;
    const session = await navigation.open(this.handle, anchor);
    const draft = session && (await this.draft());
    if (!draft) return;
    DraftEditor.of(session).open(draft);
    navigation.tab = 'compress';
    this.isShown = true;
  }

  /** Tells a user who is looking elsewhere that the run needs them. */
  callBack(): void {
    const { status } = this.state.standing;
    if (this.editor || status === 'working' || status === 'stopped') return;
    const text = {
      asking: t('The Agent has a question.'),
      idle: t('The Agent has finished.'),
      failed: t('The Agent failed.'),
    }[status];
    toasts.show({ text, failure: status === 'failed', action: { title: t('Show'), run: () => this.reveal() } });
  }

  /** A talk ends with its draft, whether that was committed or discarded. */
  async draft(): Promise<Draft | undefined> {
    if (navigation.session?.handle === this.handle) this.session = navigation.session;
    await this.session.draftsLoaded;
    if (!this.#stored) this.clear();
    return this.#stored;
  }

  get #stored(): Draft | undefined {
    return this.session.drafts.find(({ id }) => id === this.#draftId);
  }

  async #serve(): Promise<void> {
    const { talk } = this;
    for (let draft = await this.draft(); draft; draft = await this.draft()) {
      const next = await backend.plannerTry({ talk, draft });
      if (draft !== this.#stored) continue;
      if (next && this.editor) this.editor.edit(() => next);
      else if (next) DraftEditor.of(this.session).open(next);
      return backend.plannerConfirm({ talk });
    }
  }
}

on('plannerChanged', ({ talk, state }) => {
  const own = running.get(talk);
  if (!own) return;
  const isNews = state.standing.status !== own.state.standing.status;
  own.state = state;
  if (isNews && own instanceof DraftTalk) own.callBack();
});
on('plannerNeedsDraft', ({ talk }) => {
  const own = running.get(talk);
  if (own instanceof DraftTalk) own.serve();
});
on('draftsChanged', () => {
  for (const talk of running.values()) if (talk instanceof DraftTalk) void talk.draft();
});
