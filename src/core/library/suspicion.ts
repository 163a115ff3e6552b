import { LIMITS } from '../limits.ts';
import type { Message } from '../session/entry.ts';
import { blocksOf, isUnsent } from '../session/message.ts';

/**
 * Whether a message gives cause to have the doctor look at its session. `calls.waiting` holds the ids of the latest
 * reply's unanswered calls, and is kept up to date.
 */
export function isSuspect(message: Message, bytes: number, calls: { waiting: string[] }): boolean {
  let isOdd = false;
  if (message.role === 'toolResult') {
    const { waiting } = calls;
    const call = waiting.indexOf(message.toolCallId);
    if (call >= 0) {
      waiting[call] = waiting[waiting.length - 1];
      waiting.pop();
    }
    isOdd = call < 0 || !message.toolCallId || !message.toolName;
  } else if (message.role === 'assistant') {
    calls.waiting = [];
    for (const block of isUnsent(message) ? [] : blocksOf(message)) {
      if (block.type !== 'toolCall') continue;
      calls.waiting.push(block.id);
      isOdd ||= !block.name || Object.hasOwn(block.arguments ?? {}, '');
    }
    isOdd ||= !message.usage;
  } else if (message.role !== 'system' && !isUnsent(message)) calls.waiting = [];
  return isOdd || bytes >= LIMITS.imageBytes;
}
