import { LRUCache } from 'lru-cache';
import { randomUUID } from 'node:crypto';
import { fstatSync } from 'node:fs';
import { agentFor, strongerAuthor, type Agent, type Author } from '../../core/agents/agents.ts';
import { LIMITS } from '../../core/limits.ts';
import { refuse } from '../../core/phrase.ts';
import { isRecord, versionOf, type Entry, type Header } from '../../core/session/entry.ts';
import { migrate } from '../../core/session/migrate.ts';
import type { Session } from '../../core/session/session.ts';
import { runInWorker } from '../system/workers.ts';
import { authorByPlace } from '../agents/places.ts';
import { changeSince, type FileMark } from './file-mark.ts';
import { parseLine, readBytes } from './lines.ts';
import { assertShallow } from './nesting.ts';
import { catchUpInParallel } from './parallel-scan.ts';
import { withFile } from './read-file.ts';
import type { ScanJob } from './scan-worker.ts';
import { scanNeeded, type Cursor } from './scan.ts';
import { catchUp, unpackScan, type PackedScan, type Scanned } from './scanned.ts';
import { SkeletonCache, WORTH_CACHING_BYTES } from './skeleton-cache.ts';
import { inlineImages } from './stored-images.ts';

/** Scanning this much holds the event loop for about as long as a worker takes to start. */
const INLINE_BYTES = 16 << 20;
export const BODY_CACHE_BYTES = 48 << 20;

export interface FileOptions {
  dataDir: string;
  /** Whether something else waits for this thread, so that long scans belong in a worker. */
  interactive: boolean;
  /** Overrides the agent that the file's place and entries suggest. */
  agent?: Agent;
}

/** An open session file: its skeleton in memory, and its entries read by byte offset. It never writes. */
export class SessionFile {
  readonly path: string;
  readonly #options: FileOptions;
  readonly #cache: SkeletonCache;
  readonly #authorByPlace?: Author;
  readonly #bodies = new LRUCache<number, Entry>({ maxSize: BODY_CACHE_BYTES });
  /** What was loaded from the cache, and the epoch in which the skeleton starts with that. */
  readonly #stored: { checksum?: number; count: number; epoch: string };
  #scanned: Scanned;
  #epoch = { id: randomUUID() as string, relinks: 0 };
  #refreshing?: Promise<void>;

  constructor(realPath: string, options: FileOptions) {
    this.path = realPath;
    this.#options = options;
    this.#authorByPlace = authorByPlace(realPath);
    this.#cache = new SkeletonCache(options.dataDir);
    const { checksum, ...scanned } = this.#cache.load(realPath);
    this.#scanned = scanned;
    this.#stored = { checksum, count: scanned.builder.count, epoch: this.epoch };
  }

  /** How many of its entries the cached skeleton with this checksum is known to hold. */
  storedIn(checksum: number): number {
    return checksum === this.#stored.checksum && this.epoch === this.#stored.epoch ? this.#stored.count : 0;
  }

  /** Stays the same while the file only grows, so positions from one epoch mean the same entries throughout it. */
  get epoch(): string {
    const { relinks } = this.#scanned.builder;
    if (relinks !== this.#epoch.relinks) this.#epoch = { id: randomUUID(), relinks };
    return this.#epoch.id;
  }

  get sessionId(): string {
    return this.cursor.header?.id ?? '';
  }

  readonly positionOf = (id: string): number => this.#scanned.builder.find(id);

  /** Goes on in the epoch of an earlier reading of this file, if positions still mean the same. */
  resumeEpoch(id: string, mark: FileMark): void {
    const { relinks } = this.#scanned.builder;
    const change = withFile(this.path, (fd) => changeSince(mark, fd));
    if (change === 'replaced' || (change === 'grown' && relinks > 0)) return;
    if (this.#stored.epoch === this.epoch) this.#stored.epoch = id;
    this.#epoch = { id, relinks };
  }

  get cursor(): Cursor {
    return this.#scanned.cursor;
  }

  /** Whether it is read as the default agent's although its lines or its place show some other program. */
  get hasUnknownAuthor(): boolean {
    return this.#author === 'unknown';
  }

  get #author(): Author | undefined {
    return this.#options.agent ?? strongerAuthor(this.cursor.author, this.#authorByPlace);
  }

  /** Catches up with the file, off this thread if that is long. */
  async refresh(): Promise<void> {
    while (this.#refreshing) await this.#refreshing;
    const unread = withFile(this.path, (fd) => {
      const needed = scanNeeded(this.cursor, fd);
      return needed === 'none' ? 0 : fstatSync(fd).size - (needed === 'restart' ? 0 : this.cursor.offset);
    });
    if (unread > INLINE_BYTES)
      return (this.#refreshing = this.#scanAtLength().finally(() => (this.#refreshing = undefined)));
    this.catchUp();
    if (unread > WORTH_CACHING_BYTES) this.#saveSoon();
  }

  /** Catches up at once. The append path uses it, so that nothing runs between its last look and its write. */
  catchUp(): void {
    this.#adopt(catchUp(this.path, this.#scanned));
  }

  /** Lends the session as of the last refresh. It can be read only until `work` returns. */
  use<Result>(work: (session: Session) => Result): Result {
    const { builder, cursor } = this.#scanned;
    const { skeleton } = builder;
    const header = cursor.header as Header;
    const agent = agentFor(this.#author);
    return withFile(this.path, (fd) => {
      const read = (position: number): Entry => {
        if (!(position >= 0 && position < skeleton.count)) this.#refuseReplaced();
        const cached = this.#bodies.get(position);
        if (cached) return cached;
        const length = skeleton.length[position];
        const value = parseLine(readBytes(fd, skeleton.offset[position], length));
        const entry = isRecord(value) ? migrate(value as unknown as Entry, versionOf(header), position) : undefined;
        if (entry?.id !== skeleton.ids.of(position)) {
          this.#cache.forget(this.path);
          cursor.mark = undefined;
          this.#refuseReplaced();
        }
        if (length > LIMITS.nesting * 2) assertShallow(entry, skeleton.line[position]);
        const imageChars = inlineImages(entry, this.path, agent);
        this.#bodies.set(position, entry, { size: length + imageChars + 200 });
        return entry;
      };
      const text = (offset: number, length: number): string => readBytes(fd, offset, length).toString();
      return work({ header, agent, skeleton, find: (id) => builder.find(id), read, text });
    });
  }

  async #scanAtLength(): Promise<void> {
    if (this.#options.interactive) {
      const job: ScanJob = { path: this.path, dataDir: this.#options.dataDir };
      return this.#adopt(unpackScan(await runInWorker<PackedScan>('scan-worker', job)));
    }
    this.#adopt(await catchUpInParallel(this.path, this.#scanned));
    this.#saveSoon();
  }

  /** The cache serves the next opening, so this one does not wait for it. */
  #saveSoon(): void {
    setImmediate(() => this.#cache.save(this.path, this.#scanned));
  }

  #refuseReplaced(): never {
    refuse('{path} was rewritten while it was being read. Try again.', { path: this.path }, 'stale');
  }

  #adopt(scanned: Scanned): void {
    if (scanned.builder !== this.#scanned.builder) {
      this.#epoch = { id: randomUUID(), relinks: 0 };
      this.#bodies.clear();
    }
    this.#scanned = scanned;
  }
}
