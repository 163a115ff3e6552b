/** A session as an export shows it. */
import { batchOf } from '../context/ownership.ts';
import { messageKey } from '../midcompact/message-key.ts';
import { NO_USAGE, type Content, type Entry, type Message, type ThinkingBlock } from '../session/entry.ts';
import { blocksOf } from '../session/message.ts';
import { withSoundThinking } from '../session/providers.ts';
import type { Session } from '../session/session.ts';
import { Flag, Kind, notesOf } from '../session/skeleton.ts';
import { storedMessages } from '../session/stored-messages.ts';
import type { Masker } from '../session/masker.ts';

const LEFT_OUT: Content = [{ type: 'text', text: '[Another program took this out of the context.]' }];

/** Puts what another program's latest edit left of an entry in its place, and in that of every earlier edit of it. */
export function honouringEdits(session: Session, branch: Int32Array): Session {
  const onBranch = new Set(branch);
  const edits = new Map<string, number>();
  for (const [edit, { targetId, omits }] of notesOf(session.skeleton, 'edit')) {
    if (!batchOf(session, edit) && (!omits || onBranch.has(edit))) edits.set(targetId, edit);
  }
  const read = (at: number): Entry => {
    const entry = session.read(at);
    const edit = edits.get(entry.type === 'context_edit' ? entry.targetId : entry.id) ?? -1;
    const latest = edit > at ? session.read(edit) : undefined;
    if (latest?.type !== 'context_edit') return entry;
    const given = latest.replacement?.content ?? LEFT_OUT;
    const content: Content = typeof given === 'string' ? [{ type: 'text', text: given }] : given;
    if (entry.type === 'context_edit') return { ...entry, replacement: entry.replacement && { content } };
    if (entry.type === 'custom_message') return { ...entry, content, details: undefined };
    if (entry.type !== 'message') return entry;
    // A graft's stamp repeats its text.
    const coppice = entry.coppice?.change
      ? { ...entry.coppice, change: { kind: entry.coppice.change.kind } }
      : entry.coppice;
    return { ...entry, coppice, message: { ...entry.message, content, details: undefined } as Message };
  };
  return { ...session, read };
}

/**
 * Masks the entries of a branch of `session`, which is what is shown of `stored`. It reads them all first, so that the
 * masker's counts are complete on return.
 */
export function maskedSession(stored: Session, session: Session, branch: Int32Array, masker: Masker): Session {
  const changed = new Map<number, Entry>();
  const newKeys = new Map<string, string>();
  for (const at of branch) {
    const [original, honoured] = [stored.read(at), session.read(at)];
    const entry = masker.value(honoured);
    const text = JSON.stringify(original);
    const hasChanged = ({ thinking }: ThinkingBlock): boolean => !text.includes(JSON.stringify(thinking ?? ''));
    const isStale = changed.size > 0 || JSON.stringify(entry) !== text;
    if (isStale && entry.type === 'message' && entry.message?.role === 'assistant') {
      const content = withSoundThinking(entry.message, entry.message.content, hasChanged);
      entry.message = { ...entry.message, content };
    } else if (isStale && entry.type === 'context_edit' && entry.replacement) {
      const target = session.find(entry.targetId);
      const [reply] = target < 0 ? [] : storedMessages(stored.read(target));
      if (reply) entry.replacement = { content: withSoundThinking(reply, entry.replacement.content, hasChanged) };
    }
    // pi-midcompact knows a block's messages by keys that are made from their text.
    const renew = (_: string, value: unknown): unknown => (typeof value === 'string' && newKeys.get(value)) || value;
    const masked = JSON.stringify(entry, entry.type === 'custom' ? renew : undefined);
    if (masked === text) continue;
    changed.set(at, JSON.parse(masked) as Entry);
    const [[before], [after]] = [storedMessages(original), storedMessages(entry)];
    if (before && after) newKeys.set(messageKey(before), messageKey(after));
  }
  return { ...session, read: (at) => changed.get(at) ?? session.read(at) };
}

/** Masks what a session says of itself outside its entries: its folder, its name and its labels. */
export function withMaskedNames(session: Session, masker: Masker): Session {
  const skeleton = { ...session.skeleton, notes: masker.value(session.skeleton.notes) };
  return { ...session, skeleton, header: masker.value(session.header) };
}

/** Only what the user and the model said to each other. */
export function conversationOf(session: Session, branch: Int32Array): { session: Session; branch: Int32Array } {
  const { kind, flags, parent } = session.skeleton;
  const said = branch.filter((at) => kind[at] === Kind.user || (kind[at] === Kind.assistant && flags[at] & Flag.text));
  const joined = parent.slice();
  said.forEach((at, place) => (joined[at] = said[place - 1] ?? -1));
  const read = (at: number): Entry => {
    const entry = session.read(at);
    if (entry.type !== 'message' || entry.message.role !== 'assistant') return entry;
    const content = blocksOf(entry.message).flatMap((block) =>
      block.type === 'text' ? { type: 'text' as const, text: block.text } : [],
    );
    return { ...entry, message: { ...entry.message, content, stopReason: 'stop', usage: NO_USAGE } };
  };
  return { session: { ...session, skeleton: { ...session.skeleton, parent: joined }, read }, branch: said };
}
