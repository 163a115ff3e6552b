import { appliesEdits } from '../agents/agents.ts';
import { LIMITS } from '../limits.ts';
import { messageKey } from '../midcompact/message-key.ts';
import { matchBlocks } from '../midcompact/projection.ts';
import type { Block, StateData } from '../session/midcompact-records.ts';
import { carriedBlockId, summaryMessage } from '../midcompact/summary.ts';
import { refuse } from '../phrase.ts';
import type { Message } from '../session/entry.ts';
import { textOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Kind } from '../session/skeleton.ts';
import { pathTo } from '../session/tree.ts';
import { isOurEdit } from './ownership.ts';
import { overridesIn, withContent, type Override } from './overrides.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { bearsMessage, contextWindow, type ContextWindow } from './window.ts';

/** One message of the context, and where it comes from. */
export interface ContextItem {
  entry: number;
  id: string;
  message: Message;
  /**
   * `stored` is a `message` entry as it was written, `derived` is made by Pi from another kind of entry, `edited` has
   * other content than was stored, and `projected` is pi-midcompact's summary in place of `entry` and those after it.
   */
  origin: 'stored' | 'derived' | 'edited' | 'projected';
  /** Another program made the edit, perhaps to take out a secret. */
  isForeign?: boolean;
  /** The block whose summary this message holds. */
  block?: Block;
}

export interface Context {
  session: Session;
  leaf: number;
  path: Int32Array;
  window: ContextWindow;
  overrides: Map<string, Override>;
  /** The latest `midcompact-state` on the path. */
  state?: StateData;
  /** The replies in the window that only tell Pi a size, omitted or not. They are no items. */
  sizeReplies: number[];
  /** What stock Pi sends. */
  unprojected: ContextItem[];
  /** The same, with the blocks that only an extension applies. */
  items: ContextItem[];
}

export function stateOnPath(session: Session, path: Int32Array): StateData | undefined {
  const { kind } = session.skeleton;
  const latest = kind.includes(Kind.state) ? path.findLast((entry) => kind[entry] === Kind.state) : undefined;
  return latest === undefined ? undefined : (session.read(latest) as { data: StateData }).data;
}

function itemsOf(session: Session, entry: number, override: Override | undefined): ContextItem[] {
  const stored = session.read(entry);
  return storedMessages(stored).map((original): ContextItem => {
    const message = override?.replacement ? withContent(original, override.replacement) : original;
    const changed = override && message !== original && JSON.stringify(message) !== JSON.stringify(original);
    const whole = stored.type === 'message' && original === stored.message;
    if (!changed) return { entry, id: stored.id, message: original, origin: whole ? 'stored' : 'derived' };
    return { entry, id: stored.id, message, origin: 'edited', isForeign: !isOurEdit(session, override.by) };
  });
}

function markCarriers(items: ContextItem[], blocks: Block[]): void {
  const blocksById = new Map(blocks.map((block) => [block.id, { block, ids: new Set(block.entryIds) }]));
  for (const item of items) {
    if (item.origin !== 'edited') continue;
    const named = blocksById.get(carriedBlockId(textOf(item.message)) ?? '');
    if (named?.ids.has(item.id)) item.block = named.block;
  }
}

function project(items: ContextItem[], blocks: Block[], absent: Message[]): ContextItem[] {
  const messages = items.map((item) => item.message);
  const pieces: ContextItem[][] = [];
  let next = 0;
  for (const { block, start, end } of matchBlocks(messages, blocks, new Set(absent.map(messageKey)))) {
    const message = summaryMessage(block, messages[start].timestamp);
    pieces.push(items.slice(next, start), [{ ...items[start], message, origin: 'projected', block }]);
    next = end;
  }
  return next === 0 ? items : [...pieces, items.slice(next)].flat();
}

/** What the model gets at `leaf`. With `skip`, what it would get had those entries not been written. */
export function contextAt(session: Session, leaf: number, skip?: (entry: number) => boolean): Context {
  const { skeleton, agent } = session;
  const path = skip ? pathTo(skeleton, leaf).filter((entry) => !skip(entry)) : pathTo(skeleton, leaf);
  const window = contextWindow(skeleton, path, agent);
  const overrides = overridesIn(session, window);
  const sent = window.entries.filter(
    (entry) => bearsMessage(skeleton.kind[entry]) && overrides.get(skeleton.ids.of(entry))?.replacement !== null,
  );
  const bytes = sent.reduce((sum, entry) => sum + skeleton.length[entry], 0);
  if (bytes > LIMITS.contextBytes) {
    const sizes = { size: Math.ceil(bytes / 2 ** 20), limit: LIMITS.contextBytes / 2 ** 20 };
    refuse('The context here is {size} MB, over the limit of {limit} MB. Choose an earlier entry.', sizes);
  }

  const unprojected = sent.flatMap((entry) => itemsOf(session, entry, overrides.get(skeleton.ids.of(entry))));
  const state = appliesEdits(agent) ? stateOnPath(session, path) : undefined;
  markCarriers(unprojected, state?.blocks ?? []);
  const sizeReplies = window.entries.filter((entry) => skeleton.kind[entry] === Kind.sizeReply);
  const absent = state ? sizeReplies.flatMap((entry) => storedMessages(session.read(entry))) : [];
  const items = project(unprojected, state?.blocks ?? [], absent);
  return { session, leaf, path, window, overrides, state, sizeReplies, unprojected, items };
}
