import type { Settings } from '../../core/contract/app.ts';
import { backend, startup } from './backend.ts';

export const settings: Settings = $state({ theme: 'system', language: 'system', terminal: '', piPath: '' });

export function saveSettings(changes: Partial<Settings>): Promise<void> {
  Object.assign(settings, changes);
  return backend.saveSettings({ settings: $state.snapshot(settings) });
}

/** A piece of the window's state that outlasts a restart. Assign a new `value` to change it. */
export class Remembered<Value> {
  readonly #key: string;
  readonly #initial: Value;
  #changed: Value | undefined = $state.raw();

  constructor(key: string, initial: Value) {
    this.#key = key;
    this.#initial = initial;
  }

  get value(): Value {
    return this.#changed ?? (startup.memory[this.#key] as Value | undefined) ?? this.#initial;
  }

  set value(value: Value) {
    this.#changed = startup.memory[this.#key] = value;
    void backend.remember({ key: this.#key, json: JSON.stringify(value) });
  }
}
