// Builds the app after an install in a checkout. `pi install git:…` leaves out the development packages, so the build
// then runs in a temporary copy that has them, and only its output is kept.
import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

const SOURCES = ['electron.vite.config.ts', 'package-lock.json', 'resources', 'scripts', 'src', 'tsconfig.json'];
/** More than half of the download, and no part of a build. */
const UNNEEDED = /^(node|pi-legacy|electron-builder|vitest)$|pi-coding-agent|playwright|eslint|prettier/;

const run = (command, cwd) => execSync(command, { cwd, stdio: 'inherit' });

function buildApart() {
  const copy = mkdtempSync(join(tmpdir(), 'coppice-build-'));
  try {
    for (const name of SOURCES) cpSync(name, join(copy, name), { recursive: true });
    const tools = Object.entries(manifest.devDependencies).filter(([name]) => !UNNEEDED.test(name));
    writeFileSync(
      join(copy, 'package.json'),
      JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(tools) }),
    );
    run('npm install --include=dev --no-legacy-peer-deps --ignore-scripts --no-audit --no-fund', copy);
    run('npm run --silent build', copy);
    rmSync('out', { recursive: true, force: true });
    cpSync(join(copy, 'out'), 'out', { recursive: true });
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/**
 * better-sqlite3 says `gypfile: false`, which npm reads in a lockfile but does not write there. An npm that is older
 * than `allowScripts`, such as Node 22's, would then run node-gyp, and fail without Python.
 */
function keepGypfileInLock() {
  const lock = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const sqlite = lock.packages['node_modules/better-sqlite3'];
  if (sqlite.gypfile === false) return;
  sqlite.gypfile = false;
  writeFileSync('package-lock.json', `${JSON.stringify(lock, null, 2)}\n`);
}

keepGypfileInLock();
if (existsSync('node_modules/electron-vite')) run('npm run --silent build');
else buildApart();
