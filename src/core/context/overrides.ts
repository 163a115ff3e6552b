import { appliesDeletionRecords, appliesEdits } from '../agents/agents.ts';
import { storedMessages } from '../session/stored-messages.ts';
import type { ContextWindow } from './window.ts';
import { isRecord, type DeletionTarget, type Entry, type Message, type Replacement } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { noteOf } from '../session/skeleton.ts';

/** What stands in place of an entry's content, and the entry that put it there. */
export interface Override {
  replacement: Replacement;
  by: number;
}

type Editable = Extract<Message, { role: 'user' | 'assistant' | 'toolResult' | 'custom' }>;

/** Whether a `context_edit` may name the message. */
export function isEditable(message: Message): message is Editable {
  return ['user', 'assistant', 'toolResult', 'custom'].includes(message.role);
}

export function withContent(message: Message, { content }: NonNullable<Replacement>): Message {
  if (!isEditable(message)) return message;
  const needsBlocks = typeof content === 'string' && (message.role === 'assistant' || message.role === 'toolResult');
  return { ...message, content: needsBlocks ? [{ type: 'text', text: content }] : content };
}

/** The targets of a deletion entry of either agent. */
export function targetsOf(entry: Entry): DeletionTarget[] {
  const record: unknown = entry.type === 'custom' ? entry.data : entry;
  const targets: unknown[] = isRecord(record) && Array.isArray(record.deletedTargets) ? record.deletedTargets : [];
  return targets.filter((target): target is DeletionTarget => isRecord(target) && typeof target.entryId === 'string');
}

function editOverrides(session: Session, entries: number[]): Map<string, Override> {
  const overrides = new Map<string, Override>();
  for (const by of entries.toReversed()) {
    const note = noteOf(session.skeleton, by, 'edit');
    if (!note || overrides.has(note.targetId)) continue;
    const edit = note.omits ? undefined : session.read(by);
    overrides.set(note.targetId, { replacement: edit?.type === 'context_edit' ? edit.replacement : null, by });
  }
  return overrides;
}

function recordOverrides(session: Session, entries: number[]): Map<string, Override> {
  const overrides = new Map<string, Override>();
  const deletedBlocks = new Map<string, Set<number>>();
  for (const by of entries) {
    if (!noteOf(session.skeleton, by, 'deletion')?.atomic) continue;
    for (const target of targetsOf(session.read(by))) {
      const { entryId } = target;
      if (session.find(entryId) < 0 || overrides.get(entryId)?.replacement === null) continue;
      if (target.kind === 'entry') {
        overrides.set(entryId, { replacement: null, by });
        continue;
      }
      const [message] = storedMessages(session.read(session.find(entryId)));
      if (!message || !isEditable(message) || !Array.isArray(message.content)) continue;
      const deleted = (deletedBlocks.get(entryId) ?? new Set<number>()).add(target.blockIndex);
      deletedBlocks.set(entryId, deleted);
      const content = message.content.filter((_, index) => !deleted.has(index));
      overrides.set(entryId, { replacement: content.length > 0 ? { content } : null, by });
    }
  }
  return overrides;
}

/** The edits or deletions in force, by the id of their target. */
export function overridesIn(session: Session, { boundary, entries }: ContextWindow): Map<string, Override> {
  if (appliesEdits(session.agent)) return editOverrides(session, entries);
  // An Atomic that writes line boundaries no longer obeys deletions.
  return appliesDeletionRecords(session.agent) && boundary < 0
    ? recordOverrides(session, entries)
    : new Map<string, Override>();
}
