import { storedMessages } from '../../core/session/stored-messages.ts';
import type { View } from '../../core/contract/define.ts';
import { Refusal } from '../../core/phrase.ts';
import type { Entry } from '../../core/session/entry.ts';
import { fullTextOf, textOf } from '../../core/session/message.ts';
import { backend } from '../state/backend.ts';
import { copy } from './reading.svelte.ts';

export async function readWhole(view: View, entry: number): Promise<Entry> {
  const [{ json = '', failure }] = await backend.bodies({ view, entries: [entry], whole: true });
  if (failure) throw new Refusal(failure);
  return JSON.parse(json) as Entry;
}

/** Copies what an entry says, or its JSON if it says nothing. */
export async function copyEntry(view: View, entry: number): Promise<void> {
  const value = await readWhole(view, entry);
  const message = storedMessages(value).at(-1);
  await copy((message && (textOf(message) || fullTextOf(message))) || JSON.stringify(value));
}
