/** A draft holds wishes, and the context can change under them. This gives the part that can be committed, always. */
import { obeys } from '../agents/agents.ts';
import type { ChangeOf, Range } from '../change/change.ts';
import { itemsIn, type Bounds } from '../change/ranges.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { fitDeletions } from '../deletion/fit.ts';
import { Refusal } from '../phrase.ts';
import type { DeletionTarget, Message } from '../session/entry.ts';
import { trimMessage, type Trim } from '../trim/trim.ts';
import { runsIn } from './edit-ranges.ts';
import type { PositionOf } from './merge.ts';
import { atomSlot, type AtomSlot } from './timeline.ts';

type Laid<Own> = Omit<Own, 'start' | 'end'> & Bounds;

/**
 * Lays ranges over atoms, in order and apart. One that has lost messages, or come to hold a protected one, shrinks to
 * what is left and keeps its words. It is stranded only if nothing is left.
 */
export function fitRanges<Own extends Range>(
  ranges: Own[],
  slots: AtomSlot[],
  positions: Map<string, number>,
  positionOf: PositionOf,
): { placed: Laid<Own>[]; stranded: Own[] } {
  const boundsOf = ({ start, end }: Range): Bounds => {
    const [first, last] = [positions.get(start), positions.get(end)];
    if (first !== undefined && last !== undefined) return { first, last };
    const [from, to] = [positionOf(start), positionOf(end)];
    const isInside = ({ protection, entries }: AtomSlot): boolean =>
      !protection && from >= 0 && from <= entries[0] && entries[0] <= to;
    return { first: Math.max(slots.findIndex(isInside), 0), last: slots.findLastIndex(isInside) };
  };

  const placed: Laid<Own>[] = [];
  const stranded: Own[] = [];
  const located = ranges.map((range) => ({ range, ...boundsOf(range) })).sort((a, b) => a.first - b.first);
  for (const { range, first, last } of located) {
    const runs = runsIn(slots, Math.max(first, (placed.at(-1)?.last ?? -1) + 1), last);
    const [longest] = runs.sort((a, b) => b.last - b.first - (a.last - a.first));
    const { start, end, ...rest } = range;
    if (longest) placed.push({ ...rest, ...longest });
    else stranded.push(range);
  }
  return { placed, stranded };
}

export function canTrim(message: Message, trim: Trim): boolean {
  try {
    trimMessage(message, [trim]);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

export interface FittedPlan {
  plan: ChangeOf<'commit'>;
  /** What its deletions take, partners included. */
  gone: DeletionTarget[];
}

/** `context` is the one that the commit would change. */
export function fitPlan(context: Context, wanted: ChangeOf<'commit'>): FittedPlan {
  const { session, items } = context;
  const { atoms, positions } = analysisOf(context);
  const ifObeyed = <Item>(ability: 'ranges' | 'deletions' | 'trims', all: Item[] = []): Item[] =>
    obeys(session.agent, ability) ? all : [];

  const slots = atoms.map(atomSlot);
  const { placed } = fitRanges(ifObeyed('ranges', wanted.ranges), slots, positions, (id) => session.find(id));
  const ranges = placed.map(({ first, last, ...words }) => ({ ...words, start: slots[first].id, end: slots[last].id }));
  const summarised = new Set(placed.flatMap((span) => itemsIn(atoms, span).map(({ id }) => id)));

  const { targets, gone } = fitDeletions(context, ifObeyed('deletions', wanted.deletions), wanted.mode, summarised);
  const deleted = new Set(gone.flatMap(({ kind, entryId }) => (kind === 'entry' ? entryId : [])));

  const staying = items.filter(({ id, block }) => !block && !summarised.has(id) && !deleted.has(id));
  const messages = new Map(staying.map(({ id, message }) => [id, message]));
  const trims = ifObeyed('trims', wanted.trims).filter((trim) => {
    const message = messages.get(trim.entryId);
    return message && canTrim(message, trim);
  });
  return { plan: { ...wanted, ranges, deletions: targets, trims }, gone };
}
