import type { ModelChoice, Models } from '../../core/contract/planner.ts';
import { backend } from '../state/backend.ts';
import { Remembered } from '../state/preferences.svelte.ts';

/** The models of the user's Pi, and the one that gets the transcript. */
class PlannerModels {
  listed: Models | undefined = $state.raw();
  failure: unknown = $state.raw();
  readonly chosen = new Remembered<ModelChoice>('planner', { model: '', extensions: false });
  #asks = 0;

  /** Missing until a model can be named on screen. */
  get choice(): ModelChoice | undefined {
    const { listed } = this;
    const { model, extensions } = this.chosen.value;
    return listed && { model: listed.available.includes(model) ? model : listed.usual, extensions };
  }

  async load(): Promise<void> {
    const ask = ++this.#asks;
    this.failure = undefined;
    try {
      const listed = await backend.plannerModels({ extensions: this.chosen.value.extensions });
      // Pi's default may have changed, and must not replace a model that the user has just read.
      const shown = this.listed?.usual ?? '';
      if (ask === this.#asks) this.listed = listed.available.includes(shown) ? { ...listed, usual: shown } : listed;
    } catch (error) {
      if (ask === this.#asks) [this.listed, this.failure] = [undefined, error];
    }
  }

  choose(changes: Partial<ModelChoice>): void {
    this.chosen.value = { ...this.chosen.value, ...changes };
    if (changes.extensions === undefined) return;
    this.listed = undefined;
    void this.load();
  }
}

export const models = new PlannerModels();
