import { entriesLeft, recallableBlocks, requireBlock } from '../context/blocks.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { sumOf } from '../figures.ts';
import { filesIn } from '../midcompact/summary.ts';
import { refuse } from '../phrase.ts';
import { asCount } from '../session/entry.ts';
import type { Block, FileActivity } from '../session/midcompact-records.ts';
import { nextBlockIds, originals, storedKeys, wording } from './block-fields.ts';
import type { ChangeOf } from './change.ts';
import { contentUnderBlock, putSummary, storedItems, type Contents } from './contents.ts';
import type { Outcome, Writer } from './outcome.ts';

/** The blocks with these ids, each with its entries that an edit can still reach. */
function liveBlocks(context: Context, ids: string[]): { block: Block; entries: number[] }[] {
  const left = entriesLeft(context);
  const recallable = recallableBlocks(context);
  const listed = new Set(context.state?.blocks);
  return ids.map((id) => {
    const block = requireBlock(recallable, id);
    const entries = listed.has(block) ? left(block) : [];
    if (entries.length === 0) {
      refuse('Pi has since compacted all of block {id} away. Its originals can be recalled, but not put back.', { id });
    }
    return { block, entries };
  });
}

function reworded(context: Context, words: Parameters<typeof wording>[1]): ReturnType<typeof wording> {
  if (!words.summary.trim()) refuse('Block {id} needs a summary.', { id: words.id });
  return wording(context, words);
}

/** Puts blocks in force on stock Pi, each as `revise` gives it. */
function rewrite(context: Context, ids: string[], revise: (block: Block) => Block, label: string): Outcome {
  const contents: Contents = new Map();
  const versions = new Map<Block, Block>();
  for (const { block, entries } of liveBlocks(context, ids)) {
    const items = storedItems(context, entries);
    const version = { ...revise(block), messageKeys: storedKeys(context, items) };
    versions.set(block, putSummary(context, version, items, contents));
  }
  const blocks = (context.state?.blocks ?? []).map((block) => versions.get(block) ?? block);
  return { parent: context.leaf, contents, blocks, label };
}

export function restore(context: Context, { blockId }: ChangeOf<'restore'>): Outcome {
  const [{ block, entries }] = liveBlocks(context, [blockId]);
  return {
    parent: context.leaf,
    contents: new Map(entries.map((entry) => [entry, contentUnderBlock(context, entry)])),
    blocks: context.state?.blocks.filter((other) => other !== block),
    label: `midcompact −1 · restored ${blockId}`,
  };
}

export function reword(context: Context, { blockId, topic, summary }: ChangeOf<'reword'>): Outcome {
  const revise = (block: Block): Block => ({ ...block, ...reworded(context, { ...block, topic, summary }) });
  return rewrite(context, [blockId], revise, `midcompact · reworded ${blockId}`);
}

export function mend(context: Context, { blockIds }: ChangeOf<'mend'>): Outcome {
  return rewrite(context, blockIds, (block) => block, `midcompact · mended ${blockIds.slice(0, 5).join(', ')}`);
}

function joinedActivity(blocks: Block[]): FileActivity | undefined {
  if (!blocks.some((block) => block.fileActivity)) return undefined;
  const paths = (field: keyof FileActivity): string[] => [...new Set(blocks.flatMap((block) => filesIn(block, field)))];
  return { readPaths: paths('readPaths').sort(), writePaths: paths('writePaths').sort() };
}

export function merge(context: Context, { blockIds, topic, summary }: ChangeOf<'merge'>, { now }: Writer): Outcome {
  const chosen = new Set(liveBlocks(context, blockIds).map(({ block }) => block));
  const owned = new Set([...chosen].flatMap((block) => block.entryIds));
  const isChosen = ({ block }: ContextItem): boolean => block !== undefined && chosen.has(block);
  const run = context.items.slice(context.items.findIndex(isChosen), context.items.findLastIndex(isChosen) + 1);
  const blocks = run.flatMap(({ block }) => block ?? []);
  if (chosen.size < 2 || blocks.length !== chosen.size || run.some(({ id }) => !owned.has(id))) {
    refuse('Only blocks that follow one another in the context can be merged.');
  }

  const items = storedItems(context, blocks.flatMap(entriesLeft(context)));
  const joined: Block = {
    ...reworded(context, { id: nextBlockIds(context)(), topic, summary, fileActivity: joinedActivity(blocks) }),
    ...originals(
      items,
      sumOf(blocks, (block) => asCount(block.originalApproxTokens)),
    ),
    entryIds: blocks.flatMap((block) => block.entryIds),
    messageKeys: storedKeys(context, items),
    createdAt: now,
    keepsCall: blocks.at(-1)?.keepsCall,
  };
  const contents: Contents = new Map();
  const merged = putSummary(context, joined, items, contents);
  return {
    parent: context.leaf,
    contents,
    blocks: [...(context.state?.blocks ?? []).filter((block) => !chosen.has(block)), merged],
    label: `midcompact · merged into ${merged.id}`,
    addedBlockIds: [merged.id],
  };
}
