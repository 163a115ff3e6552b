import { overlaps, type Bounds, type Span } from '../change/ranges.ts';
import type { DraftRange } from './draft.ts';
import type { AtomSlot } from './timeline.ts';

/** A draft's range at its place among the atoms. Lists of them are in context order and never overlap. */
export type Placed = Span & Omit<DraftRange, 'start' | 'end'>;

/** Those of a draft's ranges that the atoms still hold whole. */
export function place(ranges: DraftRange[], positions: Map<string, number>): Placed[] {
  const placed = ranges.flatMap(({ start, end, ...rest }) => {
    const [first, last] = [positions.get(start), positions.get(end)];
    return first === undefined || last === undefined ? [] : { ...rest, first, last };
  });
  return inOrder(placed);
}

export function pin(placed: Placed[], slots: AtomSlot[]): DraftRange[] {
  return placed.map(({ first, last, ...rest }) => ({ ...rest, start: slots[first].id, end: slots[last].id }));
}

/** The runs between two atoms that can be ranges. */
export function runsIn(slots: AtomSlot[], first: number, last: number): Bounds[] {
  const runs: Bounds[] = [];
  for (let at = first; at <= last; at++) {
    const run = runs.at(-1);
    if (slots[at].protection) continue;
    if (run?.last === at - 1) run.last = at;
    else runs.push({ first: at, last: at });
  }
  return runs.filter((run) => slots.slice(run.first, run.last + 1).some((slot) => slot.carries));
}

/** Ranges over `runs`, the first of which inherits the words of `from`. */
function rangesOver(runs: Bounds[], from: Placed[], newKey: () => string): Placed[] {
  const summary = from
    .map((range) => range.summary.trim())
    .filter(Boolean)
    .join('\n');
  const topic = from.find((range) => range.topic)?.topic ?? '';
  return runs.map((run, at) => ({
    ...run,
    key: (at === 0 && from[0]?.key) || newKey(),
    topic,
    summary: at === 0 ? summary : '',
    author: 'person',
  }));
}

/** A range that a person has touched is theirs, and the reason that it was suggested for no longer holds. */
export function byHand<Own extends Omit<DraftRange, 'start' | 'end'>>(range: Own): Own {
  return { ...range, author: 'person', reason: undefined, attention: undefined };
}

function inOrder(ranges: Placed[]): Placed[] {
  return ranges.sort((a, b) => a.first - b.first);
}

/** Makes the atoms `first` to `last` one range, or several around protected atoms. Ranges that it touches join in. */
export function cover(
  ranges: Placed[],
  slots: AtomSlot[],
  first: number,
  last: number,
  newKey: () => string,
): Placed[] {
  const touched = ranges.filter((range) => overlaps(range, { first, last }));
  const runs = runsIn(slots, Math.min(first, touched[0]?.first ?? first), Math.max(last, touched.at(-1)?.last ?? last));
  const covered = runs.flatMap((run) => {
    const joining = touched.filter((range) => overlaps(range, run));
    return rangesOver([run], joining, newKey);
  });
  return inOrder([...ranges.filter((range) => !touched.includes(range)), ...covered]);
}

/** Takes the atoms `first` to `last` out of every range. With `last` just before `first`, it splits a range there. */
export function keep(ranges: Placed[], slots: AtomSlot[], first: number, last: number, newKey: () => string): Placed[] {
  return ranges.flatMap((range) => {
    if (!overlaps(range, { first, last })) return range;
    const runs = [...runsIn(slots, range.first, first - 1), ...runsIn(slots, last + 1, range.last)];
    return rangesOver(runs, [range], newKey);
  });
}

/** Moves one end of a range toward an atom, as far as protected atoms and other ranges allow. */
export function moveEdge(
  ranges: Placed[],
  slots: AtomSlot[],
  key: string,
  edge: 'first' | 'last',
  to: number,
): Placed[] {
  return ranges.map((range, index) => {
    if (range.key !== key) return range;
    const lowest = edge === 'first' ? (ranges[index - 1]?.last ?? -1) + 1 : range.first;
    const highest = edge === 'last' ? (ranges[index + 1]?.first ?? slots.length) - 1 : range.last;
    const goal = Math.min(Math.max(to, lowest), highest);
    let at = range[edge];
    while (at !== goal && !slots[at + Math.sign(goal - at)].protection) at += Math.sign(goal - at);
    const moved: Placed = { ...byHand(range), [edge]: at };
    return at !== range[edge] && runsIn(slots, moved.first, moved.last).length > 0 ? moved : range;
  });
}
