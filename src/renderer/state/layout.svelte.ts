import { Remembered } from './preferences.svelte.ts';

/** A pane that can be collapsed. Its size is in percent, and is kept while it is collapsed. */
class Side {
  readonly #kept: Remembered<{ size: number; shown: boolean }>;

  /** Its room is given to a view that needs it, until that view goes or the user asks for the pane. */
  isLent = $state(false);

  constructor(name: string, size: number) {
    this.#kept = new Remembered(`pane.${name}`, { size, shown: true });
  }

  get size(): number {
    return this.#kept.value.size;
  }

  get shown(): boolean {
    return this.#kept.value.shown && !this.isLent;
  }

  show(shown: boolean): void {
    this.isLent = false;
    this.#keep(this.size, shown);
  }

  resized(size: number): void {
    if (size > 0) this.isLent = false;
    if (!this.isLent) this.#keep(Math.round(size) || this.size, size > 0);
  }

  #keep(size: number, shown: boolean): void {
    if (size !== this.size || shown !== this.#kept.value.shown) this.#kept.value = { size, shown };
  }
}

const sides = { library: new Side('library', 20), tree: new Side('tree', 32) };
export type SideName = keyof typeof sides;

export function sideOf(name: SideName): Side {
  return sides[name];
}
