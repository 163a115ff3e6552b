import { randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';
import { forkLines } from '../../core/change/fork.ts';
import type { Writer } from '../../core/change/outcome.ts';
import { assertWritable } from '../../core/change/plan.ts';
import { branchPoint } from '../../core/change/tree-changes.ts';
import { versionOf } from '../../core/session/entry.ts';
import { requireEntry, type Session } from '../../core/session/session.ts';
import { pathTo, tipOf } from '../../core/session/tree.ts';
import { createSessionFile } from './append.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { writerFor } from './write.ts';

/** Writes `entries` as a new session in `folder`, named as Pi names them, and gives its path. */
export function writeSession(
  folder: string,
  session: Session,
  entries: Int32Array,
  writer: Writer,
  original?: string,
): string {
  const id = randomUUID();
  const path = join(folder, `${writer.now.replace(/[:.]/g, '-')}_${id}.jsonl`);
  createSessionFile(path, original, forkLines(session, entries, { id, parentSession: original }, writer));
  return path;
}

export function copySession(file: SessionFile, how: 'fork' | 'clone' | 'upgrade', entryId?: string): string {
  return file.use((session) => {
    const { skeleton, header } = session;
    if (versionOf(header) > 1) assertWritable(session);
    const entry = entryId === undefined ? tipOf(skeleton) : requireEntry(session, entryId);
    const parent = how === 'fork' ? branchPoint(session, entry).parent : entry;
    const entries = how === 'upgrade' ? skeleton.parent.map((_, at) => at) : pathTo(skeleton, parent);

    return writeSession(dirname(file.path), session, entries, writerFor(file.path, session), file.path);
  });
}
