import { bearsMessage, type Context, type ContextItem } from '../context/context.ts';
import { storedMessages } from '../context/stored-messages.ts';
import { rowsOf, type Row } from './transcript.ts';

/** The entries to put back so that `entryIds` return: with their tool partners, and with all of a turn's thinking. */
export function restorationOf({ session, window, items }: Context, entryIds: string[]): number[] {
  const { ids, kind } = session.skeleton;
  const summarised = new Set(items.flatMap((item) => item.block?.entryIds ?? []));
  const rows = rowsOf(
    window.entries
      .filter((entry) => bearsMessage(kind[entry]) && !summarised.has(ids[entry]))
      .flatMap((entry) =>
        storedMessages(session.read(entry)).map((message): ContextItem => ({
          entry,
          id: ids[entry],
          message,
          origin: 'stored',
        })),
      ),
  );
  const sent = new Map(items.map((item) => [item.entry, item]));
  const thinkers = new Map<number, Row[]>();
  for (const row of rows) if (row.thinking) thinkers.set(row.turn, [...(thinkers.get(row.turn) ?? []), row]);

  const wanted = new Set(entryIds);
  const restored = new Set(rows.filter((row) => wanted.has(row.item.id)));
  for (const row of restored) {
    const now = sent.get(row.item.entry);
    if (now && now.origin !== 'edited') continue;
    const partners = [...row.results.values(), ...(row.thinking ? (thinkers.get(row.turn) ?? []) : [])];
    if (row.thinking) thinkers.delete(row.turn);
    for (const partner of partners) if (!sent.has(partner.item.entry)) restored.add(partner);
    if (row.call && !now) restored.add(row.call.row);
  }
  return [...restored]
    .map((row) => row.item.entry)
    .filter((entry) => (sent.get(entry)?.origin ?? 'edited') === 'edited');
}
