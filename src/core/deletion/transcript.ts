import type { Mode } from '../change/change.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { storedMessages } from '../context/stored-messages.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { Message } from '../session/entry.ts';
import { blocksOf, isFailure } from '../session/message.ts';

/** A context message as the deletion rules see it. */
export interface Row {
  item: ContextItem;
  /** Counts user messages. */
  turn: number;
  thinking: boolean;
  protection?: Phrase;
  /** For a reply, its results by the position of their call in its present content. */
  results: Map<number, Row>;
  /** For a result, the reply that called it and the position of that call. */
  call?: { row: Row; position: number };
}

const RECENT_ENTRIES = 5;

/** Whether a message says what the work is. */
export function bearsTask({ role }: Message): boolean {
  return role === 'user' || role === 'custom' || role === 'branchSummary';
}

function protectionOf({ message, block }: ContextItem, mode: Mode, isPi: boolean): Phrase | undefined {
  const task =
    mode === 'standard' ? phrase('it states the task, and only critical_overflow mode may delete that') : undefined;
  const notEditable = isPi ? phrase('Pi has no edit for this kind of entry') : undefined;
  if (block) return phrase('it is the summary of block {id}', { id: block.id });
  switch (message.role) {
    case 'user':
    case 'custom':
      return task;
    case 'branchSummary':
      return task ?? notEditable;
    case 'assistant':
      return isFailure(message) ? phrase('it is a reply that ended in an error') : undefined;
    case 'toolResult':
      return isFailure(message) ? phrase('it is a tool error') : undefined;
    case 'bashExecution':
      return isFailure(message) ? phrase('it is a shell command that failed') : notEditable;
    case 'system':
    case 'compactionSummary':
      return phrase('the agent itself keeps this message');
    default:
      message satisfies never;
      return phrase('it is a kind of message that Coppice does not know');
  }
}

/** Links results to calls by order, since some providers use a call id more than once. */
export function rowsOf(items: ContextItem[]): Row[] {
  let turn = 0;
  let open = new Map<string, Row['call']>();
  return items.map((item) => {
    const { message } = item;
    const blocks = message.role === 'assistant' ? blocksOf(message) : [];
    if (message.role === 'user') turn++;
    const thinking = blocks.some(
      (block) =>
        block.type === 'thinking' ||
        (block.type === 'unknown' && /thinking/.test(String((block.raw as { type?: unknown })?.type))),
    );
    const row: Row = { item, turn, thinking, results: new Map() };
    if (message.role === 'assistant') {
      open = new Map(
        blocks.flatMap((block, position) => (block.type === 'toolCall' ? [[block.id, { row, position }]] : [])),
      );
    } else if (message.role === 'toolResult') {
      row.call = open.get(message.toolCallId);
      row.call?.row.results.set(row.call.position, row);
      open.delete(message.toolCallId);
    }
    return row;
  });
}

export function messageWithout({ item: { message } }: Row, positions: Set<number> | undefined): Message {
  if (!positions || !('content' in message) || !Array.isArray(message.content)) return message;
  return { ...message, content: message.content.filter((_, position) => !positions.has(position)) };
}

/** The validator's own view of a context, with what each mode protects. */
export function transcriptOf({ items, session }: Context, mode: Mode): Row[] {
  const rows = rowsOf(items);
  for (const row of rows) row.protection = protectionOf(row.item, mode, session.agent === 'pi');
  for (const row of rows.filter(({ item }) => item.message.role !== 'system').slice(-RECENT_ENTRIES)) {
    row.protection = phrase('it is one of the last five entries');
  }
  return rows;
}

/**
 * For each block that a message has now, its index in the stored content, which is how targets name it. There is
 * none if an edit did more than leave blocks out.
 */
export function storedIndexes({ session }: Context, { entry, message, origin }: ContextItem): number[] | undefined {
  const blocks = blocksOf(message);
  if (origin !== 'edited') return blocks.map((_, index) => index);
  const stored = storedMessages(session.read(entry))
    .flatMap(blocksOf)
    .map((block) => JSON.stringify(block));
  let index = -1;
  const indexes = blocks.map((block) => (index = stored.indexOf(JSON.stringify(block), index + 1)));
  return indexes.includes(-1) ? undefined : indexes;
}
