import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { isSameContent } from '../context/edit-log.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { storedMessages } from '../session/stored-messages.ts';

/** The entries to put back so that `entryIds` return: a reply with its results, and a result with its call. */
export function restorationOf(context: Context, entryIds: string[]): number[] {
  const { session, items } = context;
  const { ids } = session.skeleton;
  const { log, exchanges } = analysisOf(context);
  const summarised = new Set(items.flatMap((item) => item.block?.entryIds ?? []));
  const stored = log.entries
    .filter((entry) => !summarised.has(ids.of(entry)))
    .flatMap((entry) => storedMessages(session.read(entry)).map((message) => ({ entry, message })));
  const { callsIn, callOf } = exchangesOf(stored);
  const paired = new Set([...exchanges.callOf.keys()].map(({ entry }) => entry));
  const isChanged = ({ entry }: { entry: number }): boolean =>
    log.isEdited(entry) && !isSameContent(log.intentOf(log.versionAt(entry)), log.originalOf(entry));

  const wanted = new Set(entryIds);
  const restored = new Set(stored.filter((item) => wanted.has(ids.of(item.entry)) && isChanged(item)));
  for (const item of restored) {
    for (const { result } of callsIn.get(item) ?? []) if (result && !paired.has(result.entry)) restored.add(result);
    const call = callOf.get(item);
    if (call && !paired.has(item.entry)) restored.add(call.reply);
  }
  return [...restored].filter(isChanged).map(({ entry }) => entry);
}
