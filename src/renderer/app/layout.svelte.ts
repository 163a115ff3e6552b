import { Remembered } from './preferences.svelte.ts';

/** A pane that can be collapsed. Its size is in percent, and is kept while it is collapsed. */
class Side {
  readonly #kept: Remembered<{ size: number; shown: boolean }>;

  constructor(name: string, size: number) {
    this.#kept = new Remembered(`pane.${name}`, { size, shown: true });
  }

  get size(): number {
    return this.#kept.value.size;
  }

  get shown(): boolean {
    return this.#kept.value.shown;
  }

  show(shown: boolean): void {
    this.#keep(this.size, shown);
  }

  resized(size: number): void {
    this.#keep(Math.round(size) || this.size, size > 0);
  }

  #keep(size: number, shown: boolean): void {
    if (size !== this.size || shown !== this.shown) this.#kept.value = { size, shown };
  }
}

const sides = { library: new Side('library', 20), tree: new Side('tree', 32), map: new Side('map', 19) };
export type SideName = keyof typeof sides;

export function sideOf(name: SideName): Side {
  return sides[name];
}
