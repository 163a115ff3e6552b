import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, openSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { forkLines } from '../../core/change/fork.ts';
import type { ExportFormat } from '../../core/contract/tree.ts';
import { markdownOf } from '../../core/export/markdown.ts';
import { LIMITS } from '../../core/limits.ts';
import { refuse } from '../../core/phrase.ts';
import { requireEntry, type Session } from '../../core/session/session.ts';
import { pathTo } from '../../core/session/tree.ts';
import { refuseFileError } from '../sessions/read-file.ts';
import { SessionFile } from '../sessions/session-file.ts';
import { writerFor } from '../write/write.ts';

export interface ExportJob {
  path: string;
  dataDir: string;
  leafId: string;
  format: ExportFormat;
  /** Without it the text is given back. */
  target?: string;
}

export function* exportedText(
  session: Session,
  { path, leafId, format }: Omit<ExportJob, 'dataDir'>,
): Generator<string, void> {
  const branch = pathTo(session.skeleton, requireEntry(session, leafId));
  if (format === 'md') return yield* markdownOf(session, branch);
  for (const line of forkLines(session, branch, { id: randomUUID() }, writerFor(path, session))) {
    yield `${JSON.stringify(line)}\n`;
  }
}

/** Renaming into place leaves no half file, and never writes through a link. */
function save(pieces: Iterable<string>, target: string): void {
  const partial = `${target}.${randomUUID().slice(0, 8)}.partial`;
  try {
    const fd = openSync(partial, 'wx', 0o600);
    try {
      for (const piece of pieces) writeFileSync(fd, piece);
    } finally {
      closeSync(fd);
    }
    renameSync(partial, target);
  } catch (error) {
    rmSync(partial, { force: true });
    refuseFileError(error, target);
  }
}

function gather(pieces: Iterable<string>): string {
  let text = '';
  for (const piece of pieces) {
    text += piece;
    if (text.length > LIMITS.lineBytes)
      refuse('This branch is too large for a browser. Export it from the desktop app.');
  }
  return text;
}

export function exportBranch(job: ExportJob): string | void {
  const { path, dataDir, target } = job;
  if (target && existsSync(target) && (/\.jsonl$/i.test(target) || realpathSync.native(target) === path)) {
    refuse('{path} may be a session, so it is not replaced. Choose another name.', { path: target });
  }
  const file = new SessionFile(path, { dataDir, interactive: false });
  file.catchUp();
  return file.use((session) =>
    target ? save(exportedText(session, job), target) : gather(exportedText(session, job)),
  );
}
