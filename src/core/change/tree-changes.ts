import { assertObeys } from '../agents/agents.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { isPrompt } from '../graph/branches.ts';
import { refuse } from '../phrase.ts';
import { MARKER } from '../session/entry.ts';
import { oneLine, textOf } from '../session/message.ts';
import { requireEntry, type Session } from '../session/session.ts';
import { tipOf } from '../session/tree.ts';
import type { ChangeOf } from './change.ts';
import type { Outcome } from './outcome.ts';

/** Labels and names go under the tip whichever branch they are about, so that Pi resumes where it would have. */
export function label(session: Session, change: ChangeOf<'label'>): Outcome {
  requireEntry(session, change.entryId);
  const text = oneLine(change.label, Infinity) || undefined;
  return { parent: tipOf(session.skeleton), records: [{ type: 'label', targetId: change.entryId, label: text }] };
}

export function rename(session: Session, { name }: ChangeOf<'rename'>): Outcome {
  assertObeys(session.agent, 'names');
  return { parent: tipOf(session.skeleton), records: [{ type: 'session_info', name: oneLine(name, Infinity) }] };
}

/** As `/tree` does, a prompt is not resumed from but handed back, to be sent again or changed. */
export function branchPoint(session: Session, entry: number): Pick<Outcome, 'parent' | 'editorText'> {
  const { parent } = session.skeleton;
  if (!isPrompt(session.skeleton, entry)) return { parent: entry };
  return { parent: parent[entry], editorText: storedMessages(session.read(entry)).map(textOf).join('') };
}

export function resume(session: Session, change: ChangeOf<'resume'>): Outcome {
  const entry = requireEntry(session, change.entryId);
  const point = change.exact ? { parent: entry } : branchPoint(session, entry);
  const tip = tipOf(session.skeleton);
  if (point.parent === tip) refuse('Pi already resumes here.');
  const summary = change.summary?.trim();
  const fromId = session.skeleton.ids.of(tip);
  return { ...point, records: [summary ? { type: 'branch_summary', fromId, summary } : MARKER] };
}
