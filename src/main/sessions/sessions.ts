import { LRUCache } from 'lru-cache';
import type { View } from '../../core/contract/define.ts';
import { refuse } from '../../core/phrase.ts';
import type { Session } from '../../core/session/session.ts';
import type { Handles } from './handles.ts';
import { SessionFile, type FileOptions } from './session-file.ts';

/** The few session files used last. */
export class Sessions {
  readonly #files = new LRUCache<string, SessionFile>({ max: 3 });
  readonly #handles: Handles;
  readonly #options: FileOptions;

  constructor(handles: Handles, options: FileOptions) {
    this.#handles = handles;
    this.#options = options;
  }

  /** The file as it is now. */
  async open(handle: string): Promise<SessionFile> {
    const file = this.#files.get(handle) ?? new SessionFile(this.#handles.pathOf(handle), this.#options);
    this.#files.set(handle, file);
    await file.refresh();
    return file;
  }

  /** The file as it is now, provided that it has only grown since the caller saw it. */
  async reopen({ session, epoch }: View): Promise<SessionFile> {
    const file = await this.open(session);
    assertEpoch(file, epoch);
    return file;
  }

  async read<Result>(view: View, work: (session: Session) => Result): Promise<Result> {
    return (await this.reopen(view)).use(work);
  }
}

export function assertEpoch(file: SessionFile, epoch: string): void {
  if (file.epoch !== epoch) refuse('The session file was replaced. Look at it again first.', {}, 'stale');
}
