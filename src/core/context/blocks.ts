import type { Block } from '../midcompact/records.ts';
import { refuse } from '../phrase.ts';
import { asCount, asText, type Message } from '../session/entry.ts';
import { requireEntry, type Session } from '../session/session.ts';
import type { Context } from './context.ts';
import { storedMessages } from './stored-messages.ts';

/**
 * `applied`: stock Pi sends the summary. `extension-only`: it takes pi-midcompact or Coppice's extension.
 * `unmatched`: some of the originals are still in the context's span, but the summary is not sent.
 * `compacted`: a later compaction replaced the whole block.
 */
export type BlockStanding = 'applied' | 'extension-only' | 'unmatched' | 'compacted';

export interface BlockInfo {
  id: string;
  topic: string;
  summary: string;
  standing: BlockStanding;
  /** The positions of its originals. */
  entries: number[];
  originalTokens: number;
  summaryTokens: number;
}

/** Gives a block's entries that no compaction has replaced, and that no other block in force has taken over. */
export function entriesLeft({ session, state, items, window }: Context): (block: Block) => number[] {
  const inWindow = new Map((state ? window.entries : []).map((entry) => [session.skeleton.ids[entry], entry]));
  const inForce = new Set(items.flatMap(({ block }) => block ?? []));
  const owners = new Map([...inForce].flatMap((block) => block.entryIds.map((id) => [id, block] as const)));
  return (block) =>
    block.entryIds.flatMap((id) => ((owners.get(id) ?? block) === block ? (inWindow.get(id) ?? []) : []));
}

export function blockInfos(context: Context): BlockInfo[] {
  const { session, state, items } = context;
  const origins = new Map(items.flatMap(({ block, origin }) => (block ? [[block, origin]] : [])));
  const left = entriesLeft(context);
  return (state?.blocks ?? []).map((block) => {
    const entries = block.entryIds.map((id) => session.find(id)).filter((entry) => entry >= 0);
    const origin = origins.get(block);
    const unsent = left(block).length > 0 ? 'unmatched' : 'compacted';
    return {
      id: block.id,
      topic: asText(block.topic),
      summary: block.summary,
      standing: !origin ? unsent : origin === 'projected' ? 'extension-only' : 'applied',
      entries,
      originalTokens: asCount(block.originalApproxTokens),
      summaryTokens: asCount(block.compressedApproxTokens),
    };
  });
}

export function requireBlock(blocks: Block[] | undefined, id: string): Block {
  const block = blocks?.find((candidate) => candidate.id === id);
  if (block) return block;
  if (!blocks?.length) refuse('There is no block {id}: nothing is compressed on this branch.', { id });
  return refuse('There is no block {id} on this branch. It has {ids}.', {
    id,
    ids: blocks.map((b) => b.id).join(', '),
  });
}

/** A block's originals, exact and whole. */
export function originalsOf(session: Session, block: Block): Message[] {
  return block.entryIds.flatMap((id) => {
    const entry = session.read(requireEntry(session, id));
    return entry.type === 'message' ? [entry.message] : storedMessages(entry);
  });
}
