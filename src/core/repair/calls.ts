/** Faults in tool calls, and in how their results follow them. */
import type { ContextItem } from '../context/context.ts';
import { phrase } from '../phrase.ts';
import { asText, isRecord, type ContentBlock } from '../session/entry.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { isUnsent, stringsIn } from '../session/message.ts';
import { isThinking } from '../session/providers.ts';
import type { Mending } from './mending.ts';

const text = (words: string): ContentBlock => ({ type: 'text', text: words });

/** Turns a call that has no id or no name into text. Its result then has no call, which a later check mends. */
export function mendEmptyCalls(mending: Mending): void {
  for (const item of mending.sent.filter(({ message }) => message.role === 'assistant')) {
    const calls = mending.contentOf(item).filter((block) => block?.type === 'toolCall');
    const empty = calls.filter(({ id, name }) => !id || !name);
    if (empty.length === 0) continue;
    for (const call of empty) {
      mending.swap(
        item,
        call,
        text(`[A malformed call: ${asText(call.name)} ${JSON.stringify(call.arguments ?? {})}]`),
      );
    }
    mending.note(
      item,
      'empty-call',
      phrase('This tool call has no id or no name, so providers refuse every turn.'),
      phrase('The malformed call becomes plain text.'),
    );
  }
}

function withoutEmptyKeys(_: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => key !== '')) : value;
}

export function mendEmptyKeys(mending: Mending): void {
  for (const item of mending.sent.filter(({ message }) => message.role === 'assistant')) {
    for (const call of mending.contentOf(item).filter((block) => block?.type === 'toolCall')) {
      const json = JSON.stringify(call.arguments ?? {});
      if (!json.includes('"":')) continue;
      const mended = JSON.parse(json, withoutEmptyKeys) as Record<string, unknown>;
      if (JSON.stringify(mended) === json) continue;
      mending.swap(item, call, { ...call, arguments: mended });
      mending.note(
        item,
        'empty-key',
        phrase('An argument of this tool call has an empty name, for which Bedrock refuses every turn.'),
        phrase('The argument with no name is left out.'),
      );
    }
  }
}

/** Moves an extension's message from between a call and its result to the end of that result. */
export function mendMessagesBetween(mending: Mending): void {
  const { items } = mending;
  const { callOf } = exchangesOf(items);
  let between: ContextItem[] = [];
  for (const item of items) {
    const { message } = item;
    if (message.role === 'assistant') between = [];
    else if (message.role !== 'toolResult') {
      if (message.role !== 'system' && !isUnsent(message)) between.push(item);
    } else {
      const reply = callOf.get(item)?.reply.message;
      if (!reply || isUnsent(reply) || between.some((other) => other.message.role !== 'custom')) continue;
      for (const other of between.splice(0)) {
        mending.put(item, [...mending.contentOf(item), text('[An extension added:]'), ...mending.contentOf(other)]);
        mending.put(other, []);
        mending.note(
          other,
          'message-between',
          phrase('This extension’s message stands between a tool call and its result, so providers refuse every turn.'),
          phrase('The extension’s message moves to the end of the result. Nothing is lost.'),
        );
      }
    }
  }
}

/** Moves a result that has no call into the nearest message that may hold any content. */
export function mendOrphans(mending: Mending): void {
  const { items } = mending;
  const orphans = new Set(exchangesOf(items).orphans);
  if (orphans.size === 0) return;
  const canHold = (item: ContextItem): boolean =>
    !orphans.has(item) && !isUnsent(item.message) && ['user', 'toolResult', 'custom'].includes(item.message.role);
  const first = items.find(canHold);
  let latest: ContextItem | undefined;
  for (const item of items) {
    if (canHold(item)) latest = item;
    if (!orphans.has(item)) continue;
    const holder = latest ?? first;
    const tool = item.message.role === 'toolResult' ? asText(item.message.toolName) : '';
    const heading = text(`[The output of a ${tool || 'tool'} call that is no longer here:]`);
    if (holder) mending.put(holder, [...mending.contentOf(holder), heading, ...mending.contentOf(item)]);
    mending.put(item, []);
    mending.note(
      item,
      'orphan-result',
      phrase('This tool result has no call before it, so providers refuse every turn with an error 400.'),
      holder
        ? phrase('The result moves into a message beside it. Nothing of it is lost.')
        : phrase('The result is left out. Characters: {count}.', { count: stringsIn(item.message).join('').length }),
    );
  }
}

/** Takes out the thinking of a model that binds it, which something other than Coppice has made stale. */
export function mendStaleReasoning(mending: Mending, binds: (entry: number) => boolean): void {
  const thinkers = mending.sent.filter((item) => binds(item.entry) && mending.contentOf(item).some(isThinking));
  for (const item of thinkers)
    mending.put(
      item,
      mending.contentOf(item).filter((block) => !isThinking(block)),
    );
  if (thinkers.length === 0) return;
  mending.note(
    thinkers[0],
    'stale-reasoning',
    phrase('The provider refuses the model’s earlier reasoning, since what came before it has changed.'),
    phrase('The model’s earlier reasoning is left out. Replies: {count}.', { count: thinkers.length }),
  );
}
