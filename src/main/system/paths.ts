import envPaths from 'env-paths';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** A file that ships with Coppice. */
export function packageFile(relative: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('#package/package.json')), relative);
}

export function dataDir(): string {
  return resolve(process.env.COPPICE_DATA_DIR || envPaths('coppice', { suffix: '' }).data);
}

export function expandHome(path: string): string {
  return resolve(path.replace(/^~(?=$|[/\\])/, () => homedir()));
}
