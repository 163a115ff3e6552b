/** Pi looks parents up once it has read the whole file, so a lost entry can be supplied at the end. */
import { isRecord, MARKER, type Entry } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import type { LineFault } from '../session/skeleton.ts';
import { forest } from './forest.ts';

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

/** A backslash that starts no escape, as a program that masks text leaves one, or else a whole escape. */
const ESCAPE = /\\(u[\dA-Fa-f]{4}|["\\/bfnrt])?/g;

/** The entry of a line that only bad escapes break. Each such backslash is read as itself. */
export function recoveredEntry(session: Session, fault: LineFault): Entry | undefined {
  if (fault.kind !== 'broken-line') return undefined;
  const entry = parsed(
    textOf(session, fault).replace(ESCAPE, (escape, letters?: string) => (letters ? escape : `\\${escape}`)),
  );
  return isRecord(entry) && typeof entry.id === 'string' && session.find(entry.id) < 0
    ? (entry as unknown as Entry)
    : undefined;
}

/**
 * The entries that the file lacks: those that broken lines still hold whole, and a marker in the place of each missing
 * parent. `newest` is a trapped entry that was written after all the others.
 */
export function lostEntries(session: Session, timestamp: string): { entries: Entry[]; newest?: string } {
  const { faults, unlinked, parent: stored, ids, line, count } = session.skeleton;
  /** Each with the entry that stood before it in the file, for when its own parent is not known. */
  const lost = new Map<string, { entry: Entry; previous: number; position: number }>();
  const supply = (entry: Entry, previous: number): void => {
    if (session.find(entry.id) < 0 && !lost.has(entry.id))
      lost.set(entry.id, { entry, previous, position: count + lost.size });
  };
  const namedParents = new Map<string, string | null>();
  let newest: string | undefined;
  let next = 0;
  for (const fault of faults) {
    while (line[next] < fault.line) next++;
    for (const [, id, parentId] of textOf(session, fault).matchAll(OPENING)) namedParents.set(id, parentId ?? null);
    const entry = recoveredEntry(session, fault) ?? trappedEntry(session, fault);
    if (entry) supply(entry, next - 1);
    if (entry && next === count) newest = entry.id;
  }
  const orphans = Object.entries(unlinked).map(([at, id]) => [Number(at), id] as const);
  for (const [at, id] of orphans) {
    const named = namedParents.get(id);
    if (at > 0) supply({ ...MARKER, id, parentId: named === undefined ? id : named, timestamp }, at - 1);
  }

  const { parent, offer } = forest(count + lost.size);
  const positionOf = (id: string): number => lost.get(id)?.position ?? session.find(id);
  stored.forEach((above, at) => offer(at, above));
  for (const [at, id] of orphans) offer(at, positionOf(id));
  const children = [...lost.values()].filter(({ entry }) => entry.parentId !== null);
  for (const { entry, position } of children) offer(position, positionOf(entry.parentId as string));
  for (const { previous, position } of children) offer(position, previous);

  const all = [...ids.slice(0, count), ...lost.keys()];
  const entries = [...lost.values()].map(({ entry, position }) => ({
    ...entry,
    parentId: all[parent[position]] ?? null,
  }));
  return { entries, newest };
}
