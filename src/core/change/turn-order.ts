/** What the order of a request's messages must be, whatever a change asks for. */
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { ContentBlock, Message } from '../session/entry.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { blocksOf, callsOf, isUnsent } from '../session/message.ts';
import { needsAlternatingTurns } from '../session/providers.ts';
import { LEFT_OUT, messagesWith, storedItems, type Contents } from './contents.ts';
import { modelAt } from '../context/model.ts';

/** Keeps out each result that would be sent without its call, as after another program omitted the call. */
export function omitOrphans(context: Context, contents: Contents): Phrase[] {
  const known = new Set(exchangesOf(context.unprojected).orphans.map(({ entry }) => entry));
  const orphans = exchangesOf(messagesWith(context, contents)).orphans.filter(({ entry }) => !known.has(entry));
  for (const { entry } of orphans) contents.set(entry, null);
  const count = orphans.length;
  return count > 0 ? [phrase('Tool results that stay out because their call is gone: {count}.', { count })] : [];
}

const isTurn = ({ message }: { message: Message }): boolean =>
  message.role !== 'system' && !isUnsent(message) && (message.role !== 'assistant' || blocksOf(message).length > 0);

/** The replies with a call that follow neither a prompt nor a result, if the session's model refuses those. */
export function misplacedCalls(context: Context, contents: Contents): { entry: number; after?: number }[] {
  if (!needsAlternatingTurns(modelAt(context).model)) return [];
  const turns = messagesWith(context, contents).filter(isTurn);
  const followsReply = (at: number): boolean => at === 0 || turns[at - 1].message.role === 'assistant';
  return turns.flatMap(({ entry, message }, at) =>
    callsOf(message).length > 0 && followsReply(at) ? { entry, after: turns[at - 1]?.entry } : [],
  );
}

/** For such a model, a reply that has lost its calls keeps the first of them wherever a reply with a call follows. */
export function keepTurnsApart(context: Context, contents: Contents): Phrase[] {
  if (!needsAlternatingTurns(modelAt(context).model)) return [];
  const { log } = analysisOf(context);
  const { callsIn } = exchangesOf(storedItems(context, log.entries));
  const firstResults = new Map([...callsIn].map(([{ entry }, [{ result }]]) => [entry, result?.entry]));

  let count = 0;
  let isBeforeCall = false;
  for (const { entry, message } of messagesWith(context, contents).filter(isTurn).reverse()) {
    const needsCall = isBeforeCall && message.role === 'assistant' && callsOf(message).length === 0;
    isBeforeCall = callsOf(message).length > 0;
    if (!needsCall) continue;
    const [call] = callsOf({ role: 'assistant', content: log.originalOf(entry)?.content ?? [] });
    const result = firstResults.get(entry);
    if (!call || result === undefined) continue;
    contents.set(entry, { content: [...(blocksOf(message) as ContentBlock[]), call] });
    contents.set(result, LEFT_OUT);
    isBeforeCall = true;
    count++;
  }
  const note = phrase('Gemini refuses two replies in a row, so some calls stay without their output: {count}.', {
    count,
  });
  return count > 0 ? [note] : [];
}
