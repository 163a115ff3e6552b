import { LRUCache } from 'lru-cache';
import type { View } from '../../core/contract/define.ts';
import type { Preview } from '../../core/graph/preview.ts';
import { reasonOf } from '../../core/phrase.ts';
import { backend } from '../state/backend.ts';

const BATCH = 200;

/** The lines of the rows on screen. Reading one that is not here asks for it, and one request runs at a time. */
export class Previews {
  readonly #view: View;
  readonly #query: string;
  readonly #known = new LRUCache<number, Preview>({ max: 5000 });
  #wanted: number[] = [];
  #asking = false;
  #arrivals = $state(0);

  constructor(view: View, query: string) {
    this.#view = view;
    this.#query = query;
  }

  of(entry: number): Preview | undefined {
    const known = this.#known.get(entry);
    if (known) return known;
    void this.#arrivals;
    this.#wanted.push(entry);
    if (!this.#asking) queueMicrotask(() => void this.#ask());
    this.#asking = true;
    return undefined;
  }

  async #ask(): Promise<void> {
    const entries = this.#wanted.slice(-BATCH);
    const previews = await backend
      .treePreviews({ view: this.#view, entries, query: this.#query })
      .catch((error: unknown) => entries.map(() => ({ text: '', failure: reasonOf(error) })));
    entries.forEach((entry, at) => this.#known.set(entry, previews[at]));
    // Only the rows that are still on screen ask again.
    this.#wanted = [];
    this.#asking = false;
    this.#arrivals++;
  }
}
