import { MARKS, type LibraryMarks, type Mark } from '../../core/contract/housekeeping.ts';
import type { LibraryChanges } from '../../core/contract/library.ts';
import { isEqual } from '../../core/draft/merge.ts';
import { handleOf } from '../sessions/handles.ts';
import { trayItemsIn, updateTray } from '../workspace/tray-items.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { identityOf, lookAt } from './discover.ts';

const MARKED_FILES = 'library/marked-files';

/** What tells a file again after it has moved. */
interface MarkedFile {
  sessionId: string;
  /** Unknown if the file had gone before it was first looked at. */
  identity?: string;
  /** The identities of other files that have had its session's id while it was there. */
  copies: string[];
}

/** The user's marks, drafts and picks in the tray, which belong to a file and follow it when it moves. */
export class Marks {
  /** Whether every session of the library has been seen. */
  #isListed = false;
  readonly #workspace: Workspace;
  /** The session's id in each file that was listed or opened. */
  readonly #sessionIds = new Map<string, string>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  get all(): Omit<LibraryMarks, 'drafts'> {
    const { store } = this.#workspace;
    return {
      pins: (store.get('library/pins') ?? []) as string[],
      archived: (store.get('library/archived') ?? []) as string[],
      dismissed: (store.get('library/dismissed') ?? {}) as LibraryMarks['dismissed'],
    };
  }

  set(mark: Mark, handles: string[], on: boolean): void {
    this.#update(mark, (times) => {
      for (const handle of handles) {
        if (on) times.set(handle, Date.now());
        else times.delete(handle);
      }
    });
  }

  /** The handles that have a mark. Only a dismissal keeps its time. */
  #read(mark: Mark): Map<string, number | undefined> {
    const stored = this.all[mark];
    return new Map(Array.isArray(stored) ? stored.map((handle) => [handle, undefined]) : Object.entries(stored));
  }

  #update(mark: Mark, change: (times: Map<string, number | undefined>) => void): void {
    const { store } = this.#workspace;
    store.exclusively(() => {
      const times = this.#read(mark);
      change(times);
      store.set(`library/${mark}`, mark === 'dismissed' ? Object.fromEntries(times) : [...times.keys()]);
    });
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
    const pathsById = new Map<string, string[]>();
    for (const [path, sessionId] of this.#sessionIds) {
      if (wanted.has(sessionId)) pathsById.set(sessionId, [...(pathsById.get(sessionId) ?? []), path]);
    }

    const moves = new Map<string, string>();
    for (const [path, file] of [...marked]) {
      const others = (pathsById.get(file.sessionId) ?? []).flatMap((other) => {
        const copy = other !== path && lookAt(other);
        return copy ? { path: other, identity: identityOf(copy.stamp) } : [];
      });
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
      updateTray(this.#workspace, (items) =>
        items.map((item) => (item.path === path ? { ...item, path: moved.path } : item)),
      );
      moves.set(handleOf(path), handleOf(moved.path));
    }
    for (const mark of moves.size > 0 ? MARKS : []) {
      this.#update(mark, (times) => {
        for (const [from, to] of moves) {
          if (times.has(from)) times.set(to, times.get(from));
          times.delete(from);
        }
      });
    }
    if (!isEqual(stored, Object.fromEntries(marked))) store.set(MARKED_FILES, Object.fromEntries(marked));
  }

  #markedFiles(stored: Record<string, MarkedFile>): Map<string, MarkedFile> {
    const { drafts, handles } = this.#workspace;
    const drafted = drafts.files();
    const storedPaths = new Map(Object.keys(stored).map((path) => [handleOf(path), path]));
    const marked = MARKS.flatMap((mark) => [...this.#read(mark).keys()]);
    const paths = marked.flatMap((handle) => storedPaths.get(handle) ?? handles.find(handle) ?? []);
    const picked = trayItemsIn(this.#workspace).map(({ path }) => path);
    return new Map(
      [...drafted.keys(), ...paths, ...picked].map((path) => {
        const file = stored[path] ?? { sessionId: drafted.get(path) ?? '', copies: [] };
        return [path, { ...file, sessionId: this.#sessionIds.get(path) ?? file.sessionId }];
      }),
    );
  }
}
