import { maskedSecretsOf } from '../change/mask.ts';
import { analysisOf } from '../context/analysis.ts';
import { recallableBlocks, recallerOf, requireBlock } from '../context/blocks.ts';
import type { Context } from '../context/context.ts';
import { isSameContent } from '../context/edit-log.ts';
import { refuse } from '../phrase.ts';
import { asText, type Message } from '../session/entry.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { Masker } from '../session/masker.ts';
import { blocksOf, callsOf, isFailure, oneLine, subjectOf, textOf } from '../session/message.ts';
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
  entry?: string;
  query?: string;
  page?: number;
}

export const RECALL_PARAMETERS = {
  type: 'object',
  properties: {
    block: { type: 'string', description: 'A block id, such as c0001. Gives its original messages.' },
    entry: { type: 'string', description: 'An entry id or a tool call id. Gives that message before it was cut.' },
    query: { type: 'string', description: 'Text to find in the summaries and in all that was cut.' },
    page: { type: 'integer', minimum: 1 },
  },
};

/** What the user has masked does not come back by a recall. */
function maskedRecallerOf(context: Context): (id: string) => Message[] {
  const [recalled, secrets] = [recallerOf(context), maskedSecretsOf(context.session)];
  const masker = new Masker(secrets);
  return secrets.length > 0 ? (id) => masker.value(recalled(id)) : recalled;
}

/** The trimmed and deleted messages that no block holds, the latest first. A result is titled by its call. */
function shortenedEntries(context: Context): { id: string; callId?: string; title: string; message: Message }[] {
  const { log } = analysisOf(context);
  const { ids } = context.session.skeleton;
  const inBlocks = new Set(context.state?.blocks.flatMap(({ entryIds }) => entryIds));
  const recalled = maskedRecallerOf(context);
  const originals = log.entries.flatMap((entry) => recalled(ids.of(entry)).map((message) => ({ entry, message })));
  const { callOf } = exchangesOf(originals);
  return originals.toReversed().flatMap((item) => {
    const { entry, message } = item;
    if (inBlocks.has(ids.of(entry)) || isSameContent(log.contentOf(log.versionAt(entry)), log.originalOf(entry)))
      return [];
    const call = callOf.get(item)?.call;
    const title = call ? `result of ${call.name} ${oneLine(subjectOf(call))}` : message.role;
    return { id: ids.of(entry), callId: call?.id ?? callsOf(message).at(0)?.id, title, message };
  });
}

/** The originals of a block or an entry, or those that hold `query`, or all blocks. */
export function recall(context: Context, request: RecallRequest, pageChars: number): string {
  const { block: id, entry, query = '', page = 1 } = request;
  const masker = new Masker(maskedSecretsOf(context.session));
  const blocks = recallableBlocks(context).map((block) => ({ ...block, summary: masker.text(block.summary) }));
  const recalled = maskedRecallerOf(context);
  const originals = (blockId: string): string =>
    requireBlock(blocks, blockId).entryIds.flatMap(recalled).map(renderMessage).join('\n\n');
  if (id) return pageOf(originals(id), page, pageChars);
  const shortened = shortenedEntries(context);
  if (entry) {
    const named = shortened.filter((one) => one.id === entry || one.callId === entry).reverse();
    if (named.length === 0) refuse('No message with the id {id} was trimmed or deleted on this branch.', { id: entry });
    return pageOf(named.map(({ message }) => renderMessage(message)).join('\n\n'), page, pageChars);
  }

  const lines = blocks.flatMap((block) => {
    const title = `${block.id} ${asText(block.topic)}`;
    if (!query) return `${title}: ${oneLine(block.summary)}`;
    const inOriginals = excerptOf(originals(block.id), query);
    if (inOriginals) return `${title}, page ${Math.floor(inOriginals.at / pageChars) + 1}: ${inOriginals.excerpt}`;
    const inSummary = excerptOf(`${title}\n${block.summary}`, query);
    return inSummary ? `${title}, in its summary: ${inSummary.excerpt}` : [];
  });
  for (const { id: entryId, title, message } of query ? shortened : []) {
    const found = excerptOf(renderMessage(message), query);
    if (found) lines.push(`entry ${entryId}, ${title}, page ${Math.floor(found.at / pageChars) + 1}: ${found.excerpt}`);
    else if (excerptOf(title, query)) lines.push(`entry ${entryId}, ${title}`);
  }
  if (!query && shortened.length > 0)
    lines.push(`Trimmed or deleted messages: ${shortened.length}. Find one with query.`);
  const none = query ? 'Nothing that was taken out holds that text.' : 'Nothing is compressed on this branch.';
  return pageOf(lines.join('\n') || none, page, pageChars);
}
