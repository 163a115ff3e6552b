import { groupBy } from '../group.ts';
import type { Message, ToolCall } from './entry.ts';
import { blocksOf, isUnsent } from './message.ts';

/** A tool call, where it stands in its reply, and what answered it. */
export interface PairedCall<Item> {
  call: ToolCall;
  reply: Item;
  position: number;
  result?: Item;
}

export interface Exchanges<Item> {
  /** The calls of each reply that has any, in order. */
  callsIn: Map<Item, PairedCall<Item>[]>;
  /** The call that each result answers. */
  callOf: Map<Item, PairedCall<Item>>;
  /** Results that a provider does not get directly after their call. It refuses every request with one. */
  orphans: Item[];
}

/** Pairs each result with a call of the latest reply. An id holds only there, as some providers number calls anew. */
export function exchangesOf<Item extends { message: Message }>(items: readonly Item[]): Exchanges<Item> {
  const exchanges: Exchanges<Item> = { callsIn: new Map(), callOf: new Map(), orphans: [] };
  /** The latest reply's unanswered calls by id, the first of them last. */
  let waiting = new Map<string, PairedCall<Item>[]>();
  let followsCall = false;

  for (const item of items) {
    const { message } = item;
    if (message.role === 'assistant') {
      const calls = blocksOf(message).flatMap((call, position) =>
        call.type === 'toolCall' ? { call, reply: item, position } : [],
      );
      if (calls.length > 0) exchanges.callsIn.set(item, calls);
      waiting = groupBy(calls.toReversed(), ({ call }) => call.id);
      followsCall = !isUnsent(message);
    } else if (message.role === 'toolResult') {
      const paired = waiting.get(message.toolCallId)?.pop();
      if (paired) {
        paired.result = item;
        exchanges.callOf.set(item, paired);
      }
      if (!paired || !followsCall) exchanges.orphans.push(item);
    } else if (message.role !== 'system' && !isUnsent(message)) {
      followsCall = false;
    }
  }
  return exchanges;
}
