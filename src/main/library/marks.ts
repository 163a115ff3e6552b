import type { LibraryChanges } from '../../core/contract/library.ts';
import { isEqual } from '../../core/draft/merge.ts';
import { handleOf } from '../sessions/handles.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { identityOf, lookAt } from './discover.ts';

const PINS = 'library/pins';
const MARKED_FILES = 'library/marked-files';

/** What tells a file again after it has moved. */
interface MarkedFile {
  sessionId: string;
  /** Unknown if the file had gone before it was first looked at. */
  identity?: string;
  /** The identities of other files that have had its session's id while it was there. */
  copies: string[];
}

/** The user's pins and drafts, which belong to a file and follow it when it moves. */
export class Marks {
  /** Whether every session of the library has been seen. */
  #isListed = false;
  readonly #workspace: Workspace;
  /** The session's id in each file that was listed or opened. */
  readonly #sessionIds = new Map<string, string>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Handles. */
  get pins(): string[] {
    return (this.#workspace.store.get(PINS) as string[] | undefined) ?? [];
  }

  pin(handle: string, pinned: boolean): void {
    this.#workspace.store.set(PINS, [...this.pins.filter((other) => other !== handle), ...(pinned ? [handle] : [])]);
    this.#workspace.emit('marksChanged', {});
  }

  see(path: string, sessionId: string): void {
    this.#sessionIds.set(path, sessionId);
  }

  /** Takes in a step of the library. Most only tell that a session has grown, which moves nothing. */
  listed(files: [path: string, sessionId: string][], { gone, status }: Omit<LibraryChanges, 'rows'>): void {
    const isListed = status.phase !== 'listing' && !status.sample;
    const isNews =
      isListed !== this.#isListed || gone.length > 0 || files.some(([path]) => !this.#sessionIds.has(path));
    this.#isListed = isListed;
    for (const [path, sessionId] of files) this.see(path, sessionId);
    if (isNews) this.follow();
  }

  /**
   * Notes what each marked file is, and looks for those that have gone. A file is found by its identity on the disk.
   * One that crossed to another disk has a new identity, and is taken to be the only file of its session that is not
   * known as a copy.
   */
  follow(): void {
    const { store, drafts } = this.#workspace;
    const stored = (store.get(MARKED_FILES) ?? {}) as Record<string, MarkedFile>;
    const marked = this.#markedFiles(stored);
    const wanted = new Set([...marked.values()].map(({ sessionId }) => sessionId));
    const seen = [...this.#sessionIds].flatMap(([path, sessionId]) => {
      const found = wanted.has(sessionId) && lookAt(path);
      return found ? { path, sessionId, identity: identityOf(found.stamp) } : [];
    });

    for (const [path, file] of [...marked]) {
      const others = seen.filter((other) => other.sessionId === file.sessionId && other.path !== path);
      const found = lookAt(path);
      if (found) {
        const copies = [...new Set([...file.copies, ...others.map(({ identity }) => identity)])];
        marked.set(path, { ...file, identity: identityOf(found.stamp), copies });
        continue;
      }
      const fresh = others.filter(({ identity }) => !file.copies.includes(identity));
      const only = this.#isListed && fresh.length === 1 ? fresh[0] : undefined;
      const moved = others.find(({ identity }) => identity === file.identity) ?? only;
      if (!moved) continue;
      marked.delete(path);
      marked.set(moved.path, { ...file, identity: moved.identity });
      drafts.move(path, moved.path);
      if (!this.pins.includes(handleOf(path))) continue;
      this.pin(handleOf(moved.path), true);
      this.pin(handleOf(path), false);
    }
    if (!isEqual(stored, Object.fromEntries(marked))) store.set(MARKED_FILES, Object.fromEntries(marked));
  }

  #markedFiles(stored: Record<string, MarkedFile>): Map<string, MarkedFile> {
    const { drafts, handles } = this.#workspace;
    const drafted = drafts.files();
    const storedPaths = new Map(Object.keys(stored).map((path) => [handleOf(path), path]));
    const pinned = this.pins.flatMap((pin) => storedPaths.get(pin) ?? handles.find(pin) ?? []);
    return new Map(
      [...drafted.keys(), ...pinned].map((path) => {
        const file = stored[path] ?? { sessionId: drafted.get(path) ?? '', copies: [] };
        return [path, { ...file, sessionId: this.#sessionIds.get(path) ?? file.sessionId }];
      }),
    );
  }
}
