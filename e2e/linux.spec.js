import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { COPPICE, ROOT } from '../test/support/home.js';
import { expect, test } from './fixtures.js';
import { electron } from './machine.js';
import { callService } from './service-support.js';

test.skip(process.platform !== 'linux', 'These are the ways of Linux');

async function lineOf(stream, pattern) {
  for await (const line of createInterface(stream)) if (pattern.test(line)) return line;
  return undefined;
}

async function stop(child) {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

test('the page runs in Chromium’s sandbox', async ({ launch }) => {
  test.skip(process.getuid() === 0, 'Chromium has no sandbox for root');
  const { app, page } = await launch();
  await expect(page).toHaveTitle('Coppice');
  const pid = await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.getOSProcessId());
  const filtersOf = (id) => Number(/Seccomp_filters:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]);
  expect(filtersOf(pid)).toBeGreaterThan(filtersOf(process.pid));
});

test('where the sandbox cannot start, the remedy is said and the web host serves instead', async ({ home }) => {
  test.skip(spawnSync('unshare', ['--user', 'true']).status !== 0, 'This needs a user namespace');
  // In a namespace that maps no user, no further one can be made, and no helper belongs to root.
  const env = { ...home.env, ELECTRON_OVERRIDE_DIST_PATH: dirname(electron) };
  const launcher = spawn('unshare', ['--user', process.execPath, COPPICE, '--no-open'], { env });
  try {
    const said = await lineOf(launcher.stderr, /served to your browser/);
    const helper = /sudo chmod 4755 '(.+)'$/.exec(said)?.[1];
    expect(said).toContain('sandbox cannot start');
    expect(helper).toBe(join(dirname(electron), 'chrome-sandbox'));
    expect(statSync(helper).isFile()).toBe(true);
    expect(await (await fetch(await lineOf(launcher.stdout, /^http/))).text()).toContain('<title>Coppice</title>');
  } finally {
    await stop(launcher);
  }
});

test('an AppImage goes without the sandbox only when the user says so', async ({ home, launch }) => {
  const env = { APPIMAGE: join(home.path, 'Coppice.AppImage') };
  const refused = spawn(electron, ['--no-sandbox', ROOT], { env: { ...home.env, ...env } });
  try {
    expect(await lineOf(refused.stderr, /^Coppice cannot start/)).toContain('Install the deb package');
  } finally {
    await stop(refused);
  }
  const { page } = await launch(['--no-sandbox'], { ...env, ELECTRON_DISABLE_SANDBOX: '1' });
  await expect(page).toHaveTitle('Coppice');
});

test('the folder picker starts in the agent’s folder, which it would not show', async ({ home, launch }) => {
  mkdirSync(home.agentDir, { recursive: true });
  const { app, page } = await launch();
  await app.evaluate(({ dialog }) => {
    dialog.showOpenDialog = async (options) => {
      globalThis.asked = options;
      return { filePaths: [] };
    };
  });
  await expect(page).toHaveTitle('Coppice');
  await callService(page, 'addFolder');
  expect(await app.evaluate(() => globalThis.asked.defaultPath)).toBe(home.agentDir);
});
