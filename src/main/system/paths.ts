import envPaths from 'env-paths';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';

/** A file that ships with Coppice. */
export function packageFile(relative: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('#package/package.json')), relative);
}

export function dataDir(): string {
  return resolve(process.env.COPPICE_DATA_DIR || envPaths('coppice', { suffix: '' }).data);
}

export function firstScreenFile(dataDir: string): string {
  return join(dataDir, 'index', 'first-screen');
}

/** A session's header must not send Coppice to a network share. */
export function isLocalFolder(cwd: string): boolean {
  return isAbsolute(cwd) && !/^[/\\]{2}/.test(cwd);
}

export function expandHome(path: string): string {
  return resolve(path.replace(/^~(?=$|[/\\])/, () => homedir()));
}
