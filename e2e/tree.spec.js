import { appendFileSync, readFileSync } from 'node:fs';
import { Script } from '../test/support/script.js';
import { expect, test } from './fixtures.js';
import { openTree, twoAttempts } from './tree-support.js';

test('Pi’s keys move, fold and filter, and none of it writes', async ({ home, launch }) => {
  const { page, file, script, rows, row, selected, resumeRow, clipboard } = await openTree({ home, launch });
  const press = (key) => page.keyboard.press(key);
  await expect(rows).toHaveText([
    /Fix the/,
    /2 tool calls.*1 failed/,
    /floats/,
    /Round at/,
    /tax/,
    /Use/,
    /All prices/,
  ]);

  await row('Fix the checkout').click();
  await press('Control+ArrowLeft');
  await expect(rows).toHaveCount(1);
  await press('Control+ArrowRight');
  await press('Control+ArrowRight');
  await expect(selected).toContainText('Round at the end');
  await expect(page.getByRole('tabpanel')).toContainText('Rounding breaks the tax test.');
  await expect(resumeRow).toContainText('All prices are cents now.');
  await press('ControlOrMeta+x');
  await expect.poll(clipboard).toBe('Round at the end');

  await press('ArrowUp');
  await press('ArrowUp');
  await press('ArrowRight');
  await expect(row('bash npm test')).toBeVisible();

  await press('Control+t');
  await expect(rows).toHaveCount(6);
  await press('Control+u');
  await expect(rows).toHaveText([/Fix the/, /Round at/, /Use integer/]);
  await press('ControlOrMeta+c');
  await expect.poll(clipboard).toBe('Fix the checkout total');
  await press('Control+o');
  await expect(page.getByRole('heading', { name: 'No entry matches' })).toBeVisible();
  await press('Control+a');
  await expect(rows).toHaveCount(10);
  await press('p');
  await expect(selected).toContainText('All prices');
  expect(readFileSync(file, 'utf8')).toBe(String(script));
});

test('search finds whole texts on every branch, and keeps up with a live session', async ({ home, launch }) => {
  const script = twoAttempts();
  script.tool('read', { path: 'big.log' }, `${'filler '.repeat(700_000)}the Needle`);
  const { page, file, rows, row, selected } = await openTree({ home, launch }, script);
  const field = page.getByRole('searchbox', { name: 'Search the tree' });
  await field.fill('TAX rounding');
  await expect(rows).toHaveText([/the tax test/]);
  await field.fill('总价');
  await expect(rows).toHaveText([/总价/]);
  await field.fill('needle');
  await expect(rows).toHaveText([/the Needle/]);

  const known = script.entries.length;
  script.user('Another needle');
  appendFileSync(file, script.lines(known));
  await expect(rows).toHaveText([/the Needle/, /Another needle/]);
  await field.press('ArrowUp');
  await field.press('Escape');
  await expect(row('Use integer cents')).toBeVisible();
  await expect(selected).toContainText('big.log');
});

test('the map zooms, fits and selects', async ({ home, launch }) => {
  const { page, selected } = await openTree({ home, launch });
  const map = page.getByRole('img', { name: 'Map of all branches' });
  const prompts = map.locator('[data-glyph=user]');
  const places = () => prompts.evaluateAll((all) => all.map((mark) => mark.getAttribute('transform')));
  await expect(prompts).toHaveCount(3);
  const fitted = await places();
  await page.getByRole('button', { name: 'Zoom the map in' }).click();
  await expect(prompts).toHaveCount(2);
  await page.getByRole('button', { name: 'Fit the map' }).click();
  await expect.poll(places).toEqual(fitted);

  const { x, y, width, height } = await prompts.nth(1).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(selected).toContainText('Round at the end');
});

test('plans, commits and damage are told apart', async ({ home, launch }) => {
  const script = new Script();
  script.user('Explore');
  const anchor = script.assistant('Explored');
  script.custom('midcompact-transaction', { version: 1, id: 'tx-1', anchorEntryId: anchor, startedAt: '' });
  script.custom('midcompact-draft', { version: 1, transactionId: 'tx-1', revision: 3, ranges: [] });
  script.leaf = anchor;
  script.add({ type: 'context_edit', targetId: anchor, replacement: null });
  const lastCommit = { transactionId: 'tx-1', addedBlockIds: ['c0001'], estimatedSavedTokens: 81_000 };
  const state = script.custom('midcompact-state', { version: 1, createdAt: '', blocks: [], lastCommit });
  script.add({ type: 'label', targetId: state, label: 'midcompact +1' });
  script.leaf = 'lost';
  script.user('After the break');
  const { page, rows, row } = await openTree({ home, launch }, script);
  await expect(rows).toHaveText([
    /Explore/,
    /Explored\s*anchor/,
    /Planning\s*committed/,
    /Draft v3/,
    /Compressed 1 range\s*−81k/,
    /After the break\s*parent missing/,
  ]);
  await page.getByRole('button', { name: 'Legend' }).click();
  await expect(page.getByRole('dialog', { name: 'Legend' })).toContainText('Planning branch');
  await page.keyboard.press('Escape');

  await row('Explored').click();
  await page.keyboard.press('c');
  await expect(page.getByRole('tab', { name: 'Compress', selected: true })).toBeVisible();
});

test('a long outline draws only what is in sight, and holds its place while Pi writes', async ({ home, launch }) => {
  const script = new Script();
  for (let turn = 0; turn < 3000; turn++) script.user(`Prompt ${turn}.`);
  const { page, file, outline, rows, row, resumeRow } = await openTree({ home, launch }, script);
  const append = (text) => appendFileSync(file, (script.user(text), script.lines(script.entries.length - 1)));
  append('Followed');
  await expect(resumeRow).toContainText('Followed');
  await expect(resumeRow).toBeInViewport();
  expect(await rows.count()).toBeLessThan(80);

  await outline.evaluate((element) => (element.scrollTop = 0));
  await expect(row('Prompt 1.')).toBeInViewport();
  append('Not followed');
  await expect(page.getByText('3,002 entries')).toBeVisible();
  await expect(row('Prompt 1.')).toBeInViewport();
});

test('an unsent draft is a node that opens the compress tab', async ({ home, launch }) => {
  const { page, row, selected } = await openTree({ home, launch });
  await row('Rounding breaks').click();
  await page.keyboard.press('c');
  await page.getByRole('tree', { name: 'Atoms' }).getByRole('treeitem', { name: 'src/cart.ts' }).click();
  await page.getByRole('button', { name: 'Summarise' }).click();
  await page.getByRole('tab', { name: 'Transcript' }).click();

  await row('Use integer cents').click();
  await page.keyboard.press('ArrowUp');
  await expect(selected).toContainText(/Draft\s*1 range\s*unsent/);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tab', { name: 'Compress', selected: true })).toBeVisible();
  await expect(selected).toContainText('Rounding breaks');
});
