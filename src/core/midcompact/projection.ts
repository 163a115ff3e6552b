import type { Message } from '../session/entry.ts';
import { keyPrefix, messageKey } from './message-key.ts';
import type { Block } from './records.ts';

/** A block and the messages that it replaces, `end` excluded. */
export interface Match {
  block: Block;
  start: number;
  end: number;
}

/**
 * Finds each block's first exact run of keys, in context order. It fails open: a block that does not match is left
 * out, and if two matches overlap there are none.
 */
export function matchBlocks(messages: Message[], blocks: Block[]): Match[] {
  if (blocks.length === 0) return [];
  const prefixes = messages.map(keyPrefix);
  const startsByPrefix = new Map<string, number[]>();
  prefixes.forEach((prefix, at) => {
    const starts = startsByPrefix.get(prefix);
    if (starts) starts.push(at);
    else startsByPrefix.set(prefix, [at]);
  });

  const matches = blocks.flatMap((block): Match[] => {
    const keys = block.messageKeys.map(String);
    const wanted = keys.map((key) => key.slice(0, key.lastIndexOf(':') + 1));
    // Hashing comes last, so that only a run with the right roles and times pays for it.
    const start = startsByPrefix
      .get(wanted[0])
      ?.find(
        (from) =>
          wanted.every((prefix, step) => prefixes[from + step] === prefix) &&
          keys.every((key, step) => messageKey(messages[from + step]) === key),
      );
    return start === undefined ? [] : [{ block, start, end: start + keys.length }];
  });
  matches.sort((a, b) => a.start - b.start);
  return matches.some((match, at) => at > 0 && match.start < matches[at - 1].end) ? [] : matches;
}
