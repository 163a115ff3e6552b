import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { COPPICE } from '../test/support/home.js';
import { asking } from '../test/support/library.js';
import { PI } from '../test/support/pi.js';
import { expect, sessionList, test } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';

test('a second `coppice FILE` shows that file in the first window, and ends', async ({ home, launch }) => {
  const { app, page } = await launch([home.save(asking('The first question'))]);
  await expect(page.getByRole('tabpanel')).toContainText('The first question');
  const env = { ...home.env, ELECTRON_OVERRIDE_DIST_PATH: process.env.ELECTRON_OVERRIDE_DIST_PATH };
  home.write('elsewhere/s.jsonl', String(asking('The second question')));
  const second = spawn(process.execPath, [COPPICE, 's.jsonl'], {
    env,
    cwd: join(home.path, 'elsewhere'),
    stdio: 'ignore',
  });
  expect(await once(second, 'exit')).toEqual([0, null]);
  await expect(page.getByRole('tabpanel')).toContainText('The second question');
  expect(app.windows()).toHaveLength(1);
});

test('the window opens as it was left, but not off every display', async ({ launch }) => {
  const shown = async () => {
    const launched = await launch();
    await expect
      .poll(() => launched.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible()))
      .toBe(true);
    return launched;
  };
  const reopenedFrom = async (bounds) => {
    const first = await shown();
    await first.app.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), bounds);
    await expect.poll(() => first.page.evaluate(() => outerWidth)).toBe(bounds.width);
    await first.app.close();
    const { app } = await shown();
    const reopened = await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
    await app.close();
    return reopened;
  };
  expect(await reopenedFrom({ x: 40, y: 60, width: 1000, height: 700 })).toMatchObject({
    x: 40,
    width: 1000,
    height: 700,
  });
  expect((await reopenedFrom({ x: 9000, y: 60, width: 1100, height: 700 })).x).toBeLessThan(2000);
});

test('started without a terminal, it finds Pi and the sessions as the login shell does', async ({ home, launch }) => {
  mkdirSync(join(home.path, 'tools'));
  symlinkSync(PI, join(home.path, 'tools', 'pi'));
  const sessions = dirname(home.write('kept/s.jsonl', String(fourTurns().script)));
  const shell = home.write(
    'shell',
    `#!/bin/sh\nexport PATH="$HOME/tools:$PATH" PI_CODING_AGENT_SESSION_DIR='${sessions}'\nexec /bin/sh -c "$2"\n`,
  );
  chmodSync(shell, 0o755);
  const { page } = await launch([], { SHELL: shell, PATH: '/usr/bin:/bin' });

  await sessionList(page).getByRole('treeitem', { name: 'Work on cart' }).click();
  const bench = await Workbench.open(page);
  await bench.summarise(2, 3, 'A summary');
  await bench.button('Review and commit').click();
  await expect(page.getByRole('dialog')).toContainText(/Your Pi 1\.11\.\d+ will obey/);
});

for (const [obstacle, env] of [
  ['There is no display', { DISPLAY: '', WAYLAND_DISPLAY: '' }],
  ['There is no Electron binary', { ELECTRON_OVERRIDE_DIST_PATH: '/nowhere' }],
]) {
  test(`“${obstacle}” is said, and the web host serves instead`, async ({ home }) => {
    test.skip(process.platform !== 'linux', 'Other systems always have a display');
    const launcher = spawn(process.execPath, [COPPICE, '--no-open'], { env: { ...home.env, ...env } });
    const [[said], [url]] = await Promise.all(
      [launcher.stderr, launcher.stdout].map((stream) => once(createInterface(stream), 'line')),
    );
    expect(said).toContain(obstacle);
    expect(await (await fetch(url)).text()).toContain('<title>Coppice</title>');
    launcher.kill();
    await once(launcher, 'exit');
  });
}
