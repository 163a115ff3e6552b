import { analysisOf } from '../context/analysis.ts';
import { compactedSpans } from '../context/blocks.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { sumOf } from '../figures.ts';
import { messageKey } from '../midcompact/message-key.ts';
import { carriedText, projectedText } from '../midcompact/summary.ts';
import { textTokens } from '../session/describe.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { blocksOf, fullTextOf, oneLine } from '../session/message.ts';
import type { Block, DraftData, FileActivity, Selection } from '../session/midcompact-records.ts';
import { actionsOf, filesTouched } from '../tools/actions.ts';
import { storedItems } from './contents.ts';

function codePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

type Words = Pick<Block, 'id' | 'summary' | 'fileActivity'> & { topic: string };

/** The fields of a block that follow from its wording. */
export function wording(
  context: Context,
  { id, topic, summary, fileActivity }: Words,
): Omit<Block, 'entryIds' | 'messageKeys'> {
  const words = { id, topic: oneLine(topic, Infinity) || undefined, summary: summary.trim(), fileActivity };
  const rough = textTokens({ role: 'user', content: carriedText(words) });
  return {
    ...words,
    replacementContentChars: codePoints(projectedText(words)),
    compressedApproxTokens: Math.round(rough * analysisOf(context).estimator.ratio),
  };
}

/** The keys by which a Pi that ignores edits finds `items`. It sends them as stored, with any size reply among them. */
export function storedKeys(context: Context, items: ContextItem[]): string[] {
  const { log } = analysisOf(context);
  const [first, last] = [items[0], items[items.length - 1]].map(({ entry }) => log.depthOf(entry));
  const among = context.sizeReplies.filter((entry) => first < log.depthOf(entry) && log.depthOf(entry) < last);
  const entries = [...items.map(({ entry }) => entry), ...among].sort((a, b) => log.depthOf(a) - log.depthOf(b));
  return storedItems(context, entries).map(({ message }) => messageKey(message));
}

/** The fields of a block that follow from its originals, less their keys. */
export function originals(items: ContextItem[], tokens: number): Omit<Selection, 'summary' | 'messageKeys'> {
  const images = items.flatMap(({ message }) => blocksOf(message).filter((block) => block.type === 'image'));
  return {
    entryIds: items.map((item) => item.id),
    originalContentChars: sumOf(items, ({ message }) => codePoints(fullTextOf(message))),
    originalImageCount: images.length,
    originalImagePayloadBytes: sumOf(images, ({ data }) => Math.floor((data.replace(/={1,2}$/, '').length * 3) / 4)),
    originalApproxTokens: tokens,
  };
}

/** The files of a range, if the terminal's draft lists such. A range whose ends have moved has them listed anew. */
export function fileActivityOf(items: ContextItem[], draft: DraftData | undefined): FileActivity | undefined {
  const listing = draft?.ranges.filter((range) => range?.fileActivity) ?? [];
  if (listing.length === 0) return undefined;
  const ids = String(items.map(({ id }) => id));
  const same = listing.find(({ entryIds }) => String(entryIds) === ids);
  if (same) return same.fileActivity;
  const actions = [...exchangesOf(items).callsIn.values()].flat().flatMap(({ call, result }) => {
    return actionsOf(call, result?.message.role === 'toolResult' ? result.message : undefined);
  });
  return { readPaths: filesTouched(actions, 'reads').sort(), writePaths: filesTouched(actions, 'changes').sort() };
}

/** Gives `c0001`, `c0002` and so on, from one past the highest that can be recalled. */
export function nextBlockIds(context: Context): () => string {
  const taken = [...(context.state?.blocks ?? []).map(({ id }) => id), ...compactedSpans(context).keys()];
  let highest = taken.reduce((most, id) => Math.max(most, Number(/^c(\d+)$/.exec(id)?.[1] ?? 0)), 0);
  return () => `c${String(++highest).padStart(4, '0')}`;
}
