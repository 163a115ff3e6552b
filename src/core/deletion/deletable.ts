import { appliesEdits } from '../agents/agents.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { DeletionMode, Message } from '../session/entry.ts';
import { blocksOf, isFailure } from '../session/message.ts';
import { contentWithout, isThinking } from '../session/providers.ts';
import { isTrimOf } from '../trim/texts.ts';

/** A context message as the deletion rules see it. */
export interface Deletable {
  item: ContextItem;
  /** Counts user messages. */
  turn: number;
  /** Atomic's rule for a reply with thinking: it goes whole, and only with all the others of its turn. */
  goesWhole: boolean;
  protection?: Phrase;
  /** For a reply, its results by the position of their call in its present content. */
  results: Map<number, Deletable>;
  /** For a result, the reply that called it and the position of that call. */
  call?: { row: Deletable; position: number };
}

const RECENT_ENTRIES = 5;

/** Whether a message says what the work is. */
export function bearsTask({ role }: Message): boolean {
  return role === 'user' || role === 'custom' || role === 'branchSummary';
}

function protectionOf({ message, block }: ContextItem, mode: DeletionMode, usesEdits: boolean): Phrase | undefined {
  const task =
    mode === 'standard' ? phrase('it states the task, and only critical_overflow mode may delete that') : undefined;
  const notEditable = usesEdits ? phrase('Pi has no edit for this kind of entry') : undefined;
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

export function messageWithout(message: Message, positions: Set<number> | undefined): Message {
  if (!positions || !('content' in message) || !Array.isArray(message.content)) return message;
  return { ...message, content: contentWithout(message.content, positions) };
}

/** The validator's own view of a context, with what each mode protects. */
export function deletablesOf(context: Context, mode: DeletionMode): Deletable[] {
  const usesEdits = appliesEdits(context.session.agent);
  const byItem = new Map<ContextItem, Deletable>();
  let turn = 0;
  for (const item of context.items) {
    if (item.message.role === 'user') turn++;
    const goesWhole = !usesEdits && blocksOf(item.message).some(isThinking);
    byItem.set(item, { item, turn, goesWhole, protection: protectionOf(item, mode, usesEdits), results: new Map() });
  }
  for (const [result, { reply, position }] of analysisOf(context).exchanges.callOf) {
    const [row, caller] = [byItem.get(result), byItem.get(reply)] as Deletable[];
    row.call = { row: caller, position };
    caller.results.set(position, row);
  }
  const rows = [...byItem.values()];
  for (const row of rows.filter(({ item }) => item.message.role !== 'system').slice(-RECENT_ENTRIES)) {
    row.protection = phrase('it is one of the last five entries');
  }
  return rows;
}

/**
 * For each block that a message has now, its index in the stored content, which is how targets name it. There is
 * none if an edit did more than trim blocks or leave them out.
 */
export function storedIndexes({ session }: Context, { entry, message, origin }: ContextItem): number[] | undefined {
  const blocks = blocksOf(message);
  if (origin !== 'edited') return blocks.map((_, index) => index);
  const stored = storedMessages(session.read(entry)).flatMap(blocksOf);
  let index = -1;
  const indexes = blocks.map((block) => {
    // A call keeps its id when it takes over a signature.
    const isSource = (other: typeof block): boolean =>
      block.type === 'toolCall' ? other.type === 'toolCall' && other.id === block.id : isTrimOf(other, block);
    index = stored.findIndex((other, at) => at > index && isSource(other));
    return index;
  });
  return indexes.includes(-1) ? undefined : indexes;
}
