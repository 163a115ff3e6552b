// Builds the Linux app around the Electron in ELECTRON_OVERRIDE_DIST_PATH, starts it, and uses it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { listPackage } from '@electron/asar';
import { chromium, expect } from '@playwright/test';
import electronBuilder from 'electron-builder';
import { fourTurns, Workbench } from '../e2e/workbench.js';
import { Home, ROOT } from '../test/support/home.js';
import { PI, scriptedProvider } from '../test/support/pi.js';
import { assertLicenses } from './licenses.js';
import { callService } from '../e2e/service-support.js';

async function build(folder) {
  const source = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const version = execFileSync(join(source, 'electron'), ['-p', 'process.versions.electron'], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const [dist, output] = [join(folder, 'dist'), join(folder, 'release')];
  cpSync(source, dist, { recursive: true });
  rmSync(join(dist, 'resources', 'app'), { recursive: true, force: true });
  let desktopEntry;
  const config = {
    electronDist: dist,
    electronVersion: String(version).trim(),
    directories: { output },
    // Making an AppImage needs a download, and its desktop entry does not.
    afterPack: ({ packager }) =>
      packager.createTargets(['appimage'], (_name, make) => (desktopEntry = make(output).desktopEntry.value)),
  };
  await electronBuilder.build({ projectDir: ROOT, linux: ['dir'], publish: 'never', config });
  return { folder: join(output, 'linux-unpacked'), desktopEntry: await desktopEntry };
}

test('the packaged app has its fuses set, searches, commits, and gives Pi its extension', async (t) => {
  const home = new Home();
  const { folder, desktopEntry } = await build(home.path);
  const program = join(folder, 'coppice-app');
  assert.match(desktopEntry, /^Exec=AppRun %U$/m);
  assert.match(desktopEntry, /^StartupWMClass=dev\.coppice\.app$/m);
  assertLicenses(join(folder, 'resources', 'licenses'));
  const archived = listPackage(join(folder, 'resources', 'app.asar'));
  const packages = new Set(archived.flatMap((path) => path.match(/(?<=node_modules\/)[^/]+/g) ?? []));
  assert.deepEqual([...packages], ['better-sqlite3']);
  assert.ok(archived.includes('/node_modules/better-sqlite3/LICENSE'));
  assert.ok(archived.includes(`/node_modules/better-sqlite3/prebuilds/linux-${process.arch}.node`));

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
  const app = spawn(program, ['--remote-debugging-port=0'], { env: home.env });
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

  assert.deepEqual(await callService(page, 'installCompanion', { installed: true }), {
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
