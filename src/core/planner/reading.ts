import { recallableBlocks, recallerOf, requireBlock } from '../context/blocks.ts';
import type { Context } from '../context/context.ts';
import { refuse } from '../phrase.ts';
import { asText, type Message } from '../session/entry.ts';
import { blocksOf, isFailure, oneLine, textOf } from '../session/message.ts';
import { finderOf } from '../text-match.ts';

function headingOf(message: Message): string {
  const who = message.role === 'toolResult' ? `result of ${message.toolName}` : message.role;
  return `[${who}${isFailure(message) ? ', failed' : ''}]`;
}

/** A message as plain text for a model, with nothing shortened but images. */
export function renderMessage(message: Message): string {
  const parts = blocksOf(message).map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'thinking') return `(thinking) ${block.thinking}`;
    if (block.type === 'toolCall') return `(calls ${block.name}) ${JSON.stringify(block.arguments)}`;
    return block.type === 'image' ? '(image)' : JSON.stringify(block.raw);
  });
  return [headingOf(message), ...('content' in message ? parts : [textOf(message)])].join('\n');
}

/** One page of a text. Pages count from 1, and joined they are the whole text. */
export function pageOf(text: string, page: number, pageChars: number): string {
  const pages = Math.max(Math.ceil(text.length / pageChars), 1);
  if (!Number.isInteger(page) || page < 1 || page > pages) {
    refuse('There is no page {page}. The pages are 1 to {pages}.', { page, pages });
  }
  const edge = (at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at);
  const body = text.slice(edge((page - 1) * pageChars), edge(page * pageChars));
  if (pages === 1) return body;
  return `${body}\n[Page ${page} of ${pages}.${page < pages ? ` Call again with page=${page + 1} for more.` : ''}]`;
}

/** The text around the first occurrence of `query`, whatever its case. */
export function excerptOf(text: string, query: string): { at: number; excerpt: string } | undefined {
  const at = finderOf(query)(text);
  return at < 0 ? undefined : { at, excerpt: oneLine(text.slice(Math.max(at - 80, 0), at + 200).toWellFormed(), 240) };
}

export interface RecallRequest {
  block?: string;
  query?: string;
  page?: number;
}

export const RECALL_PARAMETERS = {
  type: 'object',
  properties: {
    block: { type: 'string', description: 'A block id, such as c0001. Gives its original messages.' },
    query: { type: 'string', description: 'Without block: text to find in the summaries and the originals.' },
    page: { type: 'integer', minimum: 1 },
  },
};

/** A block's originals, or the blocks that hold `query`, or all blocks. */
export function recall(context: Context, request: RecallRequest, pageChars: number): string {
  const { block: id, query = '', page = 1 } = request;
  const blocks = recallableBlocks(context);
  const recalled = recallerOf(context);
  const originals = (blockId: string): string =>
    requireBlock(blocks, blockId).entryIds.flatMap(recalled).map(renderMessage).join('\n\n');
  if (id) return pageOf(originals(id), page, pageChars);

  const lines = blocks.flatMap((block) => {
    const title = `${block.id} ${asText(block.topic)}`;
    if (!query) return `${title}: ${oneLine(block.summary)}`;
    const inOriginals = excerptOf(originals(block.id), query);
    if (inOriginals) return `${title}, page ${Math.floor(inOriginals.at / pageChars) + 1}: ${inOriginals.excerpt}`;
    const inSummary = excerptOf(`${title}\n${block.summary}`, query);
    return inSummary ? `${title}, in its summary: ${inSummary.excerpt}` : [];
  });
  const none = query ? 'No block holds that text.' : 'Nothing is compressed on this branch.';
  return pageOf(lines.join('\n') || none, page, pageChars);
}
