import { SvelteMap } from 'svelte/reactivity';

const unsent = new SvelteMap<string, string>();

/** What is typed in a dialog's field. It outlasts the dialog, however that is closed, until it has been written. */
export class TypedText {
  readonly #key: () => string;
  readonly #initial: string;

  /** `key` names the field and what it is about. */
  constructor(key: () => string, initial = '') {
    this.#key = key;
    this.#initial = initial;
  }

  get value(): string {
    return unsent.get(this.#key()) ?? this.#initial;
  }

  set value(text: string) {
    unsent.set(this.#key(), text);
  }

  get isChanged(): boolean {
    return this.value !== this.#initial;
  }

  forget(): void {
    unsent.delete(this.#key());
  }
}
