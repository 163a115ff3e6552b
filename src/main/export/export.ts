import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { forkLines } from '../../core/change/fork.ts';
import type { ExportFormat, Sharing } from '../../core/contract/export.ts';
import { htmlOf } from '../../core/export/html.ts';
import { markdownOf } from '../../core/export/markdown.ts';
import type { Masking } from '../../core/session/masker.ts';
import { LIMITS } from '../../core/limits.ts';
import { refuse } from '../../core/phrase.ts';
import { titleOf } from '../../core/story/tale.ts';
import { refuseFileError } from '../sessions/read-file.ts';
import { SessionFile } from '../sessions/session-file.ts';
import { replaceFile } from '../system/replace-file.ts';
import { writerFor } from '../write/write.ts';
import { share, type Shared } from './share.ts';

export interface ShareJob {
  path: string;
  dataDir: string;
  leafId: string;
  sharing: Sharing;
}

export interface ExportJob extends ShareJob {
  format: ExportFormat;
  /** Without it the text is given back. */
  target?: string;
}

export interface Preview {
  title: string;
  maskings: Masking[];
}

export interface Exported {
  text?: string;
}

export function* exportedText(
  { session, branch }: Shared,
  path: string,
  format: ExportFormat,
): Generator<string, void> {
  if (format === 'md') return yield* markdownOf(session, branch);
  if (format === 'html') return yield* htmlOf(session, branch);
  for (const line of forkLines(session, branch, { id: randomUUID() }, writerFor(path, session))) {
    yield `${JSON.stringify(line)}\n`;
  }
}

function save(pieces: Iterable<string>, target: string): void {
  try {
    replaceFile(target, pieces);
  } catch (error) {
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

function opened({ path, dataDir }: ShareJob): SessionFile {
  const file = new SessionFile(path, { dataDir, interactive: false });
  file.catchUp();
  return file;
}

export function previewExport(job: ShareJob): Promise<Preview> {
  return share(opened(job), job, ({ session, branch, maskings }) => ({ title: titleOf(session, branch), maskings }));
}

export async function exportBranch(job: ExportJob): Promise<Exported> {
  const { path, format, target } = job;
  if (target && existsSync(target) && (/\.jsonl$/i.test(target) || realpathSync.native(target) === path)) {
    refuse('{path} may be a session, so it is not replaced. Choose another name.', { path: target });
  }
  return share(opened(job), job, (shared) => {
    const pieces = exportedText(shared, path, format);
    if (!target) return { text: gather(pieces) };
    save(pieces, target);
    return {};
  });
}
