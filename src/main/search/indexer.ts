import { passagesOf, ROLES } from '../../core/library/passages.ts';
import { indexable } from '../../core/library/words.ts';
import type { Entry, Header } from '../../core/session/entry.ts';
import { parseLine, readBytes } from '../sessions/lines.ts';
import { checksumOf } from '../sessions/file-mark.ts';
import { withFile } from '../sessions/read-file.ts';
import { scan, scanNeeded, startCursor, type Cursor, type ScanSink } from '../sessions/scan.ts';
import { catchUp } from '../sessions/scanned.ts';
import { SkeletonCache, WORTH_CACHING_BYTES } from '../sessions/skeleton-cache.ts';
import { identityOf, lookAt, type Found } from '../library/discover.ts';
import { sqliteCode, type IndexFile } from '../library/index-file.ts';
import { openSearchIndex, tierOf, TIERS } from './schema.ts';
import { TouchWriter, type ReplyPlace } from './touches.ts';
import { addWords, rebuildWords } from './vocabulary.ts';

/** About how much is read in one transaction. It bounds the log, the work that a crash loses and another's wait. */
const STEP_BYTES = 32 << 20;
/** With more than this to read, the vocabulary is made anew afterwards rather than added to. */
const FEW_BYTES = 8 << 20;

interface Known {
  id: number;
  path: string;
  stamp: string;
  cursor: string | null;
  reply: string | null;
  size: number;
  checksum: number;
}

/** A header stands within the first few lines. */
const HEADER_BYTES = 16 << 10;

function headerOf(fd: number): Header | undefined {
  try {
    return scan(fd, startCursor(), { add: () => {}, fault: () => {} }, { until: HEADER_BYTES }).header;
  } catch {
    return undefined;
  }
}

/** Keeps the search index in step with the files that it is told of. */
export class Indexer {
  readonly #index: IndexFile;
  readonly #skeletons: SkeletonCache;
  readonly #onProgress?: (progress: number) => void;
  #emptied = false;
  #addsWords = true;

  constructor(dataDir: string, onProgress?: (progress: number) => void) {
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
      () => {
        const unsure = others === 'keep' ? files : this.#compare(files, others === 'drop');
        this.#takeIn(unsure.filter(({ path, stamp }) => this.#known(path)?.stamp !== stamp));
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
      () => {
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
        this.#takeIn(changed.flatMap(({ path }) => lookAt(path) ?? []));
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
  #takeIn(files: Found[]): void {
    const pending = files.toSorted((a, b) => b.modified - a.modified);
    const total = files.reduce((sum, { size }) => sum + size, 0);
    const large = new Set<string>();
    const unread = files.reduce((sum, { path, size }) => sum + Math.abs(size - (this.#known(path)?.size ?? 0)), 0);
    this.#addsWords = unread <= FEW_BYTES;
    let done = 0;
    while (pending.length > 0) {
      this.#index.write(() => {
        if (!this.#addsWords) this.#outdate('words');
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
    for (const path of large) this.#saveSkeleton(path);
  }

  /** Runs inside a transaction and starts from the cursor found there, since another process may have moved it. */
  #step({ path, stamp }: Found): { bytes: number; finished: boolean } {
    // RETURNING would open a savepoint, at which FTS5 writes out all that it has gathered.
    const create = (): Known => {
      this.#index.sql('INSERT INTO files (path) VALUES (?)').run(path);
      return this.#known(path) as Known;
    };
    let known = this.#known(path) ?? create();
    const restart = (): void => {
      this.#erase(known.id);
      this.#skeletons.forget(path);
      known = create();
    };

    try {
      return withFile(path, (fd) => {
        if (known.cursor && scanNeeded(JSON.parse(known.cursor) as Cursor, fd) === 'restart') restart();
        const { cursor, reply } = this.#readOn(fd, known);
        const size = cursor.mark?.size ?? 0;
        const finished = size - known.size < STEP_BYTES;
        const checksum = checksumOf(fd, known.size, size, known.checksum);
        this.#index
          .sql('UPDATE files SET stamp = ?, cursor = ?, reply = ?, size = ?, checksum = ?, unchecked = ? WHERE id = ?')
          .run(
            finished ? stamp : '',
            JSON.stringify(cursor),
            JSON.stringify(reply) ?? null,
            size,
            checksum,
            Number(known.size > 0),
            known.id,
          );
        return { bytes: size - known.size, finished };
      });
    } catch (error) {
      if (sqliteCode(error)) throw error;
      // The list says why the file cannot be read.
      restart();
      this.#index.sql('UPDATE files SET stamp = ? WHERE id = ?').run(stamp, known.id);
      return { bytes: 0, finished: true };
    }
  }

  #readOn(fd: number, known: Known): { cursor: Cursor; reply?: ReplyPlace } {
    const from = known.cursor ? (JSON.parse(known.cursor) as Cursor) : startCursor();
    const insert = this.#index.sql('INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)');
    const [talk, work] = TIERS.map((tier) => this.#index.sql(`INSERT INTO ${tier} (rowid, words) VALUES (?, ?)`));
    const touches = new TouchWriter(this.#index, known.id, (from.header ?? headerOf(fd))?.cwd);
    if (known.reply) {
      const reply = JSON.parse(known.reply) as ReplyPlace;
      touches.add(parseLine(readBytes(fd, reply.offset, reply.length)) as Entry, reply);
    }
    const texts: string[] = [];
    let position = from.entries;
    let first: number | bigint | undefined;
    let last: number | bigint | undefined;
    const sink: ScanSink = {
      fault: () => {},
      add: (entry, { offset, length }) => {
        passagesOf(entry).forEach(({ role, tool, text }, part) => {
          const added = insert.run(known.id, position, offset, length, part, ROLES.indexOf(role), tool.toLowerCase());
          last = added.lastInsertRowid;
          first ??= last;
          const words = indexable(text);
          (tierOf(role) === 'talk' ? talk : work).run(last, words);
          if (this.#addsWords) texts.push(words);
        });
        touches.add(entry, { entry: position++, offset, length });
      },
    };
    try {
      const cursor = scan(fd, from, sink, { until: known.size + STEP_BYTES });
      addWords(this.#index, texts);
      return { cursor, reply: touches.reply };
    } finally {
      // The passages of a reading that fails must be found, to be erased.
      const widen = this.#index.sql('UPDATE files SET first = coalesce(first, ?), last = ? WHERE id = ?');
      if (last !== undefined) widen.run(first, last, known.id);
    }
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
