import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';

/** Well inside the smallest usual inotify limit of 8,192, which every program of a user shares. */
const MAX_WATCHES = 1000;

/**
 * Watches folders, one watch each and none for a file. Those past the limit, and those that the system refuses, are
 * left to the regular sweep.
 */
export class FolderWatch {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #onChange: (path: string, isRename: boolean) => void;
  #wanted = new Set<string>();

  constructor(onChange: (path: string, isRename: boolean) => void) {
    this.#onChange = onChange;
  }

  add(folder: string): void {
    this.#wanted.add(folder);
    if (this.#watchers.has(folder) || this.#watchers.size >= MAX_WATCHES) return;
    try {
      const watcher = watch(folder, (event, name) => {
        const path = join(folder, name ?? '');
        // A folder made under the name of a removed one needs a new watch.
        if (event === 'rename') this.#drop(path);
        this.#onChange(path, event === 'rename');
      });
      watcher.on('error', () => this.#drop(folder));
      this.#watchers.set(folder, watcher);
    } catch {
      // Left to the sweep.
    }
  }

  /** Stops watching the folders that were not added since the last call. */
  prune(): void {
    for (const folder of this.#watchers.keys()) if (!this.#wanted.has(folder)) this.#drop(folder);
    this.#wanted = new Set();
  }

  #drop(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }
}
