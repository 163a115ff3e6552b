import { allowsProject, SEARCH_LIMITS, type SearchQuery } from '../../core/library/query.ts';
import { unpackCharges } from '../../core/library/charges.ts';
import type { Day } from '../../core/library/days.ts';
import type { Summary } from '../../core/library/row.ts';
import { spendingOf, type Account, type Spend } from '../../core/library/spending.ts';
import { phrase, type Phrase } from '../../core/phrase.ts';
import { handleOf } from '../sessions/handles.ts';
import { SkeletonCache } from '../sessions/skeleton-cache.ts';
import { discover, identityOf, lookAt, realFolders, type Found } from './discover.ts';
import { IndexFile } from './index-file.ts';
import { rootsOf, type Scope } from './roots.ts';
import type { Listing, Reading, Resume } from './read-listing.ts';

const SCHEMA = `
  CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, listing TEXT NOT NULL) STRICT;
  CREATE TABLE resumes (file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE, json TEXT) STRICT;
  CREATE TABLE charges (
    file INTEGER REFERENCES files ON DELETE CASCADE,
    first INTEGER,
    numbers BLOB NOT NULL,
    PRIMARY KEY (file, first)
  ) STRICT`;

export interface CatalogObserver {
  /** A folder is about to be read. */
  entering?(folder: string): void;
  /** Files entered the library or changed. `progress` is from 0 to 1. */
  listed?(listings: Listing[], progress: number): void;
  left?(path: string, movedTo?: string): void;
}

export interface SearchScope {
  limit: number;
  /** The most hits that one session may take of `limit`. */
  perSession?: number;
  summaryOf?: (path: string) => Summary | undefined;
  allows: (path: string) => boolean;
  /** All that `allows` takes, if that may be a small part of the index. The rest is then passed over unranked. */
  among?: string[];
}

export type Listed = Listing & { summary: Summary };

/** The list of sessions, kept in step with the disk. It remembers files outside its scope too, while they exist. */
export class Catalog {
  /** The files in scope. */
  files = new Map<string, Found>();
  roots: string[] = [];
  /** The folders in scope that could not be read. */
  barred: string[] = [];
  readonly #index: IndexFile;
  readonly #skeletons: SkeletonCache;
  readonly #observer: CatalogObserver;
  #stored?: Map<string, Listing>;

  constructor(dataDir: string, observer: CatalogObserver = {}) {
    this.#index = new IndexFile(dataDir, 'list.db', SCHEMA);
    this.#skeletons = new SkeletonCache(dataDir);
    this.#observer = observer;
  }

  get listings(): Listing[] {
    return [...this.files.keys()].flatMap((path) => this.#stored?.get(path) ?? []);
  }

  /** Newest first. */
  get sessions(): Listed[] {
    const sessions = this.listings.filter((listing): listing is Listed => listing.summary !== undefined);
    return sessions.sort((a, b) => b.summary.modified - a.summary.modified);
  }

  /** The folders and files that could not be listed. */
  get skipped(): { path: string; reason: Phrase }[] {
    const reason = phrase('Coppice is not allowed to read this folder, so its sessions are not listed.');
    const files = this.listings.flatMap(({ path, problem }) => (problem ? { path, reason: problem } : []));
    return [...this.barred.map((path) => ({ path, reason })), ...files];
  }

  summaryOf(path: string): Summary | undefined {
    return this.files.has(path) ? this.#stored?.get(path)?.summary : undefined;
  }

  /** The sessions of the library that are in a project that the query allows. */
  scopeFor(query: SearchQuery): SearchScope {
    const allows = (path: string): boolean => {
      const summary = this.summaryOf(path);
      return summary !== undefined && (allowsProject(query, summary.cwd) || allowsProject(query, summary.project));
    };
    const isNarrow = query.projects.length > 0 || this.files.size < (this.#stored?.size ?? 0) / 2;
    return {
      limit: SEARCH_LIMITS.library,
      allows,
      summaryOf: (path) => this.summaryOf(path),
      among: isNarrow ? [...this.files.keys()].filter(allows) : undefined,
    };
  }

  /** Every path in the index, without a look at the disk. */
  indexedPaths(): string[] {
    return this.#index.sql<string>('SELECT path FROM files').pluck().all();
  }

  /** The sessions that the index has in the scope's folders, without a look at their files. */
  remembered(scope: Scope): Listed[] {
    const sessions = [...this.#load().values()].filter((listing): listing is Listed => listing.summary !== undefined);
    const folders = realFolders(
      rootsOf(
        scope,
        sessions.map(({ summary }) => summary.cwd),
      ),
    );
    return sessions.filter(({ path }) => folders.some((folder) => path.startsWith(folder)));
  }

  /** Walks the scope and reads what changed. */
  sweep(scope: Scope): Promise<void> {
    return this.#mending(async () => {
      const roots = (): string[] =>
        rootsOf(scope, scope.discover ? [...this.#load().values()].map(({ summary }) => summary?.cwd ?? '') : []);
      for (let next = roots(); next.length > 0; next = next.some((root) => !this.roots.includes(root)) ? next : []) {
        this.roots = next;
        this.barred = [];
        const barred = (folder: string): number => this.barred.push(folder);
        await this.#adopt(discover(next, { enter: this.#observer.entering, barred }));
        next = roots();
      }
      this.#skeletons.prune();
    });
  }

  /** Reads what changed in files that are already in scope. */
  refresh(files: Found[]): Promise<void> {
    for (const found of files) this.files.set(found.path, found);
    return this.#mending(() => this.#read(files));
  }

  /** Drops what is remembered of files that are outside the scope. */
  forgetOthers(): Promise<void> {
    return this.#mending(() => this.#forget([...this.#load().keys()].filter((path) => !this.files.has(path))));
  }

  spending(dayOf: (time: number) => Day): Promise<Spend[]> {
    return this.#mending(() => spendingOf(this.#accounts(), dayOf));
  }

  close(): void {
    this.#index.close();
  }

  /** Oldest first. */
  *#accounts(): Generator<Account> {
    const read = this.#index
      .sql<Buffer>('SELECT numbers FROM charges JOIN files ON id = file WHERE path = ? ORDER BY first')
      .pluck();
    for (const { path, summary } of this.sessions.sort((a, b) => a.summary.created - b.summary.created)) {
      yield { handle: handleOf(path), charges: unpackCharges(Buffer.concat(read.all(path)), summary) };
    }
  }

  #mending<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.#index.mending(work, () => (this.#stored = undefined));
  }

  #load(): Map<string, Listing> {
    return (this.#stored ??= new Map(
      this.#index
        .sql<[string, string]>('SELECT path, listing FROM files')
        .raw()
        .all()
        .map(([path, json]) => [path, Object.assign(JSON.parse(json) as Listing, { path })]),
    ));
  }

  async #adopt(files: Map<string, Found>): Promise<void> {
    const stored = this.#load();
    const earlier = this.files;
    this.files = files;

    const vanished = [...stored.values()].filter(({ path }) => !files.has(path) && !lookAt(path));
    const byIdentity = new Map(vanished.map((listing) => [identityOf(listing.stamp), listing]));
    const moves = new Map<string, string>();
    for (const { path, stamp } of vanished.length > 0 ? files.values() : []) {
      const moved = byIdentity.get(identityOf(stamp));
      if (!moved || stored.has(path) || moves.has(moved.path)) continue;
      this.#index.write(() =>
        this.#index.sql('UPDATE OR IGNORE files SET path = ? WHERE path = ?').run(path, moved.path),
      );
      stored.set(path, { ...moved, path });
      moves.set(moved.path, path);
    }
    this.#forget(vanished.map(({ path }) => path));

    for (const path of earlier.keys()) if (!files.has(path)) this.#observer.left?.(path, moves.get(path));
    this.#observer.listed?.(
      this.listings.filter(({ path }) => !earlier.has(path)),
      0,
    );
    await this.#read([...files.values()]);
  }

  async #read(files: Found[]): Promise<void> {
    const stored = this.#load();
    const resumeOf = (path: string): Resume | undefined => {
      const json = this.#index
        .sql<string>('SELECT json FROM resumes JOIN files ON id = file WHERE path = ?')
        .pluck()
        .get(path);
      return json ? (JSON.parse(json) as Resume) : undefined;
    };
    const jobs = files
      .filter(({ path, stamp }) => stored.get(path)?.stamp !== stamp)
      .sort((a, b) => b.modified - a.modified)
      .map((found) => ({ ...found, resume: stored.has(found.path) ? resumeOf(found.path) : undefined }));
    if (jobs.length === 0) return;

    const { readListings } = await import('./read-listings.ts');
    let done = 0;
    let replaced = false;
    await readListings(jobs, (readings) => {
      replaced ||= readings.some(({ path, from }) => from === 0 && stored.has(path));
      const listings = this.#index.write(() => readings.map((reading) => this.#save(reading)));
      for (const listing of listings) stored.set(listing.path, listing);
      this.#observer.listed?.(listings, (done += readings.length) / jobs.length);
    });
    if (replaced) this.#index.scrub();
  }

  #save({ resume, charges, from, ...listing }: Reading): Listing {
    const { path, ...kept } = listing;
    const file = this.#index
      .sql('INSERT INTO files VALUES (NULL, ?, ?) ON CONFLICT DO UPDATE SET listing = excluded.listing RETURNING id')
      .pluck()
      .get(path, JSON.stringify(kept));
    const run = (sql: string, ...values: unknown[]): unknown => this.#index.sql(sql).run(file, ...values);
    run('INSERT OR REPLACE INTO resumes VALUES (?, ?)', resume ?? null);
    run('DELETE FROM charges WHERE file = ? AND first >= ?', from);
    if (charges.length > 0) run('INSERT INTO charges VALUES (?, ?, ?)', from, Buffer.from(charges.buffer));
    return listing;
  }

  #forget(paths: string[]): void {
    if (paths.length === 0) return;
    this.#index.write(() => paths.forEach((path) => this.#index.sql('DELETE FROM files WHERE path = ?').run(path)));
    for (const path of paths) {
      this.#stored?.delete(path);
      this.#skeletons.forget(path);
    }
    this.#index.scrub();
  }
}
