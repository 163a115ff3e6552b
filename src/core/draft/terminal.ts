import type { Range } from '../change/change.ts';
import { rangeOf } from '../change/plan-file.ts';
import { analysisOf } from '../context/analysis.ts';
import { contextAt } from '../context/context.ts';
import { isSelection } from '../session/midcompact-records.ts';
import { planningIn, transactionAt } from '../midcompact/transaction.ts';
import { asText } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { Kind, noteOf } from '../session/skeleton.ts';

/** The draft that pi-midcompact has open at a leaf. */
export interface TerminalDraft {
  /** The entry of this revision, or of the transaction if there is none yet. */
  entryId: string;
  revision: number;
  anchor: string;
  ranges: Range[];
  /** Whether ordinary work has gone on after it, so that its branch is more than planning. */
  holdsWork: boolean;
}

export function terminalDraftAt(session: Session, leaf: number): TerminalDraft | undefined {
  const open = transactionAt(session, leaf);
  const commits = (entry: number): boolean => noteOf(session.skeleton, entry, 'state')?.transactionId === open?.data.id;
  if (!open || open.since.some(commits)) return undefined;
  const { atoms, positions } = analysisOf(contextAt(session, open.anchor));
  const isTurn = (id: string): boolean => session.skeleton.kind[session.find(id)] !== Kind.sizeReply;
  const ranges = (open.draft?.data.ranges ?? []).filter(isSelection).map(({ entryIds, topic, summary }): Range => {
    const [start, end] = [asText(entryIds.find(isTurn)), asText(entryIds.findLast(isTurn))];
    const [first, last] = [positions.get(start), positions.get(end)];
    const words = { topic: asText(topic), summary };
    return first === undefined || last === undefined
      ? { start, end, ...words }
      : rangeOf(atoms, { first, last, ...words });
  });
  return {
    entryId: session.skeleton.ids.of(open.draft?.entry ?? open.entry),
    revision: open.draft?.data.revision ?? 0,
    anchor: open.data.anchorEntryId,
    ranges,
    holdsWork: planningIn(session, open).holdsWork,
  };
}
