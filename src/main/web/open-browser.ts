import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import open from 'open';
import { dataDir } from '../system/paths.ts';

/** Any local user can read a program's arguments, so the browser gets the address from a file that only we can read. */
export async function openBrowser(url: string): Promise<void> {
  const page = join(dataDir(), `open-${process.pid}.html`);
  mkdirSync(dataDir(), { recursive: true, mode: 0o700 });
  rmSync(page, { force: true });
  writeFileSync(page, `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">\n`, {
    flag: 'wx',
    mode: 0o600,
  });
  process.once('exit', () => rmSync(page, { force: true }));
  await open(pathToFileURL(page).href);
}
