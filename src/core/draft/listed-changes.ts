/** A plan as a person checks it: one change for each summary, and for each other atom that loses something. */
import type { Bounds } from '../change/ranges.ts';
import { keyOfTarget } from '../deletion/target.ts';
import type { Draft } from './draft.ts';
import type { Placed } from './edit-ranges.ts';
import type { Outlook } from './outlook.ts';
import type { AtomRow } from './timeline.ts';

export interface ListedChange extends Bounds {
  way: 'summary' | 'trimmed' | 'deleted';
  /** Absent if it was made by hand. */
  reason?: string;
  attention: number;
}

/** Words that no rule has checked are the first thing to read. */
const OF_A_WRITTEN_SUMMARY = 2;

/** An id may be any text, such as `constructor`. */
const ownValue = <Value>(record: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** In context order. */
export function listChanges(
  atoms: AtomRow[],
  positions: Map<string, number>,
  ranges: Placed[],
  draft: Pick<Draft, 'trims' | 'deletions' | 'reasons' | 'attention'>,
  { gone, trimmed }: Pick<Outlook, 'gone' | 'trimmed'>,
): ListedChange[] {
  const byAtom = new Map<number, ListedChange>();
  const deletedIn = new Uint32Array(atoms.length);
  const add = (entryId: string): void => {
    const at = positions.get(entryId);
    if (at !== undefined) byAtom.set(at, { first: at, last: at, way: 'trimmed', attention: 0 });
  };
  trimmed.forEach(add);
  for (const { kind, entryId } of gone) {
    add(entryId);
    if (kind === 'entry') deletedIn[positions.get(entryId) ?? -1]++;
  }
  for (const [at, change] of byAtom) if (deletedIn[at] === atoms[at].entries.length) change.way = 'deleted';

  const explain = (entryId: string, reason: string | undefined, attention = 0): void => {
    const change = byAtom.get(positions.get(entryId) ?? -1);
    if (!change || reason === undefined || (change.reason !== undefined && attention <= change.attention)) return;
    Object.assign(change, { reason, attention });
  };
  for (const { entryId, reason, attention } of draft.trims) explain(entryId, reason, attention);
  for (const target of draft.deletions) {
    explain(target.entryId, ownValue(draft.reasons, target.entryId), ownValue(draft.attention, keyOfTarget(target)));
  }

  for (const { first, last, author, reason, attention = 0 } of ranges) {
    for (let at = first; at <= last; at++) byAtom.delete(at);
    const worth = author === 'suggestion' ? attention : OF_A_WRITTEN_SUMMARY;
    byAtom.set(first, { first, last, way: 'summary', reason, attention: worth });
  }
  return [...byAtom.values()].sort((a, b) => a.first - b.first);
}

/**
 * Those most worth a look come first. Each further change with the same reason counts for less, so that the first few
 * show every kind of loss. Changes by hand keep their order.
 */
export function inOrderOfWorth(changes: ListedChange[], sizeOf: (change: ListedChange) => number): ListedChange[] {
  const sorted = changes
    .map((change) => ({ change, weight: change.reason === undefined ? 0 : sizeOf(change) }))
    .sort((a, b) => b.change.attention - a.change.attention || b.weight - a.weight);
  const met = new Map<string | undefined, number>();
  const ranked = sorted.map(({ change }) => {
    const earlier = change.attention === OF_A_WRITTEN_SUMMARY ? 0 : (met.get(change.reason) ?? 0);
    met.set(change.reason, earlier + 1);
    return { change, worth: change.attention / (1 + earlier ** 2) };
  });
  return ranked.sort((a, b) => b.worth - a.worth).map(({ change }) => change);
}
