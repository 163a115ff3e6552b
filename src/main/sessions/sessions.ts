import { LRUCache } from 'lru-cache';
import type { View } from '../../core/contract/define.ts';
import { refuse } from '../../core/phrase.ts';
import type { Session } from '../../core/session/session.ts';
import type { FileMark } from './file-mark.ts';
import type { Handles } from './handles.ts';
import { SessionFile, type FileOptions } from './session-file.ts';

const OPEN_FILES = 3;

/** The session files that pages follow, and the few used last. */
export class Sessions {
  /** The one used last comes last. */
  readonly #files = new Map<string, SessionFile>();
  readonly #holders = new Set<{ handle: string }>();
  /** A page may still hold a view of a file that was closed to save memory. */
  readonly #closed = new LRUCache<string, { epoch: string; mark: FileMark }>({ max: 1000 });
  readonly #handles: Handles;
  readonly #options: FileOptions;

  constructor(handles: Handles, options: FileOptions) {
    this.#handles = handles;
    this.#options = options;
  }

  /** The file as it is now. */
  async open(handle: string): Promise<SessionFile> {
    const file = this.#files.get(handle) ?? new SessionFile(this.#handles.pathOf(handle), this.#options);
    this.#files.delete(handle);
    this.#closeUnused();
    this.#files.set(handle, file);
    await file.refresh();
    const earlier = this.#closed.get(handle);
    this.#closed.delete(handle);
    if (earlier) file.resumeEpoch(earlier.epoch, earlier.mark);
    return file;
  }

  /** The file as it was last read, if it is open. */
  peek(handle: string): SessionFile | undefined {
    return this.#files.get(handle);
  }

  /** Keeps a file open until the returned function is called. */
  hold(handle: string): () => void {
    const holder = { handle };
    this.#holders.add(holder);
    return () => this.#holders.delete(holder);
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

  #closeUnused(): void {
    const held = new Set([...this.#holders].map(({ handle }) => handle));
    for (const [handle, { epoch, cursor }] of this.#files) {
      if (this.#files.size < OPEN_FILES || held.has(handle)) continue;
      this.#files.delete(handle);
      if (cursor.mark) this.#closed.set(handle, { epoch, mark: cursor.mark });
    }
  }
}

export function assertEpoch(file: SessionFile, epoch: string): void {
  if (file.epoch !== epoch) refuse('The session file was replaced. Look at it again first.', {}, 'stale');
}
