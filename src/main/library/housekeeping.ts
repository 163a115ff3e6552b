import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { assertWritable } from '../../core/change/plan.ts';
import { isActive } from '../../core/library/attention.ts';
import { refuse } from '../../core/phrase.ts';
import { asText, versionOf } from '../../core/session/entry.ts';
import { folderNameOf } from '../agents/places.ts';
import { announcedPis, reach } from '../companion/running.ts';
import { refuseFileError } from '../sessions/read-file.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { writeSession } from '../write/copy.ts';
import { writerFor } from '../write/write.ts';

/** A Pi without the companion does not announce itself, and is known only by what it has just written. */
export async function assertUnused(path: string, modified: number): Promise<void> {
  for (const pi of announcedPis().filter(({ file }) => file === path)) {
    const socket = await reach(pi);
    socket?.destroy();
    if (socket) refuse('Pi has this session open. Quit that Pi first.');
  }
  if (isActive({ modified }, Date.now())) {
    refuse('This session was in use in the last ten minutes, so Pi may still have it open. Archive it, or wait.');
  }
}

/** Copies a whole session as one of another project folder, to where Pi lists that folder's sessions. */
export function copyToProject(file: SessionFile, cwd: string): string {
  return file.use((session) => {
    const { header, skeleton } = session;
    if (versionOf(header) > 1) assertWritable(session);
    const beside = dirname(file.path);
    const isByProject = basename(beside) === folderNameOf(asText(header.cwd));
    const folder = isByProject ? join(dirname(beside), folderNameOf(cwd)) : beside;
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      refuseFileError(error, folder);
    }
    const entries = skeleton.parent.map((_, at) => at);
    const moved = { ...session, header: { ...header, cwd } };
    return writeSession(folder, moved, entries, writerFor(file.path, session), file.path);
  });
}
