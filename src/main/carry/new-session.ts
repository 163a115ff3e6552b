import { mkdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { continuationOf, type Continuation, type Shortening } from '../../core/carry/continuation.ts';
import { promptOf } from '../../core/change/graft.ts';
import { assertWritable } from '../../core/change/plan.ts';
import { contextAt } from '../../core/context/context.ts';
import { refuse } from '../../core/phrase.ts';
import { versionOf, type Entry } from '../../core/session/entry.ts';
import { oneLine } from '../../core/session/message.ts';
import { requireEntry, sessionOf, type Session } from '../../core/session/session.ts';
import { limitsFor } from '../doctor/examine.ts';
import { projectFolderOf } from '../library/projects.ts';
import { sessionFolderFor } from '../library/roots.ts';
import { refuseFileError } from '../sessions/read-file.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { writeSession } from '../write/copy.ts';
import { writerFor } from '../write/write.ts';

function writeWhole(folder: string, session: Session, original?: string): string {
  const all = session.skeleton.parent.map((_, at) => at);
  return writeSession(folder, session, all, writerFor(folder, session), original);
}

/** Writes a Pi session of the project `cwd` whose only message is `text`, and gives its path. */
export function startSession(cwd: string, name: string, text: string): string {
  if (!projectFolderOf(cwd)) refuse('The project folder {path} does not exist. Choose another.', { path: cwd });
  const project = realpathSync.native(cwd);
  const folder = sessionFolderFor(project);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    refuseFileError(error, folder);
  }
  const writer = writerFor(folder, sessionOf([]));
  const [prompt, naming, timestamp] = [writer.newId(), writer.newId(), writer.now];
  const entries: Entry[] = [
    { ...promptOf(text, timestamp), id: prompt, parentId: null, timestamp },
    { type: 'session_info', id: naming, parentId: prompt, timestamp, name: oneLine(name) },
  ];
  const session = sessionOf(entries);
  return writeWhole(folder, { ...session, header: { ...session.header, cwd: project } });
}

export async function continuationAt(
  workspace: Workspace,
  file: SessionFile,
  leafId: string,
  shortening: Shortening,
): Promise<Continuation> {
  const limits = await limitsFor(workspace, file);
  return file.use((session) => {
    if (versionOf(session.header) > 1) assertWritable(session);
    const context = contextAt(session, requireEntry(session, leafId));
    return continuationOf(context, { ...shortening, limits }, writerFor(file.path, session));
  });
}

/** Writes it beside the session that it continues, and gives its path. */
export function writeContinuation({ path }: SessionFile, { session }: Continuation): string {
  return writeWhole(dirname(path), session, path);
}
