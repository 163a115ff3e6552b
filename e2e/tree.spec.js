import { appendFileSync, readFileSync } from 'node:fs';
import { Script } from '../test/support/script.js';
import { expect, outlineOf, sessionList, test } from './fixtures.js';
import { openTree, twoAttempts } from './tree-support.js';
import { fourTurns } from './workbench.js';

test('Pi’s keys move, fold and filter, and none of it writes', async ({ home, launch }) => {
  const { page, file, script, rows, row, selected, resumeRow, clipboard } = await openTree({ home, launch });
  const press = (key) => page.keyboard.press(key);
  await expect(rows).toHaveText([
    /Fix the.*floats.*2 calls\s*1 failed/s,
    /Branch.*1 turn.*Round at.*tax/s,
    /Use.*All prices/s,
  ]);

  await row('Fix the checkout').click();
  await press('Control+ArrowLeft');
  await expect(rows).toHaveCount(1);
  await press('Control+ArrowRight');
  await press('Control+ArrowRight');
  await expect(selected).toContainText('Round at the end');
  await expect(page.getByRole('region', { name: 'The story in short' })).toContainText('Rounding breaks the tax test.');
  await expect(resumeRow).toContainText('All prices are cents now.');
  await press('ControlOrMeta+x');
  await expect.poll(clipboard).toBe('Round at the end');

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
  await expect(selected).toContainText('Use integer cents');
});

test('zoom goes from the whole tree to single calls, and the map selects and hands on the keys', async ({
  home,
  launch,
}) => {
  const script = twoAttempts();
  script.clock += 2 * 3600_000;
  script.user('Now add refunds');
  script.compaction('## Goal\nExact totals\n\n## Done\nCents and refunds', script.leaf);
  script.user('Ship it');
  const { page, rows, selected } = await openTree({ home, launch }, script);
  await expect(page.getByRole('region', { name: 'The story in short' })).toContainText(/Exact totals.*has no reply/s);
  await page.keyboard.press('0');
  await expect(rows).toHaveText([/Fix the.*4 turns/s, /Round at.*1 turn/s]);
  await page.keyboard.press('=');
  await expect(rows).toHaveText([
    /Fix the.*2 turns/s,
    /Round at/,
    /refunds.*Pi’s summary\s*Cents and refunds/s,
    /Ship it/,
  ]);
  await page.keyboard.press('=');
  await expect(rows.nth(3)).toContainText(/Chapter 2.*after a pause of 2 h/s);
  await page.getByRole('button', { name: 'Calls', exact: true }).click();
  await expect(rows.nth(2)).toContainText('bash npm test');

  await page.getByRole('tab', { name: 'Story' }).focus();
  await page.getByRole('img', { name: 'Map of all branches' }).click({ position: { x: 22, y: 40 } });
  await expect(selected).toContainText('Fix the checkout');
  await page.keyboard.press('ArrowDown');
  await expect(selected).toContainText('read src/cart.ts');
});

test('a drag or the keys draft a stretch', async ({ home, launch }) => {
  const { page, outline, row } = await openTree({ home, launch }, fourTurns().script);
  await row('Work on cart').dragTo(row('Work on tax'));
  await expect(outline.locator('[data-span=draft]')).toHaveCount(2);
  await page.getByRole('button', { name: 'Write the summary' }).click();
  await page.getByRole('tab', { name: 'Story' }).click();
  await row('Work on refund').click();
  await page.keyboard.press('Shift+ArrowUp');
  await page.keyboard.press('c');
  await expect(row('Work on refund').locator('[data-span=draft]')).toBeVisible();
});

test('a block is a span whose originals open in place', async ({ home, launch }) => {
  const file = home.save(fourTurns().script);
  const plan = { ranges: [{ start: 'a0002', end: 'a0007', topic: 'Cart and tax', summary: 'Both are done.' }] };
  home.json('commit', file, home.write('plan.json', JSON.stringify(plan)), '--yes');
  const { page } = await launch([file]);
  const outline = outlineOf(page);
  await expect(outline.locator('.rail[data-span=block]')).toHaveCount(2);
  await expect(outline.getByRole('treeitem').first()).toContainText('→');
  await expect(outline.getByRole('treeitem').last()).toContainText(/Compressed 1 range\s*−[\d.]+k/);
  await outline.getByText('c0001').click();
  const originals = page.getByRole('region', { name: 'Originals of Cart and tax' });
  await expect(originals).toContainText(/Both are done.*src\/cart.ts/s);
  await page.keyboard.press('Escape');
  await expect(originals).toBeHidden();
});

test('a session opens on its story unless it is live', async ({ home, launch }) => {
  const live = new Script({ start: Date.now() });
  live.user('Still at work');
  home.save(live);
  const { page } = await openTree({ home, launch });
  const open = (name) => sessionList(page).getByRole('treeitem', { name }).click();
  await open('Still at work');
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Transcript');
  await open('Fix the checkout');
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Story');
});

test('a view has the keys once its tab is clicked', async ({ home, launch }) => {
  const script = twoAttempts();
  script.tool('edit', { path: 'src/cart.ts', oldText: 'sum(prices)', newText: 'sum(cents)' }, 'Edited');
  const { page } = await openTree({ home, launch }, script);
  const views = {
    Transcript: page.getByRole('region', { name: 'Transcript' }),
    Changes: page.getByRole('listbox', { name: 'Changed files' }),
    'Model’s view': page.getByRole('region', { name: 'Context', exact: true }),
    Story: outlineOf(page),
  };
  for (const [name, view] of Object.entries(views)) {
    await page.getByRole('tab', { name }).click();
    await expect(view).toBeFocused();
  }
});

test('Changes has each file’s diffs beside their prompts, and the commits', async ({ home, launch }) => {
  const script = twoAttempts();
  script.tool('edit', { path: 'src/cart.ts', oldText: 'sum(prices)', newText: 'sum(cents)' }, 'Edited');
  script.user('And the tax');
  script.tool('codemode', { code: '…' }, 'ok');
  const edit = { path: 'src/cart.ts', oldText: 'tax * 0.2', newText: 'taxOf(cents)' };
  script.entries.at(-1).message.nestedCalls = { calls: [{ id: 'n', name: 'edit', arguments: edit, status: 'ok' }] };
  script.tool('bash', { command: 'git commit -am Cents' }, '[main 1a2b3c4] Cents');
  const { page } = await openTree({ home, launch }, script);
  await page.getByRole('button', { name: '1 file changed' }).click();
  await expect(page.getByRole('region', { name: 'src/cart.ts' })).toContainText(
    /Use integer cents.*sum\(prices\).*sum\(cents\).*And the tax.*inside codemode.*taxOf/s,
  );
  await expect(page.getByText('Changes made through the shell are not seen.')).toBeVisible();
  await page.getByRole('listbox', { name: 'Changed files' }).press('ArrowUp');
  const commits = page.getByRole('region', { name: 'Git commits' });
  await expect(commits).toContainText(/And the tax.*1a2b3c4\s*Cents/s);
  await commits.getByRole('button').click();
  await expect(page.getByRole('region', { name: 'Transcript' }).locator('[aria-current]')).toContainText('git commit');
});

test('plans, commits and damage are told apart', async ({ home, launch }) => {
  const script = new Script();
  script.user('Explore');
  const anchor = script.assistant('Explored');
  script.custom('midcompact-transaction', { version: 1, id: 'tx-1', anchorEntryId: anchor, startedAt: '' });
  script.custom('midcompact-draft', { version: 1, transactionId: 'tx-1', revision: 3, ranges: [] });
  script.leaf = anchor;
  script.add({ type: 'context_edit', targetId: anchor, replacement: null });
  const lastCommit = { transactionId: 'tx-1', addedBlockIds: ['c0001'] };
  const state = script.custom('midcompact-state', { version: 1, createdAt: '', blocks: [], lastCommit });
  script.add({ type: 'label', targetId: state, label: 'midcompact +1' });
  script.leaf = 'lost';
  script.user('After the break');
  const { page, rows, row } = await openTree({ home, launch }, script);
  await expect(rows).toHaveText([
    /Explore\s*anchor.*Explored/s,
    /Planning\s*committed/,
    /Compressed 1 range/,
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
  await expect(page.getByRole('button', { name: /resumes below/ })).toBeVisible();
  await page.getByRole('button', { name: /resumes below/ }).click();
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
  await page.getByRole('tree', { name: 'Turns' }).getByText('src/cart.ts').click();
  await page.getByRole('button', { name: 'Summarise' }).click();
  await page.getByRole('tab', { name: 'Transcript' }).click();

  await row('Use integer cents').click();
  await page.keyboard.press('ArrowUp');
  await expect(selected).toContainText(/Draft\s*1 range\s*unsent/);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tab', { name: 'Compress', selected: true })).toBeVisible();
  await expect(page.getByRole('tree', { name: 'Turns' })).toContainText('Rounding breaks');
});
