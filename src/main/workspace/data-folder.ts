import { Store } from '../store/store.ts';
import { dataDir } from '../system/paths.ts';

/** The user's store, and whatever else was opened in the data folder. Making one touches no file. */
export class DataFolder {
  readonly dataDir = dataDir();
  readonly store = new Store(this.dataDir);
  /** Folders that replace the discovered roots. */
  readonly roots?: string[];
  readonly #closers: (() => unknown)[] = [];

  constructor(roots?: string[]) {
    this.roots = roots;
  }

  onClose(close: () => unknown): void {
    this.#closers.push(close);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#closers.map(async (close) => close()));
    this.store.close();
  }
}
