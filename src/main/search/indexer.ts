import { passagesOf, ROLES } from '../../core/library/passages.ts';
import { indexable } from '../../core/library/words.ts';
import { withFile } from '../sessions/read-file.ts';
import { scan, scanNeeded, startCursor, type Cursor, type ScanSink } from '../sessions/scan.ts';
import { catchUp } from '../sessions/scanned.ts';
import { SkeletonCache, WORTH_CACHING_BYTES } from '../sessions/skeleton-cache.ts';
import { identityOf, lookAt, type Found } from '../library/discover.ts';
import { sqliteCode, type IndexFile } from '../library/index-file.ts';
import { openSearchIndex, tierOf, TIERS } from './schema.ts';

/** About how much is read in one transaction. It bounds the log, the work that a crash loses and another's wait. */
const STEP_BYTES = 32 << 20;

interface Known {
  id: number;
  path: string;
  stamp: string;
  cursor: string | null;
}

/** Keeps the search index in step with the files that it is told of. */
export class Indexer {
  readonly #index: IndexFile;
  readonly #skeletons: SkeletonCache;
  readonly #onProgress?: (progress: number) => void;
  #emptied = false;

  constructor(dataDir: string, onProgress?: (progress: number) => void) {
    this.#index = openSearchIndex(dataDir);
    this.#skeletons = new SkeletonCache(dataDir);
    this.#onProgress = onProgress;
  }

  /**
   * Takes in what changed in `files`. Of the other files in the index, `others` drops none, those that no longer
   * exist, or all. Gives whether the index had to start afresh, in which case it now holds only `files`.
   */
  async update(files: Found[], others: 'keep' | 'existing' | 'drop'): Promise<boolean> {
    this.#emptied = false;
    await this.#index.mending(
      () => {
        if (others !== 'keep') this.#prune(files, others === 'drop');
        this.#takeIn(files.filter(({ path, stamp }) => this.#known(path)?.stamp !== stamp));
        this.#scrub();
      },
      () => (this.#emptied = true),
    );
    return this.#emptied;
  }

  close(): void {
    this.#index.close();
  }

  #known(path: string): Known | undefined {
    return this.#index.sql<Known>('SELECT * FROM files WHERE path = ?').get(path);
  }

  #prune(files: Found[], all: boolean): void {
    const paths = new Set(files.map(({ path }) => path));
    const byIdentity = new Map(files.map(({ path, stamp }) => [identityOf(stamp), path]));
    const known = this.#index.sql<Known>('SELECT id, path, stamp FROM files').all();
    const gone = known.filter(({ path }) => !paths.has(path) && (all || !lookAt(path)));
    if (gone.length === 0) return;
    this.#index.write(() => {
      for (const { id, path, stamp } of gone) {
        this.#skeletons.forget(path);
        const movedTo = byIdentity.get(identityOf(stamp));
        if (movedTo && !this.#known(movedTo))
          this.#index.sql('UPDATE files SET path = ? WHERE id = ?').run(movedTo, id);
        else this.#erase(id);
      }
    });
  }

  #erase(file: number): void {
    const passages = this.#index.sql<{ id: number; role: number }>('SELECT id, role FROM passages WHERE file = ?');
    const tiers = new Set<string>();
    for (const { id, role } of passages.all(file)) {
      const tier = tierOf(ROLES[role]);
      this.#index.sql(`DELETE FROM ${tier} WHERE rowid = ?`).run(id);
      tiers.add(tier);
    }
    for (const tier of tiers) this.#index.sql('INSERT OR IGNORE INTO unscrubbed VALUES (?)').run(tier);
    this.#index.sql('DELETE FROM passages WHERE file = ?').run(file);
    this.#index.sql('DELETE FROM files WHERE id = ?').run(file);
  }

  /** FTS5 only marks a row as deleted. Its words stay in the file until the table is written anew. */
  #scrub(): void {
    const marked = this.#index.sql<string>('SELECT tier FROM unscrubbed').pluck().all();
    for (const tier of TIERS.filter((name) => marked.includes(name))) {
      this.#index.write(() => {
        this.#index.sql(`INSERT INTO ${tier} (${tier}) VALUES ('optimize')`).run();
        this.#index.sql('DELETE FROM unscrubbed WHERE tier = ?').run(tier);
      });
    }
    if (marked.length > 0) this.#index.scrub();
  }

  /** Oldest first, so that a higher passage id means more recent text. */
  #takeIn(files: Found[]): void {
    const pending = files.toSorted((a, b) => b.modified - a.modified);
    const total = files.reduce((sum, { size }) => sum + size, 0);
    const large = new Set<string>();
    let done = 0;
    while (pending.length > 0) {
      this.#index.write(() => {
        for (const limit = done + STEP_BYTES; pending.length > 0 && done < limit;) {
          const found = pending[pending.length - 1];
          const { bytes, finished } = this.#step(found);
          done += bytes;
          if (bytes > WORTH_CACHING_BYTES) large.add(found.path);
          if (finished) pending.pop();
        }
      });
      if (pending.length > 0) this.#onProgress?.(Math.min(done / total, 1));
    }
    if (done > STEP_BYTES) this.#index.scrub();
    for (const path of large) this.#saveSkeleton(path);
  }

  /** Runs inside a transaction and starts from the cursor found there, since another process may have moved it. */
  #step({ path, stamp }: Found): { bytes: number; finished: boolean } {
    const create = (): number =>
      Number(this.#index.sql('INSERT INTO files (path) VALUES (?)').run(path).lastInsertRowid);
    const known = this.#known(path);
    let id = known?.id ?? create();
    let from = known?.cursor ? (JSON.parse(known.cursor) as Cursor) : startCursor();
    const save = (cursor: Cursor | undefined, finished: boolean): unknown =>
      this.#index
        .sql('UPDATE files SET stamp = ?, cursor = ? WHERE id = ?')
        .run(finished ? stamp : '', JSON.stringify(cursor) ?? null, id);
    const restart = (): void => {
      this.#erase(id);
      this.#skeletons.forget(path);
      [id, from] = [create(), startCursor()];
    };

    try {
      return withFile(path, (fd) => {
        if (from.mark && scanNeeded(from, fd) === 'restart') restart();
        const start = from.mark?.size ?? 0;
        const cursor = scan(fd, from, this.#sink(id, from.entries), { until: start + STEP_BYTES });
        const bytes = (cursor.mark?.size ?? 0) - start;
        save(cursor, bytes < STEP_BYTES);
        return { bytes, finished: bytes < STEP_BYTES };
      });
    } catch (error) {
      if (sqliteCode(error)) throw error;
      // The list says why the file cannot be read.
      restart();
      save(undefined, true);
      return { bytes: 0, finished: true };
    }
  }

  #sink(file: number, firstEntry: number): ScanSink {
    const insert = this.#index.sql('INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)');
    const [talk, work] = TIERS.map((tier) => this.#index.sql(`INSERT INTO ${tier} (rowid, words) VALUES (?, ?)`));
    let position = firstEntry;
    return {
      fault: () => {},
      add: (entry, { offset, length }) => {
        passagesOf(entry).forEach(({ role, tool, text }, part) => {
          const added = insert.run(file, position, offset, length, part, ROLES.indexOf(role), tool.toLowerCase());
          (tierOf(role) === 'talk' ? talk : work).run(added.lastInsertRowid, indexable(text));
        });
        position++;
      },
    };
  }

  /** So that the first click on a large session is as quick as the second. */
  #saveSkeleton(path: string): void {
    try {
      this.#skeletons.save(path, catchUp(path, this.#skeletons.load(path)));
    } catch {
      // Opening the session will say what is wrong with it.
    }
  }
}
