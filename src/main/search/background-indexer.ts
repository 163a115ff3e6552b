import type { Remote } from '../../core/contract/rpc.ts';
import { startWorker } from '../system/workers.ts';
import type { Found } from '../library/discover.ts';
import type { Indexer } from './indexer.ts';

export interface IndexingObserver {
  /** Every file of the library. */
  files(): Found[];
  progressed(progress: number): void;
  /** What a search finds may have changed. */
  updated(): void;
  rested(failure?: unknown): void;
}

/** Files that grew are read whole a little later, which takes a fiftieth of the time at most. */
const VERIFY = { leastMs: 1000, rest: 50 };

/** Runs the indexer in a worker, one update at a time, and gathers what changes meanwhile into the next. */
export class BackgroundIndexer {
  readonly #dataDir: string;
  readonly #observer: IndexingObserver;
  readonly #changed = new Map<string, Found>();
  #indexer?: Remote<Indexer>;
  #others: 'keep' | 'existing' | 'drop' = 'keep';
  #running = false;
  #verifying?: Promise<void>;
  #verifyMs = 0;
  #isVerifyDue = false;

  constructor(dataDir: string, observer: IndexingObserver) {
    this.#dataDir = dataDir;
    this.#observer = observer;
  }

  changed(found: Found): void {
    this.#changed.set(found.path, found);
  }

  /** Makes the next update compare the whole library with the index. */
  recheck(others: 'existing' | 'drop' = 'existing'): void {
    if (this.#others !== 'drop') this.#others = others;
  }

  async run(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    let failure: unknown;
    try {
      await this.#verifying;
      while (this.#changed.size > 0 || this.#others !== 'keep') {
        const others = this.#others;
        const files = others === 'keep' ? [...this.#changed.values()] : this.#observer.files();
        this.#changed.clear();
        this.#others = 'keep';
        this.#indexer ??= this.#start();
        if (await this.#indexer.update(files, others)) this.recheck();
        this.#observer.updated();
        this.#verifySoon();
      }
    } catch (error) {
      failure = error;
      this.recheck();
    }
    this.#running = false;
    this.#observer.rested(failure);
  }

  #verifySoon(): void {
    if (this.#isVerifyDue) return;
    this.#isVerifyDue = true;
    const verify = async (): Promise<void> => {
      const started = performance.now();
      const hasChanged = await this.#indexer?.verify();
      if (hasChanged) this.#observer.updated();
      else this.#verifyMs = performance.now() - started;
    };
    const failed = (error: unknown): void => this.#observer.rested(error);
    const start = (): void => {
      this.#isVerifyDue = false;
      if (this.#running) this.#verifySoon();
      else this.#verifying = verify().catch(failed);
    };
    setTimeout(start, Math.max(VERIFY.leastMs, this.#verifyMs * VERIFY.rest));
  }

  #start(): Remote<Indexer> {
    const progressed = (share: number): void => {
      if (this.#running) this.#observer.progressed(share);
    };
    const onExit = (): void => (this.#indexer = undefined);
    return startWorker<Indexer>('index-worker', { workerData: this.#dataDir, served: { progressed }, onExit }).remote;
  }
}
