import type { ExtensionContext } from '@earendil-works/pi-coding-agent';

/** A prompt that has begun no run by now was taken by another extension, or refused. */
const STARTING_MS = 5000;

/** The work that will write to the session, and during which Pi still calls itself idle. */
export class Activity {
  /** Pi 0.84 counts as idle while it compacts. */
  compacting = false;
  #promptedAt = -Infinity;
  /** How many entries there were when the user's `!` command began. */
  #shellFrom?: number;

  get isStarting(): boolean {
    return performance.now() - this.#promptedAt < STARTING_MS;
  }

  prompted(): void {
    this.#promptedAt = performance.now();
  }

  runChanged(): void {
    this.compacting = false;
    this.#promptedAt = -Infinity;
  }

  shellStarted({ sessionManager }: ExtensionContext): void {
    this.#shellFrom = sessionManager.getEntries().length;
  }

  isIdle(ctx: ExtensionContext): boolean {
    if (!ctx.isIdle() || ctx.hasPendingMessages() || this.compacting || this.isStarting) return false;
    if (this.#shellFrom === undefined) return true;
    const since = ctx.sessionManager.getEntries().slice(this.#shellFrom);
    if (!since.some((entry) => entry.type === 'message' && entry.message.role === 'bashExecution')) return false;
    this.#shellFrom = undefined;
    return true;
  }
}
