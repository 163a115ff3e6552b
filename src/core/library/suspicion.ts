import { LIMITS } from '../limits.ts';
import type { Message } from '../session/entry.ts';
import { callsOf, isUnsent } from '../session/message.ts';

/**
 * Whether a message gives cause to have the doctor look at its session. `waiting` holds the ids of the latest reply's
 * unanswered calls, and is kept up to date.
 */
export function isSuspect(message: Message, bytes: number, waiting: string[]): boolean {
  let isOdd = false;
  if (message.role === 'toolResult') {
    const call = waiting.indexOf(message.toolCallId);
    if (call >= 0) waiting.splice(call, 1);
    isOdd = call < 0 || !message.toolCallId || !message.toolName;
  } else if (message.role === 'assistant') {
    waiting.length = 0;
    for (const call of isUnsent(message) ? [] : callsOf(message)) {
      waiting.push(call.id);
      isOdd ||= !call.name || Object.hasOwn(call.arguments ?? {}, '');
    }
    isOdd ||= !message.usage;
  } else if (message.role !== 'system' && !isUnsent(message)) waiting.length = 0;
  return isOdd || bytes >= LIMITS.imageBytes;
}
