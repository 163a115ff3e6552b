import { obeys } from '../agents/agents.ts';
import { NEWEST_VERSION, type Entry, type Header } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { labelsOf, nameOf } from '../session/tree.ts';
import { Flag, Kind, noteOf } from '../session/skeleton.ts';
import type { Writer } from './outcome.ts';

/**
 * A new session that holds `entries`, in version 3 and under their own ids. As in Pi's forks, the labels of those
 * entries come last, wherever in the tree they were written. So does the session's present name.
 */
export function* forkLines(
  session: Session,
  entries: Int32Array,
  header: Pick<Header, 'id' | 'parentSession'>,
  { now, newId }: Pick<Writer, 'now' | 'newId'>,
): Generator<Header | Entry> {
  const { skeleton } = session;
  const { cwd, title, titleSource } = session.header;
  yield { type: 'session', version: NEWEST_VERSION, timestamp: now, cwd, title, titleSource, ...header };

  const labels = labelsOf(skeleton);
  const unlabelled = new Map<string, string>();
  for (const entry of entries) {
    const id = skeleton.ids.of(entry);
    if (labels.has(id)) unlabelled.set(id, labels.get(id) as string);
    const stored = session.read(entry);
    if (skeleton.kind[entry] === Kind.label && stored.type === 'label') {
      if (stored.label === labels.get(stored.targetId)) unlabelled.delete(stored.targetId);
      else unlabelled.set(stored.targetId, labels.get(stored.targetId) ?? '');
    }
    // A break stays one, or the copy would pass for whole and its recorded sizes for true.
    const isOrphan = skeleton.flags[entry] & Flag.orphan;
    yield { ...stored, parentId: skeleton.ids.of(skeleton.parent[entry]) ?? (isOrphan ? stored.parentId : null) };
  }

  let parentId = skeleton.ids.of(entries.at(-1) ?? -1) ?? null;
  for (const [targetId, label] of unlabelled) {
    const id = newId();
    yield { type: 'label', id, parentId, timestamp: now, targetId, label: label || undefined };
    parentId = id;
  }

  const name = nameOf(session);
  const naming = entries.findLast((entry) => skeleton.kind[entry] === Kind.name);
  if (obeys(session.agent, 'names') && name !== (noteOf(skeleton, naming ?? -1, 'name')?.name ?? '')) {
    yield { type: 'session_info', id: newId(), parentId, timestamp: now, name };
  }
}
