import type Database from 'better-sqlite3';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { openPrivateDatabase, refuseStorageError } from '../store/store.ts';
import { firstScreenFile } from '../system/paths.ts';
import { Generations } from './generations.ts';

/** Raise it when the meaning of stored data changes. A change of schema is noticed without it. */
const FORMAT = 10;

class Outdated extends Error {}

export function sqliteCode(error: unknown): string {
  return /^SQLITE_[A-Z]+/.exec(String((error as { code?: unknown }).code))?.[0] ?? '';
}

function isDamage(error: unknown): boolean {
  const code = sqliteCode(error);
  const isMangled = code === 'SQLITE_ERROR' && /no such|file format|vtable constructor/.test(String(error));
  return (
    code === 'SQLITE_CORRUPT' ||
    code === 'SQLITE_NOTADB' ||
    isMangled ||
    error instanceof Outdated ||
    error instanceof SyntaxError
  );
}

/** One database of the index. It is a cache that several processes share, and any of them may start it afresh. */
export class IndexFile {
  readonly #dataDir: string;
  readonly #generations: Generations;
  readonly #schema: string;
  readonly #statements = new Map<string, Database.Statement>();
  #database?: Database.Database;
  #generation = 0;
  #inode?: number;

  constructor(dataDir: string, name: string, schema: string) {
    this.#dataDir = dataDir;
    this.#generations = new Generations(join(dataDir, 'index', name));
    this.#schema = schema;
  }

  get database(): Database.Database {
    return this.#database ?? this.#open();
  }

  sql<Result = unknown>(source: string): Database.Statement<unknown[], Result> {
    if (!this.#statements.has(source)) this.#statements.set(source, this.database.prepare(source));
    return this.#statements.get(source) as Database.Statement<unknown[], Result>;
  }

  /** Runs `work`, and runs it again on an empty database if this one proves damaged or outdated. */
  async mending<Result>(work: () => Result | Promise<Result>, onEmptied?: () => void): Promise<Result> {
    if (this.#database && this.#isReplaced()) {
      this.close();
      onEmptied?.();
    }
    try {
      return await this.#retrying(work, onEmptied);
    } catch (error) {
      refuseStorageError(error, this.#dataDir);
    }
  }

  #isReplaced(): boolean {
    const newest = this.#generations.pathOf(this.#generations.newest());
    return this.#inode !== statSync(newest, { throwIfNoEntry: false })?.ino;
  }

  async #retrying<Result>(work: () => Result | Promise<Result>, onEmptied?: () => void): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.close();
      this.#generations.abandon(this.#generation);
      onEmptied?.();
      return work();
    }
  }

  /** Sees one state of the database throughout, and takes its lock once rather than for each statement. */
  read<Result>(work: () => Result): Result {
    return this.database.transaction(work).deferred();
  }

  /** A transaction. It waits for as long as another process keeps writing, since that one is doing the same job. */
  write<Result>(work: () => Result): Result {
    rmSync(firstScreenFile(this.#dataDir), { force: true });
    return retryWhileBusy(() => this.database.transaction(work).immediate());
  }

  /** Leaves no trace of deleted rows in free pages or in the log. */
  scrub(): void {
    this.write(() => this.database.exec('PRAGMA incremental_vacuum'));
    this.database.pragma('wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.#statements.clear();
    this.#database?.close();
    this.#database = undefined;
  }

  #open(): Database.Database {
    this.#generation = this.#generations.newest();
    this.#generations.removeBefore(this.#generation);
    const path = this.#generations.pathOf(this.#generation);
    const database = (this.#database = openPrivateDatabase(path));
    this.#inode = statSync(path, { throwIfNoEntry: false })?.ino;
    const expected = crc32(this.#schema, FORMAT) >>> 1;
    const version = (): unknown => database.pragma('user_version', { simple: true });
    if (version() === 0) {
      retryWhileBusy(() => database.exec('PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL'));
      this.write(() => {
        if (version() === 0) database.exec(`${this.#schema}; PRAGMA user_version = ${expected}`);
      });
    }
    if (version() !== expected) throw new Outdated();
    return database.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 0');
  }
}

function retryWhileBusy<Result>(work: () => Result): Result {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (sqliteCode(error) !== 'SQLITE_BUSY') throw error;
    }
  }
}
