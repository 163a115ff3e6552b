import * as v from 'valibot';
import { Settings } from '../../core/contract/app.ts';
import type { Store } from './store.ts';

export function settingsOf(store: Store): Settings {
  return v.parse(Settings, store.get('settings') ?? {});
}
