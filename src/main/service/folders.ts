import { readdirSync, statSync } from 'node:fs';
import { refuse } from '../../core/phrase.ts';
import { unquoted } from '../../core/typed-path.ts';
import { refuseFileError } from '../sessions/read-file.ts';
import { expandHome } from '../system/paths.ts';
import type { Desktop } from './host.ts';

/** A folder from the desktop's picker. The web host has none, and takes a typed path instead. */
export async function chooseFolder(
  desktop: Desktop | undefined,
  typed?: string,
  start?: string,
): Promise<string | undefined> {
  if (desktop && typed) refuse('Choose the folder with the folder picker.');
  const path = typed?.trim() ? expandHome(unquoted(typed)) : await desktop?.pickFolder(start);
  if (!path) return undefined;
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) refuse('{path} is not a folder.', { path });
    readdirSync(path);
  } catch (error) {
    refuseFileError(error, path);
  }
  return path;
}
