import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Home, ROOT } from './support/home.js';

/** Runs the lint's dependency-cruiser on files that each import one thing, and gives the rules that they break. */
function brokenBy(imports) {
  const home = new Home();
  onTestFinished(() => home.remove());
  for (const [file, from] of Object.entries(imports)) {
    const code = from ? `import type { Other } from '${from}';\nexport type Own = Other;` : '';
    home.write(`src/${file}`, file.endsWith('.svelte') ? `<script lang="ts">\n${code}\n</script>` : code);
  }
  const args = [join(ROOT, 'scripts/check-layers.js'), join(home.path, 'src')];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  const rules = [...new Set(stdout.match(/(?<=error\S* )[\w-]+(?=:)/g))];
  expect(status === 0).toBe(rules.length === 0);
  return rules;
}

const cycleIn = (layer, a = 'a.ts') => ({
  [`${layer}/one/${a}`]: '../two/b.ts',
  [`${layer}/one/b.ts`]: '',
  [`${layer}/two/a.ts`]: '../one/b.ts',
  [`${layer}/two/b.ts`]: '',
});

test.each([
  ['layers', { 'main/one/a.ts': '../../core/two/b.ts', 'core/two/b.ts': '../c.ts', 'core/c.ts': '' }, []],
  ['a cycle of types between folders', cycleIn('main'), ['no-folder-cycle']],
  ['one in core', cycleIn('core'), ['no-folder-cycle']],
  ['one through a component', cycleIn('renderer', 'A.svelte'), ['no-folder-cycle']],
  [
    'a subfolder that needs its parent',
    { 'main/one/two/a.ts': '../b.ts', 'main/one/b.ts': '' },
    ['no-import-from-parent-folder'],
  ],
  [
    'a page that needs main',
    { 'renderer/one/a.ts': '../../main/one/b.ts', 'main/one/b.ts': '' },
    ['layers-share-only-core'],
  ],
  ['Electron in the service', { 'main/service/a.ts': 'electron' }, ['no-electron-here']],
  ['Node in core', { 'core/one/a.ts': 'node:fs' }, ['no-node-here']],
])('the lint judges %s', (_, imports, rules) => expect(brokenBy(imports)).toEqual(rules));
