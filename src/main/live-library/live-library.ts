import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { FileUse, Hit, KnownFile } from '../../core/contract/library.ts';
import { calendarOf } from '../../core/library/days.ts';
import { parseQuery, SEARCH_LIMITS } from '../../core/library/query.ts';
import { reasonOf, refuse } from '../../core/phrase.ts';
import { Catalog, type SearchScope } from '../library/catalog.ts';
import { lookAt } from '../library/discover.ts';
import { isLocalFolder } from '../system/paths.ts';
import { Feed, type FeedChanges } from './feed.ts';
import { FolderWatch } from './folder-watch.ts';
import type { Scope } from '../library/roots.ts';
import { BackgroundIndexer } from '../search/background-indexer.ts';
import { searchFile, STRIDE_BYTES } from '../search/search-file.ts';
import { Searcher } from '../search/searcher.ts';

const SETTLE_MS = 40;
/** Sweeps catch what watches cannot: a root that appears, a network disk. They take a hundredth of the time at most. */
const SWEEP = { leastMs: 3000, mostMs: 60_000, rest: 100 };
const SKIPPED_SHOWN = 50;

/** The library of a running app: it follows the disk and answers the window. It lives in a worker. */
export class LiveLibrary {
  readonly #feed = new Feed();
  readonly #catalog: Catalog;
  readonly #indexer: BackgroundIndexer;
  readonly #searcher: Searcher;
  readonly #watch = new FolderWatch((path, isRename) => this.#notice(path, isRename));
  readonly #touched = new Set<string>();
  #scope?: Scope;
  #needsSweep = false;
  #work: Promise<void> = Promise.resolve();
  #settling = false;
  #searching = { text: '', control: new AbortController() };
  readonly #refill = (): void => this.#enqueue(async () => this.#indexer.recheck());
  #nextSweep?: NodeJS.Timeout;

  constructor(dataDir: string) {
    this.#catalog = new Catalog(dataDir, {
      entering: (folder) => this.#watch.add(folder),
      left: (path, movedTo) => {
        this.#feed.remove(path, movedTo);
        this.#indexer.recheck();
      },
      listed: (listings, progress) => {
        for (const listing of listings) {
          const found = this.#catalog.files.get(listing.path);
          this.#feed.put(listing);
          if (found) this.#indexer.changed(found);
        }
        if (progress > 0 && progress < 1 && listings.length > 1) this.#feed.report({ phase: 'listing', progress });
      },
    });
    this.#searcher = new Searcher(dataDir);
    this.#indexer = new BackgroundIndexer(dataDir, {
      files: () => [...this.#catalog.files.values()],
      progressed: (progress) => this.#feed.report({ phase: 'indexing', progress }),
      updated: () => this.#feed.report({ indexed: this.#feed.status.indexed + 1 }),
      rested: (failure) => this.#rest(failure),
    });
  }

  /** With `forget`, the index drops whatever lies outside the new scope. */
  setScope(scope: Scope, forget: boolean): void {
    this.#enqueue(async () => {
      this.#scope = scope;
      this.#feed.report({ phase: 'listing', progress: 0, sample: scope.sample });
      await this.#sweep(scope);
      if (forget) await this.#catalog.forgetOthers();
      this.#indexer.recheck(forget ? 'drop' : 'existing');
    });
  }

  changes(since: number): Promise<FeedChanges> {
    return this.#feed.since(since);
  }

  /** With `only`, searches that file. One that is small, or that the index lacks, is read instead. */
  async search(
    text: string,
    only?: string,
    limits?: Partial<Pick<SearchScope, 'limit' | 'perSession'>>,
  ): Promise<Hit[]> {
    if (text !== this.#searching.text) {
      this.#searching.control.abort();
      this.#searching = { text, control: new AbortController() };
    }
    const { signal } = this.#searching.control;
    // Lets the keystrokes that queued up behind a slow query overtake one another.
    await setImmediate();
    if (signal.aborted) return [];

    const query = parseQuery(text);
    const refill = this.#refill;
    const scope = this.#catalog.scopeFor(query);
    if (!only) return this.#searcher.search(query, { ...scope, ...limits }, refill);
    const limit = SEARCH_LIMITS.session;
    const found = lookAt(only);
    const isIndexed =
      found && (found.size > STRIDE_BYTES || query.files.length > 0) && (await this.#searcher.holds(found, refill));
    if (!isIndexed) return searchFile(only, query, limit, signal);
    const hits = await this.#searcher.search(
      query,
      { ...scope, limit, among: [only], allows: (path) => path === only },
      refill,
    );
    return hits.sort((a, b) => a.time - b.time);
  }

  fileHistory(text: string): Promise<FileUse[]> {
    const query = parseQuery(text);
    return this.#searcher.fileHistory(query, this.#catalog.scopeFor(query), this.#refill);
  }

  filesLike(text: string): Promise<KnownFile[]> {
    return this.#searcher.filesLike(text, this.#catalog.scopeFor(parseQuery('')), this.#refill);
  }

  resultsTouching(path: string, name: string): Promise<number[]> {
    return this.#searcher.resultsTouching(path, name, this.#refill);
  }

  async spending(timeZone: string): Promise<string> {
    return JSON.stringify(await this.#catalog.spending(calendarOf(timeZone)));
  }

  /** The time of a session's latest prompt or reply, as the file is now. */
  async lastActivityOf(path: string): Promise<number> {
    this.#touched.add(path);
    this.#enqueue(() => this.#catchUp());
    await this.#work;
    return (this.#catalog.summaryOf(path) ?? refuse('That session is not in the library.', {}, 'gone')).modified;
  }

  #notice(path: string, isRename: boolean): void {
    if (this.#catalog.files.has(path)) this.#touched.add(path);
    else if (path.endsWith('.jsonl') || (isRename && !lookAt(path))) this.#needsSweep = true;
    else return;
    this.#schedule();
  }

  /** The timer is cleared before the files are read, so the last change of a burst always starts another round. */
  #schedule(): void {
    if (!this.#settling) setTimeout(() => this.#enqueue(() => this.#catchUp()), SETTLE_MS);
    this.#settling = true;
  }

  #enqueue(step: () => Promise<void>): void {
    this.#work = this.#work.then(step).then(
      () => {
        if (this.#feed.status.phase === 'listing') this.#feed.report({ phase: 'indexing', progress: 0 });
        void this.#indexer.run();
      },
      (error: unknown) => this.#feed.report({ phase: 'current', failure: reasonOf(error) }),
    );
  }

  #rest(failure: unknown): void {
    if (this.#feed.status.phase === 'listing') return;
    this.#feed.report({ phase: 'current', progress: 1, failure: failure ? reasonOf(failure) : undefined });
  }

  async #catchUp(): Promise<void> {
    const touched = [...this.#touched].filter((path) => this.#catalog.files.has(path));
    const found = touched.flatMap((path) => lookAt(path) ?? []);
    const needsSweep = this.#needsSweep || found.length < touched.length;
    this.#touched.clear();
    [this.#settling, this.#needsSweep] = [false, false];
    await (needsSweep ? this.#sweep(this.#scope as Scope) : this.#catalog.refresh(found));
  }

  async #sweep(scope: Scope): Promise<void> {
    const started = performance.now();
    try {
      await this.#catalog.sweep(scope);
    } finally {
      const rest = Math.min(Math.max((performance.now() - started) * SWEEP.rest, SWEEP.leastMs), SWEEP.mostMs);
      clearTimeout(this.#nextSweep);
      this.#nextSweep = setTimeout(() => {
        this.#needsSweep = true;
        this.#schedule();
      }, rest);
    }
    this.#watch.prune();
    const { roots, listings, skipped, barred } = this.#catalog;
    const cwds = new Set(listings.map(({ summary }) => summary?.cwd ?? ''));
    this.#feed.report({
      roots: roots.map((path) => ({ path, added: scope.added.includes(path), exists: existsSync(path) })),
      skipped: skipped.slice(0, SKIPPED_SHOWN),
      barred: barred.length,
      missing: [...cwds].filter((cwd) => isLocalFolder(cwd) && !existsSync(cwd)),
    });
  }
}
