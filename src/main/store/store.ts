import Database from 'better-sqlite3';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { refuse } from '../../core/phrase.ts';

/** Step n brings the store from version n to n + 1. A released step never changes. */
const MIGRATIONS = [
  `CREATE TABLE settings (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   CREATE TABLE drafts (
     id TEXT PRIMARY KEY,
     path TEXT NOT NULL,
     session_id TEXT NOT NULL,
     updated INTEGER NOT NULL,
     json TEXT NOT NULL
   ) STRICT;`,
];

const IN_MEMORY = ':memory:';

/** Says what it means for the user when the data folder takes no more writes. Any other error is thrown as it is. */
export function refuseStorageError(error: unknown, path: string): never {
  const code = String((error as { code?: unknown }).code);
  if (/^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|ENOSPC|EDQUOT|EFBIG)$/.test(code)) {
    refuse('There is no room in Coppice’s data folder, {path}. Free some space, or set COPPICE_DATA_DIR.', { path });
  }
  if (/^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS|ENOTDIR)/.test(code)) {
    refuse('Coppice cannot write to its data folder, {path}. Make it writable, or set COPPICE_DATA_DIR.', { path });
  }
  throw error;
}

/** The first database to open loads SQLite's addon. */
export function openDatabase(file: string): Database.Database {
  try {
    return new Database(file, { timeout: 15_000 });
  } catch (error) {
    const missing = /version .(GLIBC(XX)?_[\d.]+). not found/.exec(String(error))?.[1];
    if (!missing) throw error;
    refuse(
      'Coppice’s SQLite needs glibc 2.34 or later (Ubuntu 22.04, Debian 12, RHEL 9), and this system lacks {missing}. Upgrade it, or compile SQLite here: run “npm run build-release” in Coppice’s node_modules/better-sqlite3.',
      { missing },
    );
  }
}

/** Opens a database that only its owner can read. SQLite gives its side files the mode of the main one. */
export function openPrivateDatabase(file: string): Database.Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  return openDatabase(file);
}

/** The user's own data: settings and drafts. Unlike the index it is never rebuilt. */
export class Store {
  readonly #file: string;
  #database?: Database.Database;

  /** With no folder, it is kept in memory. */
  constructor(dataDir?: string) {
    this.#file = dataDir ? join(dataDir, 'user.db') : IN_MEMORY;
  }

  get database(): Database.Database {
    return (this.#database ??= this.#explaining(() => this.#open()));
  }

  get(key: string): unknown {
    const json = this.database.prepare<[string], string>('SELECT json FROM settings WHERE key = ?').pluck().get(key);
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** Every value whose key starts with `prefix`, by the rest of its key. */
  getAll(prefix: string): Record<string, unknown> {
    const rows = this.database
      .prepare<[string], { key: string; json: string }>('SELECT key, json FROM settings WHERE instr(key, ?) = 1')
      .all(prefix);
    return Object.fromEntries(rows.map(({ key, json }) => [key.slice(prefix.length), JSON.parse(json)]));
  }

  set(key: string, value: unknown): void {
    const save = this.database.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)');
    this.#explaining(() => save.run(key, JSON.stringify(value)));
  }

  /** Writes the file anew, which also drops what was deleted before deletions were overwritten. */
  scrub(): void {
    if (!this.database.inTransaction) this.#explaining(() => this.database.exec('VACUUM'));
  }

  /** Keeps every other Coppice process out while `work` runs. The system frees the lock if this one dies. */
  exclusively<Result>(work: () => Result): Result {
    return this.#explaining(() => this.database.transaction(work).immediate());
  }

  close(): void {
    this.#database?.close();
  }

  #explaining<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Database.SqliteError) || /FULL|READONLY|CANTOPEN|_WRITE/.test(error.code)) {
        refuseStorageError(error, dirname(this.#file));
      }
      if (error.code === 'SQLITE_BUSY') refuse('Another Coppice is still writing, so nothing was written. Try again.');
      refuse('The drafts and settings in {path} cannot be used ({cause}). Move the file away to start without them.', {
        path: this.#file,
        cause: error.message,
      });
    }
  }

  #open(): Database.Database {
    const database = this.#file === IN_MEMORY ? openDatabase(IN_MEMORY) : openPrivateDatabase(this.#file);
    database.pragma('secure_delete = ON');
    const version = (): number => database.pragma('user_version', { simple: true }) as number;
    if (version() > MIGRATIONS.length) {
      refuse('{path} was written by a newer Coppice. Upgrade to open it.', { path: this.#file });
    }
    const migrate = database.transaction(() => {
      for (const step of MIGRATIONS.slice(version())) database.exec(step);
      database.pragma(`user_version = ${MIGRATIONS.length}`);
    });
    if (version() < MIGRATIONS.length) migrate.immediate();
    return database;
  }
}
