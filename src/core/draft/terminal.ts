import type { Range } from '../change/change.ts';
import { rangeOf } from '../change/plan-file.ts';
import { atomPositions } from '../change/ranges.ts';
import { atomsOf } from '../context/atoms.ts';
import { contextAt } from '../context/context.ts';
import { isSelection } from '../midcompact/records.ts';
import { holdsWork, transactionAt } from '../midcompact/transaction.ts';
import { asText } from '../session/entry.ts';
import type { Session } from '../session/session.ts';

/** The draft that pi-midcompact has open at a leaf. */
export interface TerminalDraft {
  /** The entry of this revision, or of the transaction if there is none yet. */
  entryId: string;
  revision: number;
  anchor: string;
  ranges: Range[];
  /** Whether ordinary work has gone on after it, so that its branch is more than planning. */
  overtaken: boolean;
}

export function terminalDraftAt(session: Session, leaf: number): TerminalDraft | undefined {
  const open = transactionAt(session, leaf);
  if (!open) return undefined;
  const atoms = atomsOf(contextAt(session, open.anchor).items);
  const positions = atomPositions(atoms);
  const ranges = (open.draft?.data.ranges ?? []).filter(isSelection).map(({ entryIds, topic, summary }): Range => {
    const [start, end] = [asText(entryIds[0]), asText(entryIds.at(-1))];
    const [first, last] = [positions.get(start), positions.get(end)];
    const words = { topic: asText(topic), summary };
    return first === undefined || last === undefined
      ? { start, end, ...words }
      : rangeOf(atoms, { first, last, ...words });
  });
  return {
    entryId: session.skeleton.ids[open.draft?.entry ?? open.planning[0]],
    revision: open.draft?.data.revision ?? 0,
    anchor: open.data.anchorEntryId,
    ranges,
    overtaken: holdsWork(session, open),
  };
}
