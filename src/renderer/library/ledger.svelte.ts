import { untrack } from 'svelte';
import type { Spend } from '../../core/library/spending.ts';
import { backend } from '../state/backend.ts';
import { library } from './library.svelte.ts';

/** What every session spent, by the days of this page's time zone. It is kept current only while it is needed. */
class Ledger {
  spending: Spend[] = $state.raw([]);
  error: unknown = $state.raw();
  isLoaded = $state(false);
  #addedUp: unknown;
  #isBusy = false;
  #isWanted = false;

  /** Call it in an effect. */
  follow(): void {
    void library.rows;
    this.#isWanted = true;
    untrack(() => void this.#addUp());
  }

  async #addUp(): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.#isWanted && this.#addedUp !== library.rows) {
      [this.#isWanted, this.#addedUp] = [false, library.rows];
      try {
        const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
        this.spending = JSON.parse(await backend.spending({ timeZone })) as Spend[];
        this.error = undefined;
      } catch (error) {
        this.error = error;
      }
      this.isLoaded = true;
      // Adding up costs by the library, so a larger one is added up less often.
      await new Promise((resolve) => setTimeout(resolve, 200 + library.rows.length));
    }
    this.#isBusy = false;
  }
}

export const ledger = new Ledger();
