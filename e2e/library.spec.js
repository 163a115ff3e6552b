import { appendFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asking, usage } from '../test/support/library.js';
import { expect, sessionList, test } from './fixtures.js';

const itemOf = (page, name) => sessionList(page).getByRole('treeitem', { name });

test('with no sessions it says where it looked, and offers the sample and a folder', async ({ home, launch }) => {
  const folder = dirname(home.write('archive/old.jsonl', String(asking('An archived question'))));
  const { app, page } = await launch();
  await expect(page.getByRole('list', { name: 'Folders searched' })).toContainText(
    join('~', '.pi', 'agent', 'sessions'),
  );

  await page.getByRole('button', { name: 'Open the sample library' }).click();
  await expect(sessionList(page).getByRole('img', { name: 'Has a commit' }).first()).toBeVisible();
  await expect(sessionList(page).getByRole('img', { name: 'Has a draft' }).first()).toBeVisible();
  await page.getByRole('button', { name: 'Leave' }).click();

  await app.evaluate(({ dialog }, path) => (dialog.showOpenDialog = async () => ({ filePaths: [path] })), folder);
  await page.getByRole('button', { name: 'Add a folder…' }).click();
  await expect(itemOf(page, 'An archived question')).toBeVisible();
});

test('sessions are grouped, nested, pinned and opened by key, and follow the disk', async ({ home, launch }) => {
  const script = asking('Fix the checkout', { start: Date.UTC(2026, 5, 3) });
  const file = home.save(script);
  home.save(asking('Try another way', { parentSession: file }));
  home.save(asking('Rotate the keys', { cwd: '/home/dev/infra' }));
  const { page } = await launch();
  await expect(sessionList(page).getByRole('treeitem')).toHaveText([
    /shop/,
    /Fix the/,
    /Try another/,
    /infra/,
    /Rotate/,
  ]);
  await expect(itemOf(page, 'Try another way')).toHaveAttribute('aria-level', '3');

  await sessionList(page).focus();
  for (const key of ['End', 'ControlOrMeta+d']) await page.keyboard.press(key);
  await expect(sessionList(page).getByRole('treeitem')).toHaveText([
    /Pinned/,
    /Rotate/,
    /shop/,
    /Fix the/,
    /Try another/,
  ]);
  for (const key of ['End', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('tabpanel')).toContainText('Fix the checkout');

  const moved = join(home.sessionsDir, 'moved.jsonl');
  renameSync(file, moved);
  script.add({ type: 'session_info', name: 'Checkout totals' });
  script.user('Written after the move');
  appendFileSync(moved, script.lines(1));
  await expect(itemOf(page, 'Checkout totals')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('tabpanel')).toContainText('Written after the move');
});

test('the charts and the menu filter the list', async ({ home, launch }) => {
  const shop = asking('Fix the checkout', { start: Date.UTC(2026, 5, 1, 12) });
  shop.assistant('Done', usage(1000, 3));
  const infra = asking('Rotate the keys', { cwd: '/home/dev/infra', start: Date.UTC(2026, 5, 5, 12) });
  infra.assistant('Done', { ...usage(1000, 1), model: 'gpt-5' });
  home.save(shop);
  home.save(shop, 'copy');
  home.save(infra);
  const { page } = await launch();
  const sessions = sessionList(page).getByRole('treeitem', { level: 2 });
  await page.getByRole('button', { name: 'Spending', exact: true }).click();
  await expect(page.getByRole('definition').first()).toHaveText('$4.00');

  const day = page.getByRole('region', { name: 'By day' }).getByRole('button', { name: '$1.00' });
  await day.click();
  await expect(sessions).toHaveText([/Rotate/]);
  await day.click();
  await page.getByRole('region', { name: 'By project' }).getByRole('button', { name: 'shop' }).click();
  await expect(sessions).toHaveText([/Fix the/, /Fix the/]);

  await page.getByRole('button', { name: 'Filter', exact: true }).click();
  await page.getByRole('menuitemcheckbox', { name: 'gpt-5' }).click();
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(sessions).toHaveCount(3);
});

test('a search lands on its entry, on another branch and inside a block', async ({ home, launch }) => {
  const script = asking('Fix the checkout');
  const root = script.leaf;
  script.assistant('Perhaps <b>rounding</b> is at fault.');
  script.leaf = root;
  script.assistant('The coupon is applied twice.');
  script.user('Go on');
  script.assistant('Fixed.');
  const plan = home.write(
    'plan.json',
    JSON.stringify({ ranges: [{ start: 'a0002', end: 'a0003', summary: 'Found it.' }] }),
  );
  home.json('commit', home.save(script), plan, '--yes');
  const { page } = await launch();
  await expect(itemOf(page, 'Fix the checkout')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('roundi');
  await expect(page.getByRole('option')).toContainText('Perhaps <b>rounding</b> is at fault.');
  await expect(page.getByRole('option').getByRole('mark')).toHaveText('roundi');
  await page.getByRole('option').click();
  await expect(page.getByRole('tabpanel')).toContainText('is at fault');

  await page.keyboard.press('ControlOrMeta+f');
  await expect(page.getByRole('dialog', { name: 'Find in this session' })).toBeVisible();
  await page.keyboard.type('applied twice');
  await expect(page.getByRole('dialog').getByRole('option')).toContainText(/\w{3} \d+, \d{4}, \d\d:\d\d\s*$/);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tabpanel').getByText('The coupon is applied twice.')).toBeInViewport();
});

test('a file dropped on the window opens', async ({ home, launch }) => {
  const file = home.write('downloads/shared.jsonl', String(asking('From a colleague')));
  const { page } = await launch();
  await expect(page.getByRole('heading', { name: 'No sessions found' })).toBeVisible();
  const devtools = await page.context().newCDPSession(page);
  const drag = { x: 600, y: 300, data: { items: [], files: [file], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, ...drag });
  await expect(page.getByRole('tabpanel')).toContainText('From a colleague');
});

test('the list is sorted from its menu, and F3 steps through search results', async ({ home, launch }) => {
  home.save(asking('Zebra crossing report', { start: Date.UTC(2026, 5, 3) }));
  home.save(asking('Apple harvest report', { start: Date.UTC(2026, 5, 1) }));
  const { page } = await launch();
  const sessions = sessionList(page).getByRole('treeitem', { level: 2 });
  await expect(sessions).toHaveText([/Zebra/, /Apple/]);
  await page.getByRole('button', { name: 'Sort' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Name' }).click();
  await page.keyboard.press('Escape');
  await expect(sessions).toHaveText([/Apple/, /Zebra/]);
  await expect(page.getByRole('menu')).toBeHidden();

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('report');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(2);
  await page.keyboard.press('Enter');
  const title = page.getByRole('heading', { level: 1, name: /report/ });
  const first = await title.textContent();
  await page.keyboard.press('F3');
  await expect(title).toHaveText(first.startsWith('Zebra') ? /Apple/ : /Zebra/);
});
