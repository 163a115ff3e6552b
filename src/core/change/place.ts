/** Where in the tree a commit goes. It must leave no transaction of pi-midcompact's open, whose abort would drop it. */
import { isPlanningRecord, planningIn, transactionAt, type OpenTransaction } from '../midcompact/transaction.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import { oneLine, textOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Kind } from '../session/skeleton.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { newestLeafUnder, tipOf } from '../session/tree.ts';
import type { Line, Writer } from './outcome.ts';

export interface CommitPlace {
  /** The entry whose context the commit changes. */
  leaf: number;
  /** The entry that its lines go under. */
  parent: number;
  /** The entries between the two. The batch repeats them first, since only leaving the path closes a transaction. */
  repeated: number[];
  /** The planning talk among those, which is then left out. */
  planning: number[];
  closes?: OpenTransaction;
  notes: Phrase[];
}

const LISTED_TURNS = 10;

export const MOVES_RESUME_POINT = phrase('This is not the branch that Pi resumes. Afterwards it will be.');

export function plainPlace(leaf: number, notes: Phrase[] = []): CommitPlace {
  return { leaf, parent: leaf, repeated: [], planning: [], notes };
}

/** The end of the anchor's branch, so that later work stays. */
export function branchEnd({ skeleton }: Session, anchor: number): CommitPlace {
  const leaf = newestLeafUnder(skeleton, anchor);
  return plainPlace(leaf, leaf === tipOf(skeleton) ? [] : [MOVES_RESUME_POINT]);
}

function planningNote(session: Session, turns: number[][]): Phrase {
  const prompts = turns.slice(0, LISTED_TURNS).map(([first]) => {
    return `“${oneLine(storedMessages(session.read(first)).map(textOf).join(''), 60)}”`;
  });
  return phrase('The planning talk in the terminal leaves the context. Messages: {count}, after {prompts}', {
    count: turns.flat().length,
    prompts: prompts.join(', ') + (turns.length > LISTED_TURNS ? ', …' : ''),
  });
}

function closingPlace(session: Session, end: CommitPlace, closes: OpenTransaction, anchor: number): CommitPlace {
  const { kind, parent: parents } = session.skeleton;
  const parent = parents[closes.since[0]];
  const { turns, holdsWork } = planningIn(session, closes);
  const notes = [...end.notes, ...(turns.length > 0 ? [planningNote(session, turns)] : [])];
  if (!holdsWork && !closes.since.includes(anchor)) return { ...plainPlace(parent, notes), closes };

  if (holdsWork) notes.push(phrase('This closes pi-midcompact’s draft. The work since it was opened stays.'));
  // Labels and names hold wherever in the tree they are, and usage has been paid for.
  const staysBehind = new Set<number>([Kind.label, Kind.name, Kind.usage]);
  const repeated = closes.since.filter((entry) => !isPlanningRecord(session, entry) && !staysBehind.has(kind[entry]));
  return { leaf: end.leaf, parent, repeated, planning: turns.flat(), closes, notes };
}

export function commitPlace(session: Session, anchor: number): CommitPlace {
  const end = branchEnd(session, anchor);
  const open = transactionAt(session, end.leaf);
  return open ? closingPlace(session, end, open, anchor) : end;
}

export function abortPlace(session: Session, tip: number): CommitPlace {
  const open = transactionAt(session, tip) ?? refuse('pi-midcompact has no draft open on the branch that Pi resumes.');
  return closingPlace(session, plainPlace(tip), open, open.anchor);
}

/** `value` with each id in `ids` replaced, at any depth. */
export function withIds<Value>(value: Value, ids: Map<string, string>): Value {
  if (ids.size === 0) return value;
  const replace = (_: string, inner: unknown): unknown =>
    typeof inner === 'string' ? (ids.get(inner) ?? inner) : inner;
  return JSON.parse(JSON.stringify(value), replace) as Value;
}

/** Copies of entries, and the new id of each. Messages stay the same to the byte; records name the copies. */
export function copiesOf(
  session: Session,
  entries: number[],
  writer: Writer,
): { lines: Line[]; ids: Map<string, string> } {
  const ids = new Map(entries.map((entry) => [session.skeleton.ids.of(entry), writer.newId()]));
  const lines = entries.map((entry): Line => {
    const { id, parentId, coppice, ...body } = session.read(entry);
    return { ...(body.type === 'message' ? body : withIds(body, ids)), id: ids.get(id), copyOf: id };
  });
  return { lines, ids };
}
