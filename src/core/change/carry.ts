import type { Context, ContextItem } from '../context/context.ts';
import { isEditable } from '../context/overrides.ts';
import { storedMessages } from '../context/stored-messages.ts';
import type { Block, CommitData } from '../midcompact/records.ts';
import { carriedText } from '../midcompact/summary.ts';
import { refuse } from '../phrase.ts';
import { CUSTOM, type EntryBody, type Replacement } from '../session/entry.ts';
import { callsOf } from '../session/message.ts';
import { Flag, noteOf } from '../session/skeleton.ts';
import { canCarry } from './ranges.ts';

export type Contents = Map<number, Replacement>;

/** Has one of `items` carry the block's summary, and omits the others. Shell commands cannot be edited, and stay. */
export function carry(block: Block, items: ContextItem[], contents: Contents): void {
  const able = items.filter(canCarry);
  // A message without calls can take the summary in the batch's first line; one with calls must lose its results first.
  const carrier =
    able.find(({ message }) => message.role === 'user') ??
    able.find(({ message }) => callsOf(message).length === 0) ??
    able[0] ??
    refuse('Nothing that is left of block {id} can carry its summary. Restore it instead.', { id: block.id });
  for (const { entry, message } of items) if (isEditable(message)) contents.set(entry, null);
  contents.set(carrier.entry, { content: [{ type: 'text', text: carriedText(block) }] });
}

/**
 * Gives entries back what they held before they were hidden. That is their stored content, unless another program
 * had replaced it, perhaps to take out a secret.
 */
export function uncover({ session, window, overrides }: Context, entries: Iterable<number>, contents: Contents): void {
  const { skeleton } = session;
  const foreignEdits = new Map<string, number>();
  for (const at of window.entries) {
    const note = noteOf(skeleton, at, 'edit');
    const isEarlier = note && !note.omits && overrides.get(note.targetId)?.by !== at;
    if (isEarlier && !(skeleton.flags[at] & Flag.ours)) foreignEdits.set(note.targetId, at);
  }
  for (const entry of entries) {
    const id = skeleton.ids[entry];
    if (!overrides.has(id)) continue;
    const source = session.read(foreignEdits.get(id) ?? entry);
    const [message] = storedMessages(source);
    if (source.type === 'context_edit') contents.set(entry, source.replacement);
    else if (message && isEditable(message)) contents.set(entry, { content: message.content });
  }
}

export function stateRecord({ state }: Context, blocks: Block[], now: string, lastCommit?: CommitData): EntryBody {
  return {
    type: 'custom',
    customType: CUSTOM.state,
    data: { ...state, version: 1, createdAt: now, blocks, lastCommit },
  };
}
