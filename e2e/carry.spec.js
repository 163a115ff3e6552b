import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { Store } from '../src/main/store/store.ts';
import { LEGACY_PI } from '../test/support/pi.js';
import { Script } from '../test/support/script.js';
import { leaking, SECRETS } from '../test/support/secrets.js';
import { addWork } from '../test/support/work.js';
import { expect, outlineOf, showTranscript, test } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';

const contextOf = (home, file) => JSON.stringify(home.json('context', file).messages.map(({ content }) => content));

const besides = (file) =>
  join(
    dirname(file),
    readdirSync(dirname(file)).find((name) => name !== basename(file)),
  );

function talk(home, ...prompts) {
  const script = new Script({ cwd: home.path });
  for (const prompt of prompts) {
    script.user(prompt);
    script.assistant(`Done: ${prompt}`);
  }
  return home.save(script);
}

test('turns picked by key outlast a restart, are ordered, grafted, undone and start a session', async ({
  home,
  launch,
}) => {
  const source = talk(home, 'Round at the edges', 'Use integer cents');
  const target = talk(home, 'Add refunds to the shop');
  const first = await launch([source]);
  await outlineOf(first.page)
    .getByRole('treeitem', { name: /Done: Round at the edges/ })
    .click();
  await first.page.keyboard.press('y');
  await expect(first.page.getByText('The tray has 1 item')).toBeVisible();
  await showTranscript(first.page);
  await first.page.locator('.transcript').getByText('Done: Use integer cents').click();
  await first.page.keyboard.press('ControlOrMeta+Shift+P');
  await first.page.keyboard.type('add to the tray');
  await first.page.keyboard.press('Enter');
  await expect(first.page.getByText('The tray has 2 items')).toBeVisible();
  await first.app.close();

  const { page } = await launch([target]);
  const before = contextOf(home, target);
  await page.getByRole('button', { name: /^2 · \d+/ }).click();
  const tray = page.getByRole('dialog', { name: 'Carry over' });
  await expect(tray.getByRole('option')).toHaveText([/Round at the edges/, /Use integer cents/]);
  expect((await new AxeBuilder({ page }).setLegacyMode().include('dialog').analyze()).violations).toEqual([]);
  await page.keyboard.press('Alt+ArrowDown');
  await expect(tray.getByRole('region', { name: 'What the model gets' })).toContainText(/Done: Use.*Done: Round/s);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText('Grafted.')).toBeVisible();
  expect(contextOf(home, target)).toMatch(/Add refunds.*Done: Use integer cents.*Done: Round at the edges/);
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(page.getByText('Undone.', { exact: true })).toBeVisible();
  expect(contextOf(home, target)).toBe(before);

  await page.keyboard.press('ControlOrMeta+Shift+Y');
  await expect(tray.getByRole('option')).toHaveCount(2);
  await page.keyboard.press('Delete');
  await expect(tray.getByRole('option')).toHaveText([/Round at the edges/]);
  await page.keyboard.press('n');
  await page.getByRole('textbox', { name: 'Session name' }).fill('Second try');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Second try');
  await expect(page.getByRole('status').getByRole('button', { name: 'Open in a terminal' })).toBeVisible();
});

test('a commit that Pi 0.84 would ignore goes on in a new session, as the draft leaves it', async ({
  home,
  launch,
}) => {
  const script = addWork(fourTurns().script, 24);
  const file = home.save(script);
  const store = new Store(home.dataDir);
  store.set('settings', { piPath: LEGACY_PI });
  store.close();
  const { page } = await launch([file]);
  const bench = await Workbench.open(page);
  await bench.suggest();
  await page.getByRole('button', { name: 'Review and commit' }).click();
  await expect(bench.review).toContainText('would ignore this');
  await bench.review.getByRole('button', { name: 'Continue in a new session…' }).click();
  await expect(page.getByRole('button', { name: 'As the draft leaves it' })).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('Enter');
  await expect(page.getByText('You are now in a new session.')).toBeVisible();
  expect(contextOf(home, besides(file)).length).toBeLessThan(contextOf(home, file).length / 2);
});

test('a repair that Pi 0.84 would ignore is made in a new session', async ({ home, launch }) => {
  const script = new Script({ cwd: home.path });
  script.user('Read the cart');
  script.tool('', { path: 'cart.ts' }, 'THE CART');
  const file = home.save(script);
  const store = new Store(home.dataDir);
  store.set('settings', { piPath: LEGACY_PI });
  store.close();
  const { page } = await launch([file]);
  await page.getByRole('button', { name: 'Repair…' }).click();
  await page.getByRole('button', { name: 'Continue in a new session…' }).click();
  await expect(page.getByRole('region', { name: 'What to expect' })).toContainText('malformed call becomes plain text');
  await page.keyboard.press('Enter');
  await expect(page.getByText('You are now in a new session.')).toBeVisible();
  expect(home.json('doctor', besides(file))).toEqual([]);
  expect(contextOf(home, besides(file))).toContain('THE CART');
});

test('a session of oh-my-pi is shortened by way of a new one', async ({ home, launch }) => {
  const script = new Script({ title: 'Units', titleSource: 'user' });
  script.user('Fix the checkout total.');
  addWork(script, 40).assistant('Done.');
  const file = home.write('.omp/agent/sessions/shop/one.jsonl', String(script));
  const { page } = await launch([file]);
  await page.getByRole('tab', { name: 'Compress' }).click();
  await page.getByRole('button', { name: 'Continue in a new session…' }).click();
  await page.getByRole('button', { name: '35%' }).click();
  await page.getByRole('button', { name: 'Write the new session' }).click();
  await expect(page.getByText('You are now in a new session.')).toBeVisible();
  expect(contextOf(home, besides(file)).length).toBeLessThan(contextOf(home, file).length / 2);
  expect(readFileSync(file, 'utf8')).toBe(String(script));
});

test('the Compress tab points out secrets, masks them and takes that back', async ({ home, launch }) => {
  const file = home.save(leaking());
  const { page } = await launch([file]);
  await page.getByRole('tab', { name: 'Compress' }).click();
  const notice = page.getByRole('status', { name: 'Secrets in the context' });
  await expect(notice).toContainText('secrets are sent with every request');
  await expect(notice).not.toContainText(SECRETS.database);
  await notice.getByRole('button', { name: 'Mask in the context' }).click();
  await expect(notice).toBeHidden();
  expect(contextOf(home, file)).not.toContain(SECRETS.database);
  await page.getByRole('status').getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(notice).toBeVisible();
  expect(contextOf(home, file)).toContain(SECRETS.database);
});
