import { reasonOf } from '../../core/phrase.ts';
import { say } from './i18n.svelte.ts';

export interface Toast {
  text: string;
  failure?: boolean;
  action?: { title: string; run: () => unknown };
}

class Toasts {
  shown: Toast[] = $state.raw([]);

  show(toast: Toast): void {
    this.shown = [...this.shown.filter(({ text }) => text !== toast.text).slice(-2), toast];
    setTimeout(() => this.dismiss(toast), toast.failure || toast.action ? 12_000 : 3500);
  }

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((other) => other !== toast);
  }
}

export const toasts = new Toasts();

export function explain(error: unknown): string {
  return say(reasonOf(error));
}

// So an action needs no `catch` of its own: whatever it fails with is shown.
addEventListener('unhandledrejection', ({ reason }) => toasts.show({ text: explain(reason), failure: true }));
