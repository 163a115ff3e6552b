import { mkdirSync, watch, type FSWatcher } from 'node:fs';
import type { Socket } from 'node:net';
import type { InPi } from '../../core/contract/companion.ts';
import { handleOf } from '../sessions/handles.ts';
import { presenceDir } from './channel.ts';
import type { Patience } from './hold.ts';
import { announcedPis, reach } from './running.ts';

/** Which sessions are open in a Pi, and which of this app's changes wait for one. */
export class PresenceBoard {
  readonly #tell: (sessions: InPi[]) => void;
  /** An idle connection to each Pi, by its notice. It closes the moment that Pi dies. */
  readonly #lifelines = new Map<string, Promise<Socket | undefined>>();
  readonly #waits = new Map<AbortController, string>();
  #watcher?: FSWatcher;

  constructor(tell: (sessions: InPi[]) => void) {
    this.#tell = tell;
  }

  /** Gives the sessions now, and tells of every change from here on. */
  async follow(): Promise<InPi[]> {
    mkdirSync(presenceDir(), { recursive: true, mode: 0o700 });
    this.#watcher ??= watch(presenceDir(), () => this.#update()).on('error', () => {});
    return this.#sessions();
  }

  async patiently<Result>(session: string, write: (patience: Patience) => Promise<Result>): Promise<Result> {
    const wait = new AbortController();
    const onBusy = (): void => (this.#waits.set(wait, session), this.#update());
    try {
      return await write({ signal: wait.signal, onBusy });
    } finally {
      if (this.#waits.delete(wait)) this.#update();
    }
  }

  stopWaiting(session: string): void {
    for (const [wait, waitingFor] of this.#waits) if (waitingFor === session) wait.abort();
  }

  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
    for (const wait of this.#waits.keys()) wait.abort();
    for (const lifeline of this.#lifelines.values()) void lifeline.then((socket) => socket?.destroy());
  }

  #update(): void {
    if (this.#watcher) void this.#sessions().then(this.#tell);
  }

  async #sessions(): Promise<InPi[]> {
    for (const pi of announcedPis()) {
      if (this.#lifelines.has(pi.notice)) continue;
      const lost = (): void => (this.#lifelines.delete(pi.notice), this.#update());
      const lifeline = reach(pi).then((socket) => socket?.resume().on('close', lost));
      this.#lifelines.set(
        pi.notice,
        lifeline.catch(() => undefined),
      );
    }
    await Promise.all(this.#lifelines.values());

    const sessions = new Map<string, InPi>();
    for (const { file, busy } of announcedPis()) {
      const session = handleOf(file);
      const waiting = [...this.#waits.values()].includes(session);
      sessions.set(session, { session, waiting, busy: busy || waiting || Boolean(sessions.get(session)?.busy) });
    }
    return [...sessions.values()];
  }
}
