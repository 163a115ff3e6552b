// Installs the package in each way that the manual gives, with no Python, and uses it: check-install.js RUNTIME_TOOL
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { _electron, expect } from '@playwright/test';
import { fourTurns } from '../e2e/workbench.js';
import { Home, ROOT } from '../test/support/home.js';
import { asking } from '../test/support/library.js';
import { PI, scriptedProvider, whatPiSends } from '../test/support/pi.js';
import { RpcPi } from '../test/support/rpc-pi.js';
import { assertLicenses } from './licenses.js';
import { callService } from '../e2e/service-support.js';

const runtimeTool = resolve(process.argv[2]);
const run = (program, args, options) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'], ...options });

const shelf = new Home();
after(() => shelf.remove());
const packed = run('npm', ['pack', '--silent', '--pack-destination', shelf.path], { cwd: ROOT });
const tarball = join(shelf.path, packed.trim().split('\n').at(-1));

// Node 22 comes with an npm that knows no `allowScripts`.
run('npm', ['install', '--prefix', shelf.path, 'npm@10']);
const OLD_NPM = join(shelf.path, 'node_modules', '.bin', 'npm');

/** An installer keeps this machine's npm settings, but cannot borrow this checkout's tools, or compile. */
const installerEnv = (home) => ({
  ...process.env,
  PATH: [dirname(process.execPath), ...process.env.PATH.split(':').filter((path) => !path.includes('.bin'))].join(':'),
  NODE_GYP_FORCE_PYTHON: join(home.path, 'no-python'),
  PI_CODING_AGENT_DIR: home.agentDir,
  // Pi takes no `file:` address.
  GIT_CONFIG_COUNT: '1',
  GIT_CONFIG_KEY_0: `url.${pathToFileURL(ROOT)}.insteadOf`,
  GIT_CONFIG_VALUE_0: 'https://localhost/team/trees',
});

function piInstall(home, source) {
  run(process.execPath, [PI, 'install', source], { env: installerEnv(home), cwd: home.path });
}

/** These give the package's folder, and the one that holds its dependencies. */
function byNpm(home, source) {
  const project = dirname(home.write('install/package.json', '{"private":true}'));
  run('npm', ['install', source], { cwd: project, env: installerEnv(home) });
  const installed = join(project, 'node_modules', 'pi-coppice');
  assert.match(run(join(project, 'node_modules', '.bin', 'coppice'), ['--version']), /^\d+\.\d+\.\d+/);
  piInstall(home, installed);
  return { project, installed };
}

function byPi(home, source, folder, within = '.') {
  piInstall(home, source);
  return { project: join(home.agentDir, folder), installed: join(home.agentDir, folder, within) };
}

const WAYS = {
  'npm install TARBALL': (home) => byNpm(home, tarball),
  'npm install git+URL': (home) => byNpm(home, `git+${pathToFileURL(ROOT)}`),
  'pi install npm:': (home) => byPi(home, `npm:pi-coppice@file:${tarball}`, 'npm', 'node_modules/pi-coppice'),
  'pi install git: with npm 10': (home) => {
    const settings = join(home.agentDir, 'settings.json');
    writeFileSync(settings, JSON.stringify({ ...JSON.parse(readFileSync(settings)), npmCommand: [OLD_NPM] }));
    return byPi(home, 'git:localhost/team/trees', 'git/localhost/team/trees');
  },
};

for (const [way, install] of Object.entries(WAYS)) {
  test(`after ${way}, the shipped SQLite searches, a plan commits, and /coppice reaches the window`, async (t) => {
    const home = new Home();
    const provider = await scriptedProvider(home);
    t.after(() => {
      provider.close();
      home.remove();
    });
    const { project, installed } = install(home);
    const coppice = (...args) =>
      run(process.execPath, [join(installed, 'bin', 'coppice.js'), ...args], { env: home.env, cwd: home.path });
    assertLicenses(join(installed, 'out'));

    const file = home.save(fourTurns().script);
    assert.ok(!existsSync(join(project, 'node_modules', 'better-sqlite3', 'build')), 'SQLite was compiled');
    assert.equal(JSON.parse(coppice('search', 'cartHelper', '--json'))[0].path, file);
    coppice('commit', file, home.write('plan.json', coppice('suggest', file)), '--yes');
    const { text, faults } = await whatPiSends(file);
    assert.deepEqual([/\[… \d+ \w+ cut/.test(text), faults], [true, []]);

    const env = { ...home.env, ELECTRON_OVERRIDE_DIST_PATH: run(runtimeTool, [], { cwd: project }).trim() };
    const app = await _electron.launch({ args: [installed, file], env, chromiumSandbox: true });
    let pi;
    try {
      const page = await app.firstWindow();
      await expect(page.getByRole('tabpanel')).toContainText('Work on refund', { timeout: 30_000 });
      const { value } = await callService(page, 'companionStatus');
      assert.equal(value.installed, true);

      const script = asking('Opened from Pi');
      script.header.cwd = home.path;
      pi = await RpcPi.start({ path: home.path, env }, home.save(script), { extensions: [] });
      await pi.command('/coppice');
      await expect(page.getByRole('tabpanel')).toContainText('Opened from Pi', { timeout: 30_000 });
    } finally {
      await pi?.stop();
      await app.close();
    }
  });
}

test('where glibc is too old for the shipped SQLite, that is said', (t) => {
  const home = new Home();
  t.after(() => home.remove());
  const { project, installed } = byNpm(home, tarball);
  // The addon is made to ask for a glibc that no system has.
  const addon = join(project, 'node_modules', 'better-sqlite3', 'prebuilds', `linux-${process.arch}.node`);
  const bytes = readFileSync(addon, 'latin1');
  const versions = bytes.match(/(?<=\0GLIBC_2\.)\d+/g).map(Number);
  assert.equal(Math.max(...versions), 34, 'The message names another version than the addon needs');
  writeFileSync(addon, bytes.replaceAll('GLIBC_2.34', 'GLIBC_9.34'), 'latin1');

  home.save(asking('Anything'));
  for (const args of [['list'], ['search', 'anything'], ['--web', '--no-open']]) {
    const options = { env: home.env, encoding: 'utf8', timeout: 30_000 };
    const { status, stderr } = spawnSync(process.execPath, [join(installed, 'bin', 'coppice.js'), ...args], options);
    assert.match(stderr, /^coppice: Coppice’s SQLite needs glibc 2\.34 .* lacks GLIBC_9\.34\. .*\n$/);
    assert.equal(status, 1);
  }
});
