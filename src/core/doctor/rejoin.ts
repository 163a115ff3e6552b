/** Pi looks parents up once it has read the whole file, so a lost entry can be supplied at the end. */
import { MARKER } from '../change/tree-changes.ts';
import { isRecord, type Entry } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { Flag, type LineFault } from '../session/skeleton.ts';

/** How Pi starts every entry. Inside a string its quotes would be escaped. */
const OPENING = /\{"type":"\w{1,40}","id":"([^"\\]{1,100})","parentId":(?:null|"([^"\\]{1,100})")/g;
/** Each try parses the rest of the line. */
const TRIES = 4;

function textOf({ text }: Session, { offset, length }: LineFault): string {
  return text?.(offset, length) ?? '';
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether Pi keeps a line as a record, whatever it holds. */
export function isPiRecord(session: Session, fault: LineFault): boolean {
  return Boolean(parsed(textOf(session, fault)));
}

/** A line after `tip` that Pi would take for the last entry. */
export function strayTip(session: Session, tip: number): LineFault | undefined {
  const { faults, line } = session.skeleton;
  return faults.findLast(
    (fault) => fault.kind === 'not-an-entry' && fault.line > line[tip] && isPiRecord(session, fault),
  );
}

/** A running Pi appends without looking, so its next entry lands on the end of a line that was cut short. */
export function trappedEntry(session: Session, fault: LineFault): Entry | undefined {
  if (fault.kind !== 'broken-line') return undefined;
  const text = textOf(session, fault);
  const starts = Array.from(text.matchAll(OPENING), ({ index }) => index);
  const entry = starts
    .slice(-TRIES)
    .map((start) => parsed(text.slice(start)))
    .find(isRecord) as Entry | undefined;
  return entry && session.find(entry.id) < 0 ? entry : undefined;
}

/**
 * The entries that the file lacks: those trapped in broken lines, whole, and a marker in the place of each missing
 * parent. `newest` is a trapped entry that was written after all the others.
 */
export function lostEntries(session: Session, timestamp: string): { entries: Entry[]; newest?: string } {
  const { faults, unlinked, flags, ids, line, count } = session.skeleton;
  const lost = new Map<string, Entry>();
  const namedParents = new Map<string, string | null>();
  let newest: string | undefined;
  for (const fault of faults) {
    for (const [, id, parentId] of textOf(session, fault).matchAll(OPENING)) namedParents.set(id, parentId ?? null);
    const entry = trappedEntry(session, fault);
    if (entry) lost.set(entry.id, entry);
    if (entry && fault.line > (line[count - 1] ?? 0)) newest = entry.id;
  }

  const trapped = new Set(lost.keys());
  const supply = (id: string | null, previous: string): void => {
    if (!id || lost.has(id) || session.find(id) >= 0) return;
    const named = namedParents.get(id);
    const isKnown = named === null || (named !== undefined && (session.find(named) >= 0 || trapped.has(named)));
    lost.set(id, { ...MARKER, id, parentId: isKnown ? named : previous, timestamp });
  };
  for (const [key, id] of Object.entries(unlinked)) {
    const at = Number(key);
    if (at > 0 && flags[at] & Flag.orphan) supply(id, ids[at - 1]);
  }
  if (newest && count > 0) supply((lost.get(newest) as Entry).parentId, ids[count - 1]);
  return { entries: [...lost.values()], newest };
}
