import Database from 'better-sqlite3';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { asking, filesHolding } from '../test/support/library.js';
import { expect, sessionList, test } from './fixtures.js';
import { killService, servicePid } from './service-support.js';
import { fourTurns, Workbench } from './workbench.js';

const summaryIn = (home, file) => home.json('status', file).draft?.ranges[0].summary;

test('a service that dies is started again, and the window goes on with what was typed', async ({ home, launch }) => {
  const { script } = fourTurns();
  const file = home.write('outside/s.jsonl', String(script));
  const { app, page } = await launch([file]);
  const bench = await Workbench.open(page);
  await bench.summarise(2, 3, 'Before');
  await expect.poll(() => summaryIn(home, file)).toBe('Before');

  process.kill(await servicePid(app), 'SIGSTOP');
  await bench.summary.pressSequentially(', and unsaved');
  await killService(app);
  await expect.poll(() => summaryIn(home, file)).toBe('Before, and unsaved');

  await bench.press('ControlOrMeta+b');
  home.save(asking('Listed afterwards'));
  await expect(sessionList(page).getByRole('treeitem', { name: 'Listed afterwards' })).toBeVisible();
  const known = script.entries.length;
  script.user('Followed afterwards');
  appendFileSync(file, script.lines(known));
  await expect(page.getByText('1 message follows the anchor')).toBeVisible();
  await bench.commit();
  expect(home.json('status', file).blocks[0].summary).toBe('Before, and unsaved');
});

test('one that keeps dying is named, and the app ends', async ({ home, launch }) => {
  const { app, page } = await launch([home.save(asking('Anything'))]);
  await expect(page.getByRole('tabpanel')).toContainText('Anything');
  await app.evaluate(({ app, dialog }) => {
    const { exit } = app;
    dialog.showErrorBox = (_title, text) => (globalThis.said = text);
    app.exit = (code) => {
      globalThis.exitCode = code;
      app.exit = exit;
    };
  });
  for (let deaths = 0; deaths < 3; deaths++) await killService(app);
  await expect
    .poll(() => app.evaluate(() => [globalThis.said, globalThis.exitCode]))
    .toEqual([expect.stringContaining('keeps stopping'), 1]);
});

test('the main process has no SQLite, and what is typed while the store is locked outlasts the window', async ({
  home,
  launch,
}) => {
  const file = home.save(fourTurns().script);
  const { app, page } = await launch([file]);
  const bench = await Workbench.open(page);
  await bench.summarise(2, 3, 'Before');
  await expect.poll(() => summaryIn(home, file)).toBe('Before');
  const libraries = await app.evaluate(() => process.report.getReport().sharedObjects.join());
  expect([/libc|libSystem|ntdll/.test(libraries), /better.sqlite/.test(libraries)]).toEqual([true, false]);

  const rival = new Database(join(home.dataDir, 'user.db'));
  rival.exec('BEGIN IMMEDIATE');
  await bench.summary.pressSequentially(', and while it was locked');
  const closed = page.waitForEvent('close');
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await closed;
  rival.close();
  await expect.poll(() => summaryIn(home, file)).toBe('Before, and while it was locked');
});

test('a start lists the sessions before the service answers, from a copy that outlasts no change', async ({
  home,
  launch,
}) => {
  const secret = home.save(asking('zqxjsecret plans', { start: Date.UTC(2026, 5, 1) }));
  home.save(asking('Kept work', { start: Date.UTC(2026, 5, 3) }));
  const start = async (...titles) => {
    const running = await launch();
    const rows = sessionList(running.page).getByRole('treeitem', { level: 2 });
    await expect(rows).toContainText(titles);
    await expect(rows).toHaveCount(titles.length);
    return running;
  };
  const leave = async ({ app, page }) => {
    await expect(page.getByRole('navigation').getByRole('progressbar')).toHaveCount(0);
    await app.close();
    expect(filesHolding(home.dataDir, 'Kept work')).toContain('first-screen');
  };
  await leave(await start('Kept', 'zqxjsecret'));

  // The service cannot answer while the store is locked. What is pressed meanwhile is not lost.
  const rival = new Database(join(home.dataDir, 'user.db'));
  rival.exec('BEGIN EXCLUSIVE');
  const waiting = await start('Kept', 'zqxjsecret');
  for (const key of ['ArrowDown', 'Enter']) await sessionList(waiting.page).press(key);
  rival.exec('ROLLBACK');
  await expect(waiting.page.getByRole('tabpanel')).toContainText('Kept work');
  await leave(waiting);

  rival.prepare("INSERT OR REPLACE INTO settings VALUES ('settings', ?)").run('{"theme":"dark"}');
  rival.close();
  const changed = await start('Kept', 'zqxjsecret');
  await expect(changed.page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await leave(changed);

  rmSync(secret);
  home.run('index');
  expect(filesHolding(home.dataDir, 'qxjsecret')).toEqual([]);
  await start('Kept');
});

test('a port that went to a dying service is given up', async ({ home, launch }) => {
  const { app, page } = await launch([home.save(asking('Kept work'))]);
  await expect(page.getByRole('tabpanel')).toContainText('Kept work');
  // The next process takes no port, and is killed once the page has been given one.
  await app.evaluate(({ utilityProcess }) => {
    const { fork } = utilityProcess;
    utilityProcess.fork = (...args) => {
      utilityProcess.fork = fork;
      const child = fork(...args);
      child.postMessage = (_message, ports) => {
        if (!ports) return;
        globalThis.heldPorts = ports;
        if (child.pid) child.kill();
        else child.once('spawn', () => child.kill());
      };
      return child;
    };
  });
  await killService(app);
  home.save(asking('Listed afterwards'));
  await expect(sessionList(page).getByRole('treeitem', { name: 'Listed afterwards' })).toBeVisible();
});
