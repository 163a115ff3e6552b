import { sumOf } from '../../core/figures.ts';
import { ROLES } from '../../core/library/passages.ts';
import { identityOf, lookAt, type Found } from '../library/discover.ts';
import type { IndexFile } from '../library/index-file.ts';
import { checksumOf } from '../sessions/file-mark.ts';
import { withFile } from '../sessions/read-file.ts';
import { SkeletonCache } from '../sessions/skeleton-cache.ts';
import { startWorker } from '../system/workers.ts';
import { extractsOf, type Extract, type ExtractJob, type Reach } from './extracts.ts';
import { openSearchIndex, tierOf, TIERS } from './schema.ts';
import { baseOf } from './touches.ts';
import { addWords, rebuildWords } from './vocabulary.ts';

/** With more than this to read, a worker reads it, and the vocabulary is made anew afterwards rather than added to. */
const FEW_BYTES = 8 << 20;

interface Known extends Reach {
  id: number;
  path: string;
  stamp: string;
}

/** As `extractsOf`, but a worker reads each batch while the one before it is written. */
async function* extractsAhead(jobs: ExtractJob[], dataDir: string): AsyncGenerator<Extract[]> {
  const { remote, stop } = startWorker<{ next(): Extract[] | undefined }>('extract-worker', {
    workerData: { jobs, dataDir },
  });
  let ahead = remote.next();
  try {
    for (let batch = await ahead; batch; batch = await ahead) {
      ahead = remote.next();
      yield batch;
    }
  } finally {
    await Promise.allSettled([ahead, stop()]);
  }
}

/** Keeps the search index in step with the files that it is told of. */
export class Indexer {
  readonly #dataDir: string;
  readonly #index: IndexFile;
  readonly #skeletons: SkeletonCache;
  readonly #onProgress?: (progress: number) => void;
  #emptied = false;

  constructor(dataDir: string, onProgress?: (progress: number) => void) {
    this.#dataDir = dataDir;
    this.#index = openSearchIndex(dataDir);
    this.#skeletons = new SkeletonCache(dataDir);
    this.#onProgress = onProgress;
  }

  /**
   * Takes in what changed in `files`. Of the other files in the index, `others` drops none, those that no longer
   * exist, or all. Gives whether the index had to start afresh since the last update, in which case it now holds only `files`.
   */
  async update(files: Found[], others: 'keep' | 'existing' | 'drop'): Promise<boolean> {
    await this.#index.mending(
      async () => {
        await this.#takeIn(others === 'keep' ? files : this.#compare(files, others === 'drop'));
        this.#scrub();
      },
      () => (this.#emptied = true),
    );
    const emptied = this.#emptied;
    this.#emptied = false;
    return emptied;
  }

  /**
   * A file that has grown is read on from where it ended, so text that was changed in place is missed. This reads such
   * files whole, and takes in afresh those that differ. It gives whether any did.
   */
  async verify(): Promise<boolean> {
    return this.#index.mending(
      async () => {
        const changed = this.#index
          .sql<Known>('SELECT * FROM files WHERE unchecked')
          .all()
          .filter((known) => {
            if (!this.#isIntact(known)) return true;
            const checked = this.#index.sql('UPDATE files SET unchecked = 0 WHERE id = ? AND stamp = ?');
            this.#index.write(() => checked.run(known.id, known.stamp));
            return false;
          });
        for (const { id, path } of changed) {
          this.#index.write(() => this.#erase(id));
          this.#skeletons.forget(path);
        }
        await this.#takeIn(changed.flatMap(({ path }) => lookAt(path) ?? []));
        this.#scrub();
        return changed.length > 0;
      },
      () => (this.#emptied = true),
    );
  }

  close(): void {
    this.#index.close();
  }

  #known(path: string): Known | undefined {
    return this.#index.sql<Known>('SELECT * FROM files WHERE path = ?').get(path);
  }

  #isIntact({ path, size, checksum }: Known): boolean {
    try {
      return withFile(path, (fd) => checksumOf(fd, 0, size)) === checksum;
    } catch {
      // A file that has moved or gone is left to the next update.
      return true;
    }
  }

  #outdate(table: string): void {
    this.#index.sql('INSERT OR IGNORE INTO outdated VALUES (?)').run(table);
  }

  /** Drops what has gone from the index, and gives the files that it does not hold as they are. */
  #compare(files: Found[], dropsOthers: boolean): Found[] {
    const stamps = new Map(this.#index.sql<[string, string]>('SELECT path, stamp FROM files').raw().all());
    const changed = files.filter(({ path, stamp }) => stamps.get(path) !== stamp);
    for (const { path } of files) stamps.delete(path);
    const gone = [...stamps.keys()].filter((path) => dropsOthers || !lookAt(path));
    if (gone.length > 0) this.#drop(gone, changed);
    return changed;
  }

  /** A file that turns up among `changed` has only moved. */
  #drop(paths: string[], changed: Found[]): void {
    const byIdentity = new Map(changed.map(({ path, stamp }) => [identityOf(stamp), path]));
    this.#index.write(() => {
      for (const { id, path, stamp } of paths.flatMap((path) => this.#known(path) ?? [])) {
        this.#skeletons.forget(path);
        const movedTo = byIdentity.get(identityOf(stamp));
        if (movedTo && !this.#known(movedTo))
          this.#index.sql('UPDATE files SET path = ? WHERE id = ?').run(movedTo, id);
        else this.#erase(id);
      }
    });
  }

  #erase(file: number): void {
    const own =
      'file = :file AND id BETWEEN (SELECT first FROM files WHERE id = :file) AND (SELECT last FROM files WHERE id = :file)';
    const passages = this.#index.sql<{ id: number; role: number }>(`SELECT id, role FROM passages WHERE ${own}`);
    const tiers = new Set<string>();
    for (const { id, role } of passages.all({ file })) {
      const tier = tierOf(ROLES[role]);
      this.#index.sql(`DELETE FROM ${tier} WHERE rowid = ?`).run(id);
      tiers.add(tier);
    }
    for (const table of tiers.size > 0 ? [...tiers, 'words'] : []) this.#outdate(table);
    this.#index.sql('DELETE FROM touches WHERE file = ?').run(file);
    this.#index.sql(`DELETE FROM passages WHERE ${own}`).run({ file });
    this.#index.sql('DELETE FROM files WHERE id = ?').run(file);
  }

  /** FTS5 only marks a row as deleted. Its words stay in the file until the table is written anew. */
  #scrub(): void {
    const marked = this.#index.sql<string>('SELECT name FROM outdated').pluck().all();
    for (const table of [...TIERS, 'words'].filter((name) => marked.includes(name))) {
      this.#index.write(() => {
        if (table === 'words') {
          rebuildWords(this.#index);
          this.#index
            .sql('DELETE FROM names WHERE NOT EXISTS (SELECT 1 FROM touches WHERE touches.name = names.id)')
            .run();
        } else this.#index.sql(`INSERT INTO ${table} (${table}) VALUES ('optimize')`).run();
        this.#index.sql('DELETE FROM outdated WHERE name = ?').run(table);
      });
    }
    if (marked.length > 0) this.#index.scrub();
  }

  /** Oldest first, so that a higher passage id means more recent text. */
  async #takeIn(files: Found[]): Promise<void> {
    const jobs = files
      .map((found) => ({ found, reach: this.#known(found.path) }))
      .filter(({ found, reach }) => reach?.stamp !== found.stamp)
      .sort((a, b) => a.found.modified - b.found.modified);
    const unread = sumOf(jobs, ({ found, reach }) => Math.abs(found.size - (reach?.size ?? 0)));
    const isFew = unread <= FEW_BYTES;
    const overtaken = new Set<Found>();
    let done = 0;
    for await (const batch of (isFew ? extractsOf : extractsAhead)(jobs, this.#dataDir)) {
      this.#index.write(() => {
        if (!isFew) this.#outdate('words');
        for (const extract of batch) {
          if (!this.#store(extract)) overtaken.add(extract.found);
          else if (isFew) addWords(this.#index, extract.words);
        }
      });
      done += sumOf(batch, ({ bytes }) => bytes);
      if (!isFew && done < unread) this.#onProgress?.(done / unread);
    }
    if (overtaken.size > 0) await this.#takeIn([...overtaken]);
  }

  /** Says whether it could, which it cannot if another process has read on in the file meanwhile. */
  #store({ found: { path, stamp }, after, restarts, isLast, reach, passages, words, touches }: Extract): boolean {
    const known = this.#known(path);
    if ((known?.cursor ?? null) !== after) return false;
    if (known && restarts) this.#erase(known.id);
    const kept = restarts ? undefined : known;
    // RETURNING would open a savepoint, at which FTS5 writes out all that it has gathered.
    const file = kept?.id ?? this.#index.sql('INSERT INTO files (path) VALUES (?)').run(path).lastInsertRowid;

    const addPassage = this.#index.sql('INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)');
    const addText = ROLES.map((role) => this.#index.sql(`INSERT INTO ${tierOf(role)} (rowid, words) VALUES (?, ?)`));
    const ids = passages.map((passage, at) => {
      const [, , , , role] = passage;
      const id = addPassage.run(file, passage).lastInsertRowid;
      addText[role].run(id, words[at]);
      return id;
    });
    const addTouch = this.#index.sql(
      'INSERT OR IGNORE INTO touches (file, name, result, changes, reply, offset, length, time) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
    );
    for (const [name, ...touch] of touches) addTouch.run(file, this.#idOf(name), touch);

    this.#index
      .sql(
        `UPDATE files SET stamp = :stamp, cursor = :cursor, reply = :reply, size = :size, checksum = :checksum,
           unchecked = size > 0, first = coalesce(first, :first), last = coalesce(:last, last) WHERE id = :file`,
      )
      .run({ ...reach, stamp: isLast ? stamp : '', first: ids.at(0) ?? null, last: ids.at(-1) ?? null, file });
    return true;
  }

  #idOf(name: string): number | bigint {
    const base = baseOf(name);
    const known = this.#index.sql<number>('SELECT id FROM names WHERE base = ? AND name = ?').pluck().get(base, name);
    return known ?? this.#index.sql('INSERT INTO names VALUES (NULL, ?, ?)').run(base, name).lastInsertRowid;
  }
}
