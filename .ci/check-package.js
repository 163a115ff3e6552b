// Builds the Linux app around the Electron in ELECTRON_OVERRIDE_DIST_PATH, starts it, and uses it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { chromium, expect } from '@playwright/test';
import { fourTurns, Workbench } from '../e2e/workbench.js';
import { Home, ROOT } from '../test/support/home.js';
import { PI, scriptedProvider } from '../test/support/pi.js';

function build(folder) {
  const source = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const version = execFileSync(join(source, 'electron'), ['-p', 'process.versions.electron'], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const [dist, output] = [join(folder, 'dist'), join(folder, 'release')];
  cpSync(source, dist, { recursive: true });
  rmSync(join(dist, 'resources', 'app'), { recursive: true, force: true });
  const settings = [
    `electronDist=${dist}`,
    `electronVersion=${String(version).trim()}`,
    `directories.output=${output}`,
  ];
  execFileSync(
    'electron-builder',
    ['--linux', 'dir', '--publish', 'never', ...settings.map((setting) => `-c.${setting}`)],
    { cwd: ROOT },
  );
  return join(output, 'linux-unpacked', 'coppice-app');
}

test('the packaged app has its fuses set, searches, commits, and gives Pi its extension', async (t) => {
  const home = new Home();
  const program = build(home.path);
  const fuses = execFileSync('electron-fuses', ['read', '--app', program], {
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: '0' },
  });
  assert.match(
    fuses,
    /RunAsNode is Disabled[^]*EnableNodeCliInspectArguments is Disabled[^]*OnlyLoadAppFromAsar is Enabled/,
  );

  const file = home.save(fourTurns().script);
  (await scriptedProvider(home)).close();
  const app = spawn(program, ['--no-sandbox', '--remote-debugging-port=0'], { env: home.env });
  t.after(async () => {
    app.kill();
    await once(app, 'exit');
    home.remove();
  });
  const endpoint = await new Promise((found) =>
    createInterface(app.stderr).on('line', (line) => line.includes('ws://') && found(/ws:\S+/.exec(line)[0])),
  );
  // Attaching while the first page loads can hang, so this waits for it to have a title.
  const titles = async () =>
    (await (await fetch(`http://${new URL(endpoint).host}/json`)).json()).map(({ title }) => title);
  await expect.poll(titles, { timeout: 30_000 }).toContain('Coppice');
  const page = (await chromium.connectOverCDP(endpoint)).contexts()[0].pages()[0];

  await page.getByRole('treeitem', { name: 'Work on cart' }).waitFor();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('It calls cartHelper');
  await page.getByRole('option').first().click();
  const bench = await Workbench.open(page);
  await bench.summarise(2, 3, 'From the packaged app');
  await bench.commit();
  assert.equal(home.json('status', file).blocks[0].summary, 'From the packaged app');

  assert.deepEqual(await page.evaluate(() => window.coppice.calls.installCompanion({ installed: true })), {
    ok: true,
    value: undefined,
  });
  const input = '{"type":"get_commands"}\n';
  const replies = execFileSync(process.execPath, [PI, '--mode', 'rpc', '--no-session'], {
    env: home.env,
    cwd: home.path,
    input,
  });
  assert.match(String(replies), /"name":"coppice"/);
});
