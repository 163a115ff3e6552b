import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { blankDraft } from '../src/core/draft/sync.ts';
import { Store } from '../src/main/store/store.ts';
import { asking, filesHolding, usage } from '../test/support/library.js';
import { PI } from '../test/support/pi.js';
import { usageOf } from '../test/support/usage.js';
import { expect, sessionList, test } from './fixtures.js';

const DAY = 86_400_000;
const sessionsOf = (page) => sessionList(page).getByRole('treeitem', { level: 2 });
const button = (within, name) => within.getByRole('button', { name, exact: true });

function store(home, write) {
  const opened = new Store(home.dataDir);
  write(opened);
  opened.close();
}

function spent(title, daysAgo, dollars, cwd) {
  const script = asking(title, { start: Date.now() - daysAgo * DAY, cwd });
  script.assistant('Done', usage(1000, dollars));
  return script;
}

test('home names what needs attention, leads to each remedy, and forgets what is dismissed', async ({
  home,
  launch,
}) => {
  const full = asking('Far too long');
  full.assistant('Done', { ...usageOf(258_000, 10), model: 'claude-haiku-4-5' });
  const failing = asking('Keeps failing');
  failing.assistant([], { stopReason: 'error', errorMessage: '529' });
  const stopped = asking('Stopped in a call');
  stopped.tool('bash', { command: 'ls' });
  const [, file] = [full, failing, stopped].map((script) => home.save(script));
  store(home, (opened) => opened.set('settings', { piPath: PI }));
  const { page } = await launch();
  const need = (hasText) => page.getByRole('region', { name: 'Needs you' }).getByRole('listitem').filter({ hasText });

  await expect(need('Far too long')).toContainText('129% of its window');
  await expect(need('Stopped in a call')).toContainText('Interrupted');
  await button(need('Far too long'), 'Compress').click();
  await expect(page.getByRole('tab', { name: 'Compress' })).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('ControlOrMeta+Shift+h');
  await button(need('Keeps failing'), 'Check').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+Shift+h');

  await button(need('Keeps failing'), 'Dismiss').click();
  await expect(need('Keeps failing')).toBeHidden();
  failing.clock = Date.now();
  failing.assistant([], { stopReason: 'error', errorMessage: '529' });
  appendFileSync(file, failing.lines(2));
  await expect(need('Keeps failing')).toBeVisible();
});

test('spending follows every filter, and the filters outlast a restart and a change of language', async ({
  home,
  launch,
}) => {
  home.save(spent('Fix the checkout', 2, 3.48, '/home/dev/shop'));
  home.save(spent('Rotate the keys', 2, 1, '/home/dev/infra'));
  home.save(spent('Older work', 20, 100.25, '/home/dev/shop'));
  home.save(spent('Ancient work', 900, 7, '/home/dev/shop'));
  const { app, page } = await launch();
  await button(page, 'Spending').click();
  const cost = page.getByRole('definition').first();
  const choose = async (name) => {
    await button(page, 'Filter').click();
    await page.getByRole('menuitemcheckbox', { name }).click();
    await expect(page.getByRole('menu')).toBeHidden();
  };
  await expect(cost).toHaveText('$104.73');
  await choose('Last 7 days');
  await expect(cost).toHaveText('$4.48');
  await choose('Has a commit');
  await expect(cost).toHaveText('$0.00');
  await button(page, 'Remove the filter Has a commit').click();

  await page.getByRole('region', { name: 'By project' }).getByRole('button', { name: 'shop' }).click();
  await page.getByRole('region', { name: 'By day' }).getByRole('button', { name: '$3.48' }).click();
  await expect(sessionsOf(page)).toHaveText([/Fix the/]);
  await button(page, 'Remove the filter shop').click();
  await expect(sessionsOf(page)).toHaveCount(2);
  const day = new Date(Date.now() - 2 * DAY).toLocaleDateString('en', { dateStyle: 'medium' });
  await expect(page.getByText(`${day}. Tokens include`)).toHaveText(new RegExp(`^${day}`));

  await page.getByLabel('First day').fill('2001-01-01');
  await expect(cost).toHaveText('$111.73');
  await choose('Last 7 days');
  await app.close();
  store(home, (opened) => opened.set('settings', { language: 'zh' }));
  const again = (await launch()).page;
  await expect(again.getByRole('button', { name: /最近 7 天/ })).toBeVisible();
  await expect(again.getByRole('navigation').getByRole('treeitem', { level: 2 })).toHaveCount(2);
});

test('several sessions are archived and brought back, or trashed after a question', async ({ home, launch }) => {
  const files = ['First one', 'Second one', 'Third one'].map((title, at) => home.save(spent(title, at + 1, 1)));
  const before = readFileSync(files[0], 'utf8');
  const { app, page } = await launch();
  await app.evaluate(({ shell }, bin) => {
    const [fs, path] = ['fs', 'path'].map((name) => process.getBuiltinModule(name));
    shell.trashItem = async (file) => fs.renameSync(file, path.join(bin, path.basename(file)));
  }, home.path);

  await sessionsOf(page)
    .nth(0)
    .click({ modifiers: ['ControlOrMeta'] });
  await sessionsOf(page)
    .nth(1)
    .click({ modifiers: ['Shift'] });
  await sessionsOf(page).nth(1).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Archive' }).click();
  await expect(sessionsOf(page)).toHaveText([/Third/]);
  await expect(page.getByRole('region', { name: 'Recent work' }).getByRole('listitem')).toHaveCount(1);
  expect(readFileSync(files[0], 'utf8')).toBe(before);
  await button(page, 'Undo').click();
  await expect(sessionsOf(page)).toHaveCount(3);

  await sessionList(page).focus();
  for (const key of ['Escape', 'End', 'Shift+ArrowUp', 'Delete']) await page.keyboard.press(key);
  await expect(page.getByRole('dialog', { name: 'Move 2 sessions to the trash?' })).toContainText('Second one');
  expect(files.map((file) => existsSync(file))).toEqual([true, true, true]);
  await button(page, 'Move to the trash').click();
  await expect(sessionsOf(page)).toHaveText([/First/]);
  expect(existsSync(join(home.path, basename(files[2])))).toBe(true);
});

test('the sessions of a folder that has gone are copied to its new place', async ({ home, launch }) => {
  home.save(spent('Fix the checkout', 2, 1, join(home.path, 'old-shop')));
  const folder = dirname(home.write('new-shop/README.md', ''));
  const { app, page } = await launch();
  await app.evaluate(({ dialog }, path) => (dialog.showOpenDialog = async () => ({ filePaths: [path] })), folder);
  await sessionList(page).getByRole('img', { name: 'This folder is gone' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Go on in another folder' }).click();
  await button(page, 'Choose the folder…').click();
  await button(page, 'Archive the originals').click();
  await expect(sessionList(page).getByRole('treeitem')).toHaveText([/new-shop/, /Fix the checkout/]);
});

test('a draft whose session is missing is kept or discarded', async ({ home, launch }) => {
  home.save(asking('Bystander'));
  const gone = home.save(asking('Deleted'));
  rmSync(gone);
  const ranges = [{ key: 'k', start: 'a', end: 'a', topic: '', summary: 'zqxj was the cause', author: 'person' }];
  const draft = { ...blankDraft(crypto.randomUUID(), 'a'), ranges };
  store(home, ({ database }) =>
    database.prepare("INSERT INTO drafts VALUES (?, ?, 's', 1, ?)").run(draft.id, gone, JSON.stringify(draft)),
  );
  const { page } = await launch();
  await button(page, 'Keep').click();
  await expect(page.getByText('zqxj was the cause')).toBeHidden();
  await button(page, 'Show 1 kept draft with no session').click();
  await button(page, 'Discard…').click();
  await button(page, 'Discard').click();
  await expect.poll(() => filesHolding(home.dataDir, 'zqxj')).toEqual([]);
});
