import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dataDir, packageFile } from './paths.ts';

const SHARED = ['package.json', 'out/main', 'resources/sample'];

let isCurrent = false;

function write(file: string, content: string | Buffer): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, content);
}

/** `cpSync` cannot read an archive, and the plain file calls can. */
function unpack(copy: string): void {
  const pending = [...SHARED];
  for (const relative of pending) {
    const source = packageFile(relative);
    if (statSync(source).isDirectory()) pending.push(...readdirSync(source).map((name) => join(relative, name)));
    else write(join(copy, relative), readFileSync(source));
  }
  const app = JSON.stringify(process.env.COPPICE_PROGRAM);
  const launcher = `import { spawn } from 'node:child_process';\nspawn(${app}, process.argv.slice(2), { stdio: 'ignore' });\n`;
  write(join(copy, 'bin/coppice.js'), launcher);
}

const copyPath = (): string => join(dataDir(), 'package');

/**
 * A file of the package, where any program can read it. An installer's app is an archive that only Electron opens,
 * and may be mounted elsewhere each time, so Pi gets a copy in the data folder, whose launcher starts that app.
 */
export function unpackedFile(relative: string): string {
  if (!packageFile('.').endsWith('.asar')) return packageFile(relative);
  if (!isCurrent) unpack(copyPath());
  isCurrent = true;
  return join(copyPath(), relative);
}

/** Keeps the extension that Pi loads from that copy as new as the app. */
export function refreshUnpacked(): void {
  if (existsSync(copyPath())) unpackedFile('.');
}
