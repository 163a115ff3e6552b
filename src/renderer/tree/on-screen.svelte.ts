import { LRUCache } from 'lru-cache';
import type { View } from '../../core/contract/define.ts';
import type { Preview } from '../../core/graph/preview.ts';
import { reasonOf, type Phrase } from '../../core/phrase.ts';
import type { Tale } from '../../core/story/tale.ts';
import { backend } from '../state/backend.ts';

const BATCH = 200;

/** The words of the rows on screen. Reading some that are not here asks for them, and one request runs at a time. */
class OnScreen<Wish, Words extends object> {
  readonly #fetch: (wishes: Wish[]) => Promise<Words[]>;
  readonly #known = new LRUCache<string, Words>({ max: 5000 });
  #wanted = new Map<string, Wish>();
  #asking = false;
  #arrivals = $state(0);

  constructor(fetch: (wishes: Wish[]) => Promise<Words[]>) {
    this.#fetch = fetch;
  }

  of(wish: Wish): Words | undefined {
    const key = JSON.stringify(wish);
    const known = this.#known.get(key);
    if (known) return known;
    void this.#arrivals;
    this.#wanted.set(key, wish);
    if (this.#wanted.size === 1) queueMicrotask(() => void this.ask());
    return undefined;
  }

  /** Sends what has been wanted so far. */
  async ask(): Promise<void> {
    if (this.#asking || this.#wanted.size === 0) return;
    this.#asking = true;
    const wanted = [...this.#wanted].slice(-BATCH);
    const answers = await this.#fetch(wanted.map(([, wish]) => wish));
    wanted.forEach(([key], at) => this.#known.set(key, answers[at]));
    // Only the rows that are still on screen ask again.
    this.#wanted = new Map();
    this.#asking = false;
    this.#arrivals++;
  }
}

export type Previews = OnScreen<number, Preview>;
export type Told = Partial<Tale> & { failure?: Phrase };
export type Tales = OnScreen<{ first: number; last: number }, Told>;

export function previewsOf(view: View, query = ''): Previews {
  return new OnScreen((entries: number[]) =>
    backend
      .treePreviews({ view, entries, query })
      .catch((error: unknown) => entries.map(() => ({ text: '', failure: reasonOf(error) }))),
  );
}

export function talesOf(view: View, withDeeds: boolean): Tales {
  return new OnScreen((stretches): Promise<Told[]> =>
    backend
      .tales({ view, stretches, withDeeds })
      .catch((error: unknown) => stretches.map(() => ({ failure: reasonOf(error) }))),
  );
}
