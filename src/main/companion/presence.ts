import { mkdirSync, watch, type FSWatcher } from 'node:fs';
import type { Socket } from 'node:net';
import type { Change } from '../../core/change/change.ts';
import type { InPi } from '../../core/contract/companion.ts';
import { phrase, Refusal } from '../../core/phrase.ts';
import { handleOf } from '../sessions/handles.ts';
import { presenceDir } from './channel.ts';
import type { WaitOptions } from './hold.ts';
import { announcedPis, reach } from './running.ts';

interface PendingWrite {
  session: string;
  kind: Change['kind'];
  isWaiting: boolean;
  control: AbortController;
}

/** Which sessions are open in a Pi, and which of this app's changes wait for one. */
export class PresenceBoard {
  readonly #tell: (sessions: InPi[]) => void;
  /** An idle connection to each Pi, by its notice. It closes the moment that Pi dies. */
  readonly #lifelines = new Map<string, Promise<Socket | undefined>>();
  readonly #writes = new Set<PendingWrite>();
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

  /** Runs a write that may have to wait. A session has one commit waiting at most: the one that was reviewed last. */
  async track<Result>(
    session: string,
    kind: Change['kind'],
    write: (options: WaitOptions) => Promise<Result>,
  ): Promise<Result> {
    if (kind === 'commit')
      this.#abort(session, kind, new Refusal(phrase('A later commit took its place.'), 'replaced'));
    const pending: PendingWrite = { session, kind, isWaiting: false, control: new AbortController() };
    const onBusy = (): void => {
      pending.isWaiting = true;
      this.#update();
    };
    this.#writes.add(pending);
    try {
      return await write({ signal: pending.control.signal, onBusy });
    } finally {
      this.#writes.delete(pending);
      if (pending.isWaiting) this.#update();
    }
  }

  stopWaiting(session: string, kind?: Change['kind']): void {
    this.#abort(session, kind, new Refusal(phrase('You stopped waiting for Pi, so nothing was written.'), 'stopped'));
  }

  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
    for (const { session } of this.#writes) this.stopWaiting(session);
    for (const lifeline of this.#lifelines.values()) void lifeline.then((socket) => socket?.destroy());
  }

  #abort(session: string, kind: Change['kind'] | undefined, reason: Refusal): void {
    for (const write of this.#writes) {
      if (write.session === session && (!kind || write.kind === kind)) write.control.abort(reason);
    }
  }

  #update(): void {
    if (this.#watcher) void this.#sessions().then(this.#tell);
  }

  async #sessions(): Promise<InPi[]> {
    for (const pi of announcedPis()) {
      if (this.#lifelines.has(pi.notice)) continue;
      const lost = (): void => {
        this.#lifelines.delete(pi.notice);
        this.#update();
      };
      const lifeline = reach(pi).then((socket) => socket?.resume().on('close', lost));
      this.#lifelines.set(
        pi.notice,
        lifeline.catch(() => undefined),
      );
    }
    await Promise.all(this.#lifelines.values());

    const sessions = new Map<string, InPi>();
    for (const { file, busy, behind = false } of announcedPis()) {
      const session = handleOf(file);
      const waiting = [...this.#writes].some((write) => write.isWaiting && write.session === session);
      const other = sessions.get(session);
      sessions.set(session, {
        session,
        waiting,
        busy: busy || waiting || Boolean(other?.busy),
        behind: behind || Boolean(other?.behind),
      });
    }
    return [...sessions.values()];
  }
}
