import type { Settings } from '../../core/contract/app.ts';
import { backend, startup } from './backend.ts';

export const settings: Settings = $state(startup.settings);

export function saveSettings(changes: Partial<Settings>): Promise<void> {
  Object.assign(settings, changes);
  return backend.saveSettings({ settings: $state.snapshot(settings) });
}

/** A piece of the window's state that outlasts a restart. Assign a new `value` to change it. */
export class Remembered<Value> {
  readonly #key: string;
  #value: Value;

  constructor(key: string, initial: Value) {
    this.#key = key;
    this.#value = $state.raw((startup.memory[key] as Value | undefined) ?? initial);
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    this.#value = startup.memory[this.#key] = value;
    void backend.remember({ key: this.#key, json: JSON.stringify(value) });
  }
}
