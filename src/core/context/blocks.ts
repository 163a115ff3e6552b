import { refuse } from '../phrase.ts';
import { asCount, asText, type Message } from '../session/entry.ts';
import type { Block, StateData } from '../session/midcompact-records.ts';
import { requireEntry, type Session } from '../session/session.ts';
import { Kind, noteOf, type BlockSpan } from '../session/skeleton.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { analysisOf } from './analysis.ts';
import type { Context } from './context.ts';
import { withContent } from './overrides.ts';
import { isOurEdit } from './ownership.ts';

/**
 * `applied`: stock Pi sends the summary. `extension-only`: it takes pi-midcompact or Coppice's extension.
 * `unmatched`: some of the originals are still in the context's span, but the summary is not sent.
 * `compacted`: a later compaction replaced the whole block.
 */
export type BlockStanding = 'applied' | 'extension-only' | 'unmatched' | 'compacted';

/** A block as a reader meets it. */
export interface BlockFace {
  blockId: string;
  topic: string;
  summary: string;
  /** The positions of its originals. */
  entries: number[];
  originalTokens: number;
}

export interface BlockInfo extends Omit<BlockFace, 'blockId'> {
  id: string;
  standing: BlockStanding;
  summaryTokens: number;
}

export function faceOf(session: Session, block: Block): BlockFace {
  return {
    blockId: block.id,
    topic: asText(block.topic),
    summary: block.summary,
    entries: block.entryIds.map((id) => session.find(id)).filter((entry) => entry >= 0),
    originalTokens: asCount(block.originalApproxTokens),
  };
}

/** Gives a block's entries that no compaction has replaced, and that no other block in force has taken over. */
export function entriesLeft(context: Context): (block: Block) => number[] {
  const { log } = analysisOf(context);
  const inForce = new Set(context.items.flatMap(({ block }) => block ?? []));
  const owners = new Map([...inForce].flatMap((block) => block.entryIds.map((id) => [id, block] as const)));
  return (block) => block.entryIds.flatMap((id) => ((owners.get(id) ?? block) === block ? (log.find(id) ?? []) : []));
}

/** The blocks that a compaction took, by id, each with the last state that it was in before that. */
export function compactedSpans({
  session,
  path,
}: Pick<Context, 'session' | 'path'>): Map<string, { span: BlockSpan; state: number }> {
  const { skeleton } = session;
  const compacted = new Map<string, { span: BlockSpan; state: number }>();
  let state = -1;
  for (const entry of path) {
    if (skeleton.kind[entry] === Kind.state) state = entry;
    if (skeleton.kind[entry] !== Kind.compaction || state < 0) continue;
    const firstKept = session.find(noteOf(skeleton, entry, 'compaction')?.firstKeptId ?? '');
    for (const span of noteOf(skeleton, state, 'state')?.spans ?? []) {
      if (session.find(span.firstId) < (firstKept < 0 ? entry : firstKept)) compacted.set(span.id, { span, state });
    }
  }
  return compacted;
}

/** Every block that can be recalled. A state keeps only those still in the context, so the others are looked up. */
export function recallableBlocks(context: Pick<Context, 'session' | 'path' | 'state'>): Block[] {
  const current = context.state?.blocks ?? [];
  const listed = new Set(current.map(({ id }) => id));
  const dropped = [...compactedSpans(context).values()].filter(({ span }) => !listed.has(span.id));
  const earlier = dropped.flatMap(({ span, state }) => {
    const { data } = context.session.read(state) as { data: StateData };
    return data.blocks.find(({ id }) => id === span.id) ?? [];
  });
  return [...earlier, ...current];
}

export function blockInfos(context: Context): BlockInfo[] {
  const { session, state, items } = context;
  const origins = new Map(items.flatMap(({ block, origin }) => (block ? [[block, origin]] : [])));
  const listed = new Set(state?.blocks);
  const left = entriesLeft(context);
  return recallableBlocks(context).map((block) => {
    const { blockId, ...face } = faceOf(session, block);
    const origin = origins.get(block);
    const unsent = listed.has(block) && left(block).length > 0 ? 'unmatched' : 'compacted';
    return {
      id: blockId,
      ...face,
      standing: !origin ? unsent : origin === 'projected' ? 'extension-only' : 'applied',
      summaryTokens: asCount(block.compressedApproxTokens),
    };
  });
}

export function requireBlock(blocks: Block[], id: string): Block {
  const block = blocks.findLast((candidate) => candidate.id === id);
  if (block) return block;
  if (blocks.length === 0) refuse('There is no block {id}: nothing is compressed on this branch.', { id });
  return refuse('There is no block {id} on this branch. It has {ids}.', {
    id,
    ids: blocks.map((b) => b.id).join(', '),
  });
}

/** A block's originals, exact and whole. */
export function originalsOf(session: Session, block: Pick<Block, 'entryIds'>): Message[] {
  return block.entryIds.flatMap((id) => {
    const entry = session.read(requireEntry(session, id));
    return entry.type === 'message' ? [entry.message] : storedMessages(entry);
  });
}

/** Gives a stored entry's messages as a model may read them again: without what another program has taken out. */
export function recallerOf({ session, path }: Context): (id: string) => Message[] {
  const masks = new Map<string, number>();
  for (const entry of path) {
    const edit = noteOf(session.skeleton, entry, 'edit');
    if (edit && !isOurEdit(session, entry)) masks.set(edit.targetId, entry);
  }
  return (id) => {
    const messages = storedMessages(session.read(requireEntry(session, id)));
    const mask = masks.has(id) ? session.read(masks.get(id) as number) : undefined;
    if (mask?.type !== 'context_edit') return messages;
    const { replacement } = mask;
    return replacement ? messages.map((message) => withContent(message, replacement)) : [];
  };
}
