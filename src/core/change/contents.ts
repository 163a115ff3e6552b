import { groupBy } from '../group.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { isEditable, withContent } from '../context/overrides.ts';
import { isOurEdit } from '../context/ownership.ts';
import { carriedBlockId, carriedText } from '../midcompact/summary.ts';
import { sumOf } from '../figures.ts';
import { refuse } from '../phrase.ts';
import type { ContentBlock, Message, Replacement } from '../session/entry.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { callsOf, isFailure, roughTokens, textOf } from '../session/message.ts';
import type { Block } from '../session/midcompact-records.ts';
import { needsAlternatingTurns } from '../session/providers.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { modelAt } from '../context/model.ts';
import { canCarry } from './ranges.ts';
import { bareCallOf } from '../trim/bare-call.ts';

/** What entries are to give the context, by position. */
export type Contents = Map<number, Replacement>;

/** The result of a call that stays only to keep two replies apart. */
export const LEFT_OUT: NonNullable<Replacement> = {
  content: [{ type: 'text', text: '[Output left out to shorten the context.]' }],
};

const textIn = (replacement: Replacement): string => textOf({ role: 'user', content: replacement?.content ?? [] });

export function isSummary(replacement: Replacement | undefined): boolean {
  return Boolean(replacement && carriedBlockId(textIn(replacement)));
}

/** Whether a block, and not the message, is behind this content. */
export function standsForBlock(replacement: Replacement): boolean {
  return replacement === null || isSummary(replacement) || textIn(replacement) === textIn(LEFT_OUT);
}

function carrierAmong(context: Context, items: ContextItem[]): ContextItem | undefined {
  const able = items.filter(canCarry);
  const calling = able.filter(({ message }) => callsOf(message).length > 0);
  const prompt = able.find(({ message }) => message.role === 'user');
  if (!prompt && calling.length > 0 && needsAlternatingTurns(modelAt(context).model)) {
    // One of its calls may have to stay.
    return calling.reduce((least, item) => (roughTokens(item.message) < roughTokens(least.message) ? item : least));
  }
  // A message without calls can take the summary in the batch's first line; one with calls must lose its results first.
  return prompt ?? able.find(({ message }) => callsOf(message).length === 0) ?? able[0];
}

/** Of the replies among `items`, the one whose first call takes the least room, and did not fail if there is a choice. */
function cheapestCall(context: Context, items: ContextItem[]): { reply: ContextItem; result: ContextItem } | undefined {
  const analysis = analysisOf(context);
  const present = items.flatMap((item) => {
    const content = contentUnderBlock(context, item.entry);
    return content ? { ...item, message: withContent(item.message, content) } : [];
  });
  const candidates = [...exchangesOf(present).callsIn.values()].flatMap(([{ reply, result }]) => {
    if (!result || !canCarry(reply)) return [];
    const tokens = analysis.tokensAs(reply, { role: 'assistant', content: bareCallOf(reply.message) });
    return { reply, result, tokens, failed: Number(isFailure(result.message)) };
  });
  return candidates.sort((a, b) => a.failed - b.failed || a.tokens - b.tokens).at(0);
}

/**
 * Has one of `items` hold the block's summary, and omits the others. Shell commands cannot be edited, and stay. Gives
 * the block with the size that is then sent.
 */
export function putSummary(context: Context, block: Block, items: ContextItem[], contents: Contents): Block {
  const carrier =
    carrierAmong(context, items) ??
    refuse('Nothing that is left of block {id} can carry its summary. Restore it instead.', { id: block.id });
  for (const { entry, message } of items) if (isEditable(message)) contents.set(entry, null);
  const words: ContentBlock[] = [{ type: 'text', text: carriedText(block) }];
  const kept = block.keepsCall ? cheapestCall(context, items) : undefined;
  const sent: [ContextItem, NonNullable<Replacement>][] = kept
    ? [
        [kept.reply, { content: bareCallOf(kept.reply.message, words) }],
        [kept.result, LEFT_OUT],
      ]
    : [[carrier, { content: words }]];
  for (const [{ entry }, content] of sent) contents.set(entry, content);
  const compressedApproxTokens = sumOf(sent, ([item, content]) =>
    analysisOf(context).tokensAs(item, withContent(item.message, content)),
  );
  return { ...block, compressedApproxTokens };
}

/** What an entry held before a block took it, or what another program has since put in its place. */
export function contentUnderBlock(context: Context, entry: number): Replacement {
  const { log } = analysisOf(context);
  const version = log
    .versionsOf(entry)
    .findLast((at) => at === entry || !isOurEdit(context.session, at) || !standsForBlock(log.intentOf(at)));
  return log.intentOf(version ?? entry);
}

export function storedItems({ session }: Context, entries: number[]): ContextItem[] {
  return entries.flatMap((entry) => {
    const stored = session.read(entry);
    return storedMessages(stored).map((message): ContextItem => ({ entry, id: stored.id, message, origin: 'stored' }));
  });
}

/** The messages that stock Pi would send with `contents` in force. */
export function messagesWith(context: Context, contents: Contents): { entry: number; message: Message }[] {
  const untouched = groupBy(context.unprojected, ({ entry }) => entry);
  return context.window.entries.flatMap((entry) => {
    const wanted = contents.get(entry);
    if (wanted === undefined) return untouched.get(entry) ?? [];
    if (wanted === null) return [];
    return storedMessages(context.session.read(entry)).map((stored) => ({
      entry,
      message: withContent(stored, wanted),
    }));
  });
}
