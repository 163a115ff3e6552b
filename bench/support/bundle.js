import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { ROOT } from '../../test/support/home.js';

/** Builds a file of this folder, with the sources that it imports, into one that Node runs as it is. */
export async function bundle(name) {
  const outDir = join(ROOT, '.bench', 'built');
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['better-sqlite3'] },
    build: { ssr: join(import.meta.dirname, name), outDir, rolldownOptions: { output: { topLevelVar: false } } },
  });
  return { url: pathToFileURL(join(outDir, name)).href };
}
