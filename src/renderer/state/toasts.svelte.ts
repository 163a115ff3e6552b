import { reasonOf, Refusal } from '../../core/phrase.ts';
import { backend } from './backend.ts';
import { say, t } from './i18n.svelte.ts';
import { navigation } from './navigation.svelte.ts';
import type { OpenSession } from './open-session.svelte.ts';

export interface Toast {
  text: string;
  failure?: boolean;
  /** Neither a success nor a failure. */
  remark?: boolean;
  busy?: boolean;
  action?: { title: string; run: () => unknown };
  /** The handle of the session that the action works on, if it does. It is offered only with that one on screen. */
  session?: string;
}

const UNNOTICED_MS = 100;

class Toasts {
  shown: Toast[] = $state.raw([]);

  /** Drops what was about a session that is no longer on screen. */
  leave(): void {
    this.shown = this.shown.filter(({ session }) => !session || session === navigation.session?.handle);
  }

  show(toast: Toast): void {
    if (toast.session && toast.session !== navigation.session?.handle) return this.show({ text: toast.text });
    this.shown = [...this.shown.filter(({ text }) => text !== toast.text).slice(-2), toast];
    setTimeout(
      () => this.dismiss(toast),
      toast.failure || toast.action ? 12_000 : Math.max(3500, toast.text.length * 90),
    );
  }

  /** Says what is going on for as long as `work` takes, unless it ends at once. */
  during<Result>(text: string, work: Promise<Result>): Promise<Result> {
    const toast = { text, busy: true };
    const timer = setTimeout(() => (this.shown = [...this.shown, toast]), UNNOTICED_MS);
    return work.finally(() => {
      clearTimeout(timer);
      this.dismiss(toast);
    });
  }

  dismiss(toast: Toast | undefined): void {
    this.shown = this.shown.filter((other) => other !== toast);
  }
}

export const toasts = new Toasts();

export function explain(error: unknown): string {
  return say(reasonOf(error));
}

/** It gets every unhandled rejection, so an action needs no `catch` of its own. */
export function showFailure(reason: unknown): void {
  const { session } = navigation;
  const needsCopy = session && reason instanceof Refusal && reason.code === 'version-1';
  const action = needsCopy ? { title: t('Make a copy'), run: () => upgrade(session) } : undefined;
  toasts.show({ text: explain(reason), failure: true, action, session: action && session?.handle });
}

/** Goes on in a version 3 copy of an old session, at the same entry and with its drafts. */
export async function upgrade({ view, skeleton, selected }: OpenSession): Promise<OpenSession | undefined> {
  const copy = await toasts.during(t('Copying the session…'), backend.copySession({ view, how: 'upgrade' }));
  toasts.show({ text: t('You are now in a version 3 copy. The original is unchanged.') });
  return navigation.open(copy.session, skeleton.ids.of(selected));
}
