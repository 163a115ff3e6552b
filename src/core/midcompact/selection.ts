import type { ContextItem } from '../context/context.ts';
import type { Gauge } from '../context/gauge.ts';
import { sumOf } from '../figures.ts';
import { blocksOf, fullTextOf, oneLine } from '../session/message.ts';
import { messageKey } from './message-key.ts';
import type { Block, Selection } from './records.ts';
import { carriedText, projectedText } from './summary.ts';

function codePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/** The fields of a block that follow from its wording. */
export function wording(
  id: string,
  topic: string,
  summary: string,
  ratio: number,
): Omit<Block, 'entryIds' | 'messageKeys'> {
  const words = { id, topic: oneLine(topic, Infinity) || undefined, summary: summary.trim() };
  return {
    ...words,
    replacementContentChars: codePoints(projectedText(words)),
    compressedApproxTokens: Math.round(Math.ceil(carriedText(words).length / 4) * ratio),
  };
}

/** The fields of a block that follow from its originals. */
export function originals(items: ContextItem[], gauge: Gauge): Omit<Selection, 'summary'> {
  const images = items.flatMap(({ message }) => blocksOf(message).filter((block) => block.type === 'image'));
  return {
    entryIds: items.map((item) => item.id),
    messageKeys: items.map((item) => messageKey(item.message)),
    originalContentChars: sumOf(items, ({ message }) => codePoints(fullTextOf(message))),
    originalImageCount: images.length,
    originalImagePayloadBytes: sumOf(images, ({ data }) => Math.floor((data.replace(/={1,2}$/, '').length * 3) / 4)),
    originalApproxTokens: sumOf(items, gauge.tokensOf),
  };
}

/** Gives `c0001`, `c0002` and so on, from one past the highest. */
export function blockIdsAfter(blocks: Block[]): () => string {
  let highest = blocks.reduce((most, { id }) => Math.max(most, Number(/^c(\d+)$/.exec(id)?.[1] ?? 0)), 0);
  return () => `c${String(++highest).padStart(4, '0')}`;
}
