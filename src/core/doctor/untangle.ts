import type { Writer } from '../change/outcome.ts';
import { Ids } from '../session/ids.ts';
import type { Session } from '../session/session.ts';
import { forest } from '../repair/forest.ts';
import { NO_USAGE, type AssistantMessage, type Entry } from '../session/entry.ts';
import { Flag } from '../session/skeleton.ts';

function withUsage(entry: Entry): Entry {
  const { message } = entry as { message: AssistantMessage };
  const usage = { ...NO_USAGE, ...message.usage, cost: { ...NO_USAGE.cost, ...message.usage?.cost } };
  return { ...entry, type: 'message', message: { ...message, usage } };
}

/**
 * The session with unique ids, no cycle and usage in every reply, and the entries worth keeping: all but exact repeats. A parent id means
 * the latest entry that had it when the child was written; failing that, a later one; failing that, the line before.
 */
export function untangle(session: Session, { newId }: Writer): { session: Session; entries: Int32Array } {
  const { skeleton, find, read } = session;
  const { count, ids, length, unlinked } = skeleton;
  const kept = skeleton.parent.map((_, at) => {
    const last = find(ids.of(at));
    const isRepeat =
      last !== at && length[last] === length[at] && JSON.stringify(read(last)) === JSON.stringify(read(at));
    return isRepeat ? last : at;
  });
  const named = (at: number): string | undefined => unlinked[at] ?? ids.of(skeleton.parent[at]);

  const { parent, offer } = forest(count);
  const latest = new Map<string | undefined, number>();
  for (let at = 0; at < count; at++) {
    offer(kept[at], latest.get(named(at)) ?? -1);
    latest.set(ids.of(at), kept[at]);
  }
  const entries = kept.filter((entry, at) => entry === at);
  for (const at of entries) offer(at, latest.get(named(at)) ?? -1);
  for (const at of entries) if (named(at) && at > 0) offer(at, kept[at - 1]);

  const unique = new Ids();
  ids.slice(0, count).forEach((id, at) => unique.push(find(id) === kept[at] ? id : newId()));
  // An excerpt's first entry becomes a root, since nothing could mend that break.
  const flags = skeleton.flags.map((flag) => flag & ~Flag.orphan);
  return {
    entries,
    session: {
      ...session,
      skeleton: { ...skeleton, ids: unique, parent, flags },
      read: (at) => ({ ...(skeleton.flags[at] & Flag.noUsage ? withUsage(read(at)) : read(at)), id: unique.of(at) }),
    },
  };
}
