import { entriesLeft, requireBlock } from '../context/blocks.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { gaugeOf } from '../context/gauge.ts';
import { storedMessages } from '../context/stored-messages.ts';
import { messageKey } from '../midcompact/message-key.ts';
import type { Block } from '../midcompact/records.ts';
import { blockIdsAfter, originals, wording } from '../midcompact/selection.ts';
import { refuse } from '../phrase.ts';
import { carry, stateRecord, uncover, type Contents } from './carry.ts';
import type { ChangeOf } from './change.ts';
import type { Occasion, Outcome } from './outcome.ts';

function storedItems({ session }: Context, entries: number[]): ContextItem[] {
  return entries.flatMap((entry) => {
    const stored = session.read(entry);
    return storedMessages(stored).map((message): ContextItem => ({ entry, id: stored.id, message, origin: 'stored' }));
  });
}

function refuseCompacted({ id }: Block): never {
  refuse('Pi has since compacted all of block {id} away. Its originals can be recalled, but not put back.', { id });
}

function reworded(
  context: Context,
  id: string,
  { topic, summary }: { topic: string; summary: string },
): ReturnType<typeof wording> {
  if (!summary.trim()) refuse('Block {id} needs a summary.', { id });
  return wording(id, topic, summary, gaugeOf(context).ratio);
}

/** Puts new versions of blocks in force on stock Pi, in place of the blocks with the same ids. */
function rewrite(context: Context, versions: Block[], label: string, { now }: Occasion): Outcome {
  const left = entriesLeft(context);
  const contents: Contents = new Map();
  const replaced = new Map<string, Block>();
  for (const version of versions) {
    const items = storedItems(context, left(requireBlock(context.state?.blocks, version.id)));
    if (items.length === 0) refuseCompacted(version);
    carry(version, items, contents);
    replaced.set(version.id, { ...version, messageKeys: items.map((item) => messageKey(item.message)) });
  }
  const blocks = (context.state?.blocks ?? []).map((block) => replaced.get(block.id) ?? block);
  return { parent: context.leaf, contents, records: [stateRecord(context, blocks, now)], label };
}

export function restore(context: Context, blockIds: string[], { now }: Occasion): Outcome {
  const left = entriesLeft(context);
  const restored = blockIds.map((id) => requireBlock(context.state?.blocks, id));
  const entries = restored.flatMap(left);
  if (entries.length === 0) refuseCompacted(restored[0]);
  const contents: Contents = new Map();
  uncover(context, entries, contents);
  const blocks = (context.state?.blocks ?? []).filter((block) => !restored.includes(block));
  const label = `midcompact −${restored.length} · restored ${blockIds.slice(0, 5).join(', ')}`;
  return { parent: context.leaf, contents, records: [stateRecord(context, blocks, now)], label };
}

export function reword(context: Context, change: ChangeOf<'reword'>, occasion: Occasion): Outcome {
  const block = requireBlock(context.state?.blocks, change.blockId);
  return rewrite(
    context,
    [{ ...block, ...reworded(context, block.id, change) }],
    `midcompact · reworded ${block.id}`,
    occasion,
  );
}

export function mend(context: Context, { blockIds }: ChangeOf<'mend'>, occasion: Occasion): Outcome {
  const blocks = blockIds.map((id) => requireBlock(context.state?.blocks, id));
  return rewrite(context, blocks, `midcompact · mended ${blockIds.slice(0, 5).join(', ')}`, occasion);
}

export function merge(context: Context, change: ChangeOf<'merge'>, { now }: Occasion): Outcome {
  const earlier = context.state?.blocks ?? [];
  const chosen = new Set(change.blockIds.map((id) => requireBlock(earlier, id)));
  const owned = new Set([...chosen].flatMap((block) => block.entryIds));
  const isChosen = ({ block }: ContextItem): boolean => block !== undefined && chosen.has(block);
  const run = context.items.slice(context.items.findIndex(isChosen), context.items.findLastIndex(isChosen) + 1);
  const blocks = run.flatMap(({ block }) => block ?? []);
  if (chosen.size < 2 || blocks.length !== chosen.size || run.some(({ id }) => !owned.has(id))) {
    refuse('Only blocks that follow one another in the context can be merged.');
  }

  const items = storedItems(context, blocks.flatMap(entriesLeft(context)));
  const merged: Block = {
    ...reworded(context, blockIdsAfter(earlier)(), change),
    ...originals(items, gaugeOf(context)),
    entryIds: blocks.flatMap((block) => block.entryIds),
    createdAt: now,
  };
  const contents: Contents = new Map();
  carry(merged, items, contents);
  const records = [stateRecord(context, [...earlier.filter((block) => !chosen.has(block)), merged], now)];
  return {
    parent: context.leaf,
    contents,
    records,
    label: `midcompact · merged into ${merged.id}`,
    addedBlockIds: [merged.id],
  };
}
