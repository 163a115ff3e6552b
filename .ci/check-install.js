// Installs the package outside the checkout, from a tarball and from a git URL, and uses it: check-install.js RUNTIME_TOOL
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { _electron, expect } from '@playwright/test';
import { fourTurns } from '../e2e/workbench.js';
import { Home, ROOT } from '../test/support/home.js';
import { asking } from '../test/support/library.js';
import { PI, scriptedProvider, whatPiSends } from '../test/support/pi.js';

const runtimeTool = resolve(process.argv[2]);
const run = (program, args, options) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'], ...options });

const SOURCES = {
  'a tarball': (folder) =>
    join(
      folder,
      run('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: ROOT }).trim().split('\n').at(-1),
    ),
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from ${name}, it opens the app, commits a plan and loads in Pi`, async (t) => {
    const home = new Home();
    t.after(() => home.remove());
    const folder = dirname(home.write('install/package.json', '{"private":true}'));
    run('npm', ['install', sourceIn(folder)], { cwd: folder });
    const installed = join(folder, 'node_modules', 'pi-coppice');
    const env = { ...home.env, ELECTRON_OVERRIDE_DIST_PATH: run(runtimeTool, [], { cwd: folder }).trim() };
    const coppice = (...args) => run(join(folder, 'node_modules', '.bin', 'coppice'), args, { env, cwd: home.path });

    const file = home.save(fourTurns().script);
    const app = await _electron.launch({ args: [installed, file], env });
    try {
      const page = await app.firstWindow();
      await expect(page.getByRole('tabpanel')).toContainText('Work on refund', { timeout: 30_000 });
      coppice(home.save(asking('Opened by the installed command')));
      await expect(page.getByRole('tabpanel')).toContainText('Opened by the installed command', { timeout: 30_000 });
    } finally {
      await app.close();
    }

    coppice('commit', file, home.write('plan.json', coppice('suggest', file)), '--yes');
    const { text, faults } = await whatPiSends(file);
    assert.deepEqual([/\[… \d+ \w+ cut/.test(text), faults], [true, []]);

    (await scriptedProvider(home)).close();
    run(process.execPath, [PI, 'install', installed], { env, cwd: home.path });
    const input = '{"type":"get_commands"}\n';
    const replies = run(process.execPath, [PI, '--mode', 'rpc', '--no-session'], {
      env,
      cwd: home.path,
      input,
      stdio: 'pipe',
    });
    assert.match(replies, /"name":"coppice"/);
  });
}
