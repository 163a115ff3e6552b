/**
 * What the service would first answer, kept from the end of one run for the start of the next. The window is drawn from
 * it sooner than a service can start. Any write to the index removes it, so it outlasts nothing that was deleted.
 */
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import type { Settings } from '../../core/contract/app.ts';
import type { KeptAnswers } from '../../core/contract/electron.ts';
import { rootsOf } from '../library/roots.ts';
import { dataDir, firstScreenFile } from '../system/paths.ts';
import { replaceFile } from '../system/replace-file.ts';
import type { WindowState } from './window.ts';

export interface Looks {
  theme: Settings['theme'];
  window?: WindowState;
}

export interface FirstScreen {
  looks: Looks;
  /** Whether the window goes on in a session, which only the service can read. */
  resumes: boolean;
  answers: KeptAnswers;
}

/** What else the answers depend on. */
function circumstances(roots: string[] | undefined): string {
  const { ino, size, mtimeMs } = statSync(join(dataDir(), 'user.db'));
  const folders = rootsOf({ discover: !roots, given: roots ?? [], added: [], sample: false }, []);
  return JSON.stringify([manifest.version, ino, size, mtimeMs, folders]);
}

export function keepFirstScreen(roots: string[] | undefined, { answers, ...rest }: FirstScreen): void {
  const { rememberedRows, ...others } = answers;
  const lines = [circumstances(roots), JSON.stringify({ ...rest, answers: others }), rememberedRows];
  replaceFile(firstScreenFile(dataDir()), [lines.join('\n')]);
}

export function keptFirstScreen(roots: string[] | undefined): FirstScreen | undefined {
  try {
    const [then, json, rememberedRows] = readFileSync(firstScreenFile(dataDir()), 'utf8').split('\n');
    if (then !== circumstances(roots) || !rememberedRows.endsWith(']')) return undefined;
    const kept = JSON.parse(json) as FirstScreen;
    return { ...kept, answers: { ...kept.answers, rememberedRows } };
  } catch {
    return undefined;
  }
}
