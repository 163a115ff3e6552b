import type { Context } from '../context/context.ts';
import { DEFAULT_AGENT, PROFILES } from '../agents/agents.ts';
import { contextWindow } from '../context/window.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { DeletionMode, DeletionTarget } from '../session/entry.ts';
import { Cut } from './cut.ts';
import { Picker, type Pick } from './picker.ts';

/** The entries that a plain compaction had replaced, and that Atomic sends again. */
export function revivedEntries({ session, path, window, items }: Context): Set<number> {
  if (PROFILES[session.agent].reading.boundaries.includes('summary') || window.boundary >= 0) return new Set();
  const replaced = new Set(path.subarray(0, contextWindow(session.skeleton, path, DEFAULT_AGENT).cut));
  return new Set(items.map(({ entry }) => entry).filter((entry) => replaced.has(entry)));
}

/** Deletes as much of that history as the mode allows. A turn's replies with thinking go together or not at all. */
export function revivedDeletions(context: Context, mode: DeletionMode): { target: DeletionTarget; reason: Phrase }[] {
  const picker = new Picker(context, mode);
  const revived = revivedEntries(context);
  const triedTurns = new Set<number>();
  const cut = new Cut();
  const picked: Pick[] = [];
  for (const row of picker.rows.filter(({ item }) => revived.has(item.entry))) {
    const thinks = row.goesWhole || row.call?.row.goesWhole;
    if (cut.entries.has(row) || picker.sizeOf(row) === 0 || (thinks && triedTurns.has(row.turn))) continue;
    if (thinks) triedTurns.add(row.turn);
    const companions = picker.companionsOf({ row });
    const picks = [row, ...companions].map((own) => ({ row: own }));
    if (companions.some(({ item }) => !revived.has(item.entry)) || picker.obstacleTo(picks)) continue;
    for (const pick of picks) cut.take(pick.row);
    picked.push(...picks);
  }
  const reason = phrase('An earlier compaction had replaced this.');
  return picker.targetsFor(picked).map((target) => ({ target, reason }));
}
