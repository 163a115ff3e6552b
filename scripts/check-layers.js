// Runs dependency-cruiser on a source folder: check-layers.js [FOLDER]
// It reads a component as Svelte compiles it, without the imports of types. So it gets a copy in which those are plain.
import { spawnSync } from 'node:child_process';
import { cpSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const copy = mkdtempSync(join(tmpdir(), 'coppice-layers-'));
cpSync(process.argv[2] ?? join(root, 'src'), join(copy, 'src'), { recursive: true });
for (const name of globSync('**/*.svelte', { cwd: copy })) {
  const source = readFileSync(join(copy, name), 'utf8');
  writeFileSync(join(copy, name), source.replace(/^\s*import\b[^'";]*\btype\b[^'";]*('[^']+');/gm, 'import $1; $&'));
}

const program = join(root, 'node_modules/dependency-cruiser/bin/dependency-cruiser.mjs');
const args = [program, 'src', '--config', join(root, '.dependency-cruiser.js')];
process.exitCode = spawnSync(process.execPath, args, { cwd: copy, stdio: 'inherit' }).status ?? 1;
rmSync(copy, { recursive: true });
