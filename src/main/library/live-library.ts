import { existsSync } from 'node:fs';
import type { LibraryChanges } from '../../core/contract/library.ts';
import { reasonOf } from '../../core/phrase.ts';
import { Catalog } from './catalog.ts';
import { lookAt } from './discover.ts';
import { Feed, type Granting } from './feed.ts';
import { FolderWatch } from './folder-watch.ts';
import type { Scope } from './roots.ts';

const SETTLE_MS = 40;
/** Sweeps catch what watches cannot: a root that appears, a network disk. They take a hundredth of the time at most. */
const SWEEP = { leastMs: 3000, mostMs: 60_000, rest: 100 };
const SKIPPED_SHOWN = 50;

/** The library of a running app: it follows the disk and answers the window. It lives in a worker. */
export class LiveLibrary {
  readonly #feed = new Feed();
  readonly #catalog: Catalog;
  readonly #watch = new FolderWatch((path, isRename) => this.#notice(path, isRename));
  readonly #touched = new Set<string>();
  #scope?: Scope;
  #needsSweep = false;
  #work: Promise<void> = Promise.resolve();
  #settling?: NodeJS.Timeout;
  #nextSweep?: NodeJS.Timeout;

  constructor(dataDir: string) {
    this.#catalog = new Catalog(dataDir, {
      entering: (folder) => this.#watch.add(folder),
      left: (path, movedTo) => this.#feed.remove(path, movedTo),
      listed: (listings, progress) => {
        for (const listing of listings) this.#feed.put(listing);
        if (progress > 0 && progress < 1) this.#feed.report({ phase: 'listing', progress });
      },
    });
  }

  /** With `forget`, the index drops whatever lies outside the new scope. */
  setScope(scope: Scope, forget: boolean): void {
    this.#enqueue(async () => {
      this.#scope = scope;
      this.#feed.report({ phase: 'listing', progress: 0, sample: scope.sample });
      await this.#sweep(scope);
      if (forget) await this.#catalog.forgetOthers();
    });
  }

  changes(since: number): Promise<Granting<LibraryChanges>> {
    return this.#feed.since(since);
  }

  async spending(): Promise<string> {
    return JSON.stringify(await this.#catalog.spending());
  }

  #notice(path: string, isRename: boolean): void {
    if (!isRename && this.#catalog.files.has(path)) this.#touched.add(path);
    else if (isRename || path.endsWith('.jsonl')) this.#needsSweep = true;
    else return;
    this.#schedule();
  }

  /** The timer is cleared before the files are read, so the last change of a burst always starts another round. */
  #schedule(): void {
    this.#settling ??= setTimeout(() => this.#enqueue(() => this.#catchUp()), SETTLE_MS);
  }

  #enqueue(step: () => Promise<void>): void {
    this.#work = this.#work.then(step).then(
      () => this.#feed.report({ phase: 'current', progress: 1, failure: undefined }),
      (error: unknown) => this.#feed.report({ phase: 'current', progress: 1, failure: reasonOf(error) }),
    );
  }

  async #catchUp(): Promise<void> {
    const touched = [...this.#touched].filter((path) => this.#catalog.files.has(path));
    const found = touched.flatMap((path) => lookAt(path) ?? []);
    const needsSweep = this.#needsSweep || found.length < touched.length;
    this.#touched.clear();
    [this.#settling, this.#needsSweep] = [undefined, false];
    await (needsSweep ? this.#sweep(this.#scope as Scope) : this.#catalog.refresh(found));
  }

  async #sweep(scope: Scope): Promise<void> {
    const started = performance.now();
    try {
      await this.#catalog.sweep(scope);
    } finally {
      const rest = Math.min(Math.max((performance.now() - started) * SWEEP.rest, SWEEP.leastMs), SWEEP.mostMs);
      clearTimeout(this.#nextSweep);
      this.#nextSweep = setTimeout(() => this.#notice('', true), rest);
    }
    this.#watch.prune();
    const { roots, listings } = this.#catalog;
    this.#feed.report({
      roots: roots.map((path) => ({ path, added: scope.added.includes(path), exists: existsSync(path) })),
      skipped: listings
        .flatMap(({ path, problem }) => (problem ? { path, reason: problem } : []))
        .slice(0, SKIPPED_SHOWN),
    });
  }
}
