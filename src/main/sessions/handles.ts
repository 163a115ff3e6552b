import { hash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { refuse } from '../../core/phrase.ts';
import { refuseFileError } from './read-file.ts';

/** The same for a real path in every run, so that the window can remember a session. */
export function handleOf(realPath: string): string {
  return hash('sha1', realPath).slice(0, 20);
}

/** The files that the window may name: those that the library listed, and those that the user opened. */
export class Handles {
  readonly #paths = new Map<string, string>();

  grant(realPath: string): string {
    const handle = handleOf(realPath);
    this.#paths.set(handle, realPath);
    return handle;
  }

  /** Grants a path as a person gave it. */
  grantFile(path: string): string {
    try {
      return this.grant(realpathSync.native(path));
    } catch (error) {
      refuseFileError(error, path);
    }
  }

  find(handle: string): string | undefined {
    return this.#paths.get(handle);
  }

  pathOf(handle: string): string {
    return this.find(handle) ?? refuse('That session is not in the library.', {}, 'gone');
  }
}
