import { addTo } from '../group.ts';
import { refuse } from '../phrase.ts';
import type { Message } from '../session/entry.ts';
import { keyPrefix, messageKey } from './message-key.ts';
import type { Block } from '../session/midcompact-records.ts';

/** A block and the messages that it replaces, `end` excluded. */
export interface Match {
  block: Block;
  start: number;
  end: number;
}

/** Comparisons allowed for each message and key. Real messages differ in their times, and take one. */
const EFFORT = 100;

/**
 * Finds each block's first exact run of keys, in context order. It fails open: a block that does not match is left
 * out, and if two matches overlap there are none. `absent` are the keys of messages that `messages` do not list.
 */
export function matchBlocks(messages: Message[], blocks: Block[], absent = new Set<string>()): Match[] {
  if (blocks.length === 0) return [];
  const unhashed = new Map<string, number[]>();
  const hashed = new Map<string, number[]>();
  messages.forEach((message, at) => addTo(unhashed, keyPrefix(message), at));
  // Only a message with the right role and time pays for its hash.
  const placesOf = (key: string): number[] => {
    const prefix = key.slice(0, key.lastIndexOf(':') + 1);
    for (const at of unhashed.get(prefix) ?? []) addTo(hashed, messageKey(messages[at]), at);
    unhashed.delete(prefix);
    return hashed.get(key) ?? [];
  };

  let effort = EFFORT * blocks.reduce((sum, block) => sum + block.messageKeys.length, messages.length);
  const matches = blocks.flatMap((block): Match[] => {
    const keys = block.messageKeys.map(String).filter((key) => !absent.has(key));
    if (keys.length === 0 || keys.some((key) => placesOf(key).length === 0)) return [];
    const start = placesOf(keys[0]).find((from) =>
      keys.every((key, step) => {
        if (effort-- < 0)
          refuse('The blocks here cannot be matched: too many messages are the same to the millisecond.');
        return from + step < messages.length && messageKey(messages[from + step]) === key;
      }),
    );
    return start === undefined ? [] : [{ block, start, end: start + keys.length }];
  });
  matches.sort((a, b) => a.start - b.start);
  return matches.some((match, at) => at > 0 && match.start < matches[at - 1].end) ? [] : matches;
}
