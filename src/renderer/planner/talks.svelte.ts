import type { ModelChoice } from '../../core/contract/planner.ts';
import type { Answer } from '../../core/planner/question.ts';
import { unstartedTalk, type Talk } from '../../core/planner/talk.ts';
import { DraftEditor } from '../draft/draft-editor.svelte.ts';
import { backend, on } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

const talks = new Map<string, PlannerTalk>();

/** This page's view of a talk, which the service runs. */
export class PlannerTalk {
  state: Talk = $state.raw(unstartedTalk());
  readonly id: string;
  readonly #leaving?: { session: string; entryId: string };

  /** With `leaving`, it is for the summary of the branch that a resume at that entry leaves. */
  constructor(id: string, leaving?: { session: string; entryId: string }) {
    this.id = id;
    this.#leaving = leaving;
    talks.set(id, this);
  }

  get isBusy(): boolean {
    return ['working', 'asking'].includes(this.state.standing.status);
  }

  send(choice: ModelChoice, text: string): Promise<void> {
    return backend.plannerSend({ talk: this.id, choice, text, leaving: this.#leaving });
  }

  retry(choice: ModelChoice): Promise<void> {
    return backend.plannerRetry({ talk: this.id, choice });
  }

  answer(question: string, answer?: Answer): Promise<void> {
    return backend.plannerAnswer({ talk: this.id, question, answer });
  }

  stop(): Promise<void> {
    return backend.plannerStop({ talk: this.id });
  }

  /** Ends the talk. The next message starts a new one. */
  clear(): Promise<void> {
    return backend.plannerClose({ talk: this.id });
  }

  update(state: Talk): void {
    this.state = state;
  }
}

/** What has been filled in on the open question. */
export interface AnswerForm {
  unticked: boolean[];
  text: string;
}

/** The talk about one draft, whose id it has. It belongs to no view, so what is typed outlasts a change of tab. */
export class DraftTalk extends PlannerTalk {
  isShown = $state(false);
  /** The message being typed. */
  typed = $state('');
  form: AnswerForm = $state({ unticked: [], text: '' });
  /** The editor, while the workbench shows this draft. Through it the planner's changes can be undone. */
  editor?: DraftEditor;
  #formFor?: string;

  static of(draftId: string): DraftTalk {
    return (talks.get(draftId) as DraftTalk | undefined) ?? new DraftTalk(draftId);
  }

  override update(state: Talk): void {
    const { standing } = state;
    const isNews = standing.status !== this.state.standing.status;
    this.state = state;
    if (standing.status === 'asking' && standing.id !== this.#formFor) {
      this.#formFor = standing.id;
      this.form = { unticked: [], text: '' };
    }
    if (isNews && state.lines.length > 0) this.#callBack();
  }

  /** Brings the talk on screen, from any session. */
  async reveal(): Promise<void> {
    const open = (await backend.plannerTalks({})).find(({ talk }) => talk === this.id);
    const session = open && (await navigation.open(open.session, open.anchor));
    await session?.draftsLoaded;
    const draft = session?.drafts.find(({ id }) => id === this.id);
    if (!session || !draft) return;
    void DraftEditor.of(session).open(draft);
    navigation.tab = 'compress';
    this.isShown = true;
  }

  /** Tells a user who is looking elsewhere that the run needs them. */
  #callBack(): void {
    const { status } = this.state.standing;
    if (this.editor || status === 'working' || status === 'stopped') return;
    const text = {
      asking: t('The Agent has a question.'),
      idle: t('The Agent has finished.'),
      failed: t('The Agent failed.'),
    }[status];
    toasts.show({ text, failure: status === 'failed', action: { title: t('Show'), run: () => this.reveal() } });
  }
}

/** Takes up the talks that began before this page did, or went on while it was not connected. */
export async function loadTalks(): Promise<void> {
  const states = new Map((await backend.plannerTalks({})).map(({ talk, state }) => [talk, state]));
  for (const [id, state] of states) {
    const talk = DraftTalk.of(id);
    talk.state = state;
    talk.update(state);
    talk.isShown ||= talk.isBusy;
  }
  for (const [id, talk] of talks) if (!states.has(id)) talk.update(unstartedTalk());
}

on('reconnected', () => void loadTalks());
on('plannerChanged', ({ talk, state, isDraft }) => (isDraft ? DraftTalk.of(talk) : talks.get(talk))?.update(state));
on('plannerEdited', ({ before, after }) => DraftTalk.of(after.id).editor?.record(before, after));
