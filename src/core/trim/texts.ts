import type { Message } from '../session/entry.ts';
import { blocksOf } from '../session/message.ts';
import { isPlainThinking } from '../session/providers.ts';
import { effectOf } from '../tools/effects.ts';
import { cutsBetween, markerIn, type Setting } from './cuts.ts';

/** Where a text is in a message, as the context has that message now. */
export interface TextAddress {
  block: number;
  /** For a call, the keys that lead to one string in its arguments. */
  argument?: (string | number)[];
}

export interface AddressedText extends TextAddress {
  text: string;
  setting: Setting;
}

function* stringsUnder(value: unknown, keys: (string | number)[]): Generator<[(string | number)[], string]> {
  if (typeof value === 'string') yield [keys, value];
  else if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value)) {
      yield* stringsUnder(inner, [...keys, Array.isArray(value) ? Number(key) : key]);
    }
  }
}

/** Every text of a message that a trim can name. */
export function textsOf(message: Message): AddressedText[] {
  return blocksOf(message).flatMap((part, block): AddressedText[] => {
    if (part.type === 'text') return [{ block, text: part.text, setting: 'message' }];
    if (part.type === 'thinking' && isPlainThinking(part)) return [{ block, text: part.thinking, setting: 'message' }];
    if (part.type !== 'toolCall') return [];
    const setting = effectOf(part) === 'changes' ? 'file' : 'call';
    return [...stringsUnder(part.arguments, [])].map(([argument, text]) => ({ block, argument, text, setting }));
  });
}

export function keyOf({ block, argument = [] }: TextAddress): string {
  return JSON.stringify([block, ...argument.map(String)]);
}

/** `message` with other texts at some addresses. Ids, signatures and the shape of arguments stay as they are. */
export function withTexts(message: Message, texts: (TextAddress & { text: string })[]): Message {
  const { content } = message as { content: unknown };
  if (typeof content === 'string') return { ...message, content: texts[0]?.text ?? content } as Message;
  const blocks = structuredClone(content) as Record<string, unknown>[];
  for (const { block, argument, text } of texts) {
    const keys = argument ? ['arguments', ...argument] : [blocks[block].type as string];
    const holder = keys.slice(0, -1).reduce((outer, key) => outer[key] as Record<string, unknown>, blocks[block]);
    holder[keys[keys.length - 1]] = text;
  }
  return { ...message, content: blocks } as unknown as Message;
}

/** Whether a block is `original`, or what trims left of it. */
export function isTrimOf(original: unknown, block: unknown): boolean {
  const [before, after] = [original, block].map((value) => [...stringsUnder(value, [])]);
  return (
    before.length === after.length &&
    before.every(([keys, text], at) => {
      const [otherKeys, other] = after[at];
      return String(keys) === String(otherKeys) && (text === other || cutsBetween(text, other) !== undefined);
    })
  );
}

/** Whether an edited message holds a marker. */
export function isTrimmed(message: Message): boolean {
  return textsOf(message).some(({ text }) => text.includes('[… ') && text.split('\n').some(markerIn));
}
