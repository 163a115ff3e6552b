import { appendFileSync, readFileSync } from 'node:fs';
import { messageKey } from '../src/core/midcompact/message-key.ts';
import { apply, commitOf } from '../test/support/random-session.js';
import { expect, test } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';

const sent = (home, file) => JSON.stringify(home.json('context', file).messages);
const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function open({ home, launch }, script) {
  const file = home.save(script);
  const { app, page } = await launch([file]);
  return { app, page, file, bench: await Workbench.open(page) };
}

/** Appends what `write` adds to the script, under the file's last entry, as Pi would. */
function asPi(file, script, write) {
  script.entries = linesOf(file).slice(1);
  script.leaf = script.entries.at(-1).id;
  const saved = script.entries.length;
  write();
  appendFileSync(file, script.lines(saved));
}

test('ranges are selected, moved, split, merged, holed and removed, with undo', async ({ home, launch }) => {
  const { script, turns } = fourTurns();
  script.add({ type: 'context_edit', targetId: turns[2].user, replacement: { content: 'Reworded' } });
  const { page, bench } = await open({ home, launch }, script);

  await bench.select(2);
  await bench.select(4, { modifiers: ['Shift'] });
  await bench.press('s');
  await expect(bench.summary).toBeFocused();
  await page.keyboard.type('first');
  await bench.expectMarks('KEEP d1 d1 d1 KEEP');
  await bench.drag(bench.atom(4).getByTitle('Drag to move the end'), bench.atom(7));
  await bench.expectMarks('KEEP d1 d1 d1 d1 d1 d1 KEEP');

  await bench.select(3);
  await bench.press('b');
  await bench.expectMarks('KEEP d1 d2 d2 d2 d2 d2 KEEP');
  await bench.press('j', 'j', 'h');
  await bench.expectMarks('KEEP d1 d2 d2 KEEP d3 d3 KEEP');
  await bench.press('Home', 'j', 'm');
  await bench.expectMarks('KEEP d1 d1 d1 KEEP d2 d2 KEEP');
  await expect(bench.summary).toHaveValue('first');

  await bench.press('Escape', 'Shift+n', 't');
  await page.keyboard.type('Tax');
  await bench.press('Escape', 'x');
  await expect(bench.plan.getByRole('region', { name: 'Transcript' })).toContainText('npm test tax');
  await bench.press('x', 'Shift+p', 'e');
  await expect(bench.summary).toBeFocused();
  await bench.press('Escape', 'd');
  await bench.expectMarks('KEEP KEEP KEEP KEEP KEEP d1 d1 KEEP');
  // D outside any range removes none.
  await bench.press('d', 'n');
  await expect(bench.plan.getByRole('textbox', { name: 'Topic' })).toHaveValue('Tax');
  await bench.press('ControlOrMeta+z');
  await bench.expectMarks('KEEP d1 d1 d1 KEEP d2 d2 KEEP');
  await bench.press('ControlOrMeta+Shift+z');
  await bench.expectMarks('KEEP KEEP KEEP KEEP KEEP d1 d1 KEEP');

  await bench.select(8);
  await bench.press('Shift+j', 'Shift+j', 'Enter');
  await bench.expectMarks('KEEP KEEP KEEP KEEP KEEP d1 d1 d2 KEEP d3');
  await expect(page.getByText('The summary goes around one message: another program has edited it.')).toBeVisible();
  await bench.button('Review and commit').click();
  await expect(page.getByRole('alert')).toContainText('needs a summary');
});

test('atoms are located by ref, pattern, tool and source, in either order', async ({ home, launch }) => {
  const { page, bench } = await open({ home, launch }, fourTurns().script);
  const selected = bench.atoms.getByRole('treeitem', { selected: true });
  await bench.press('/');
  await page.keyboard.type('a0007');
  await expect(selected).toContainText('npm test tax');
  await page.getByRole('searchbox', { name: 'Locate by text or ref' }).fill('SHIPPING');
  await expect(bench.plan).toContainText('a0009');
  await bench.press('Enter');
  await expect(bench.plan).toContainText('a0010');

  await bench.button('Filter by tool or source').click();
  await page.getByRole('searchbox', { name: 'Locate by text or ref' }).fill('passed');
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('bash');
  await page.getByRole('combobox', { name: 'Order' }).selectOption('Newest first');
  await expect(bench.plan).toContainText('a0015');
  await page.getByRole('combobox', { name: 'Source' }).selectOption('Tool calls');
  await expect(page.getByRole('search', { name: 'Locate' })).toContainText('No match');
});

test('a summary lists what it lacks in its line, the user’s words first', async ({ home, launch }) => {
  const { page, bench } = await open({ home, launch }, fourTurns().script);
  const facts = page.getByRole('group', { name: 'Not in the summary' });
  await bench.summarise(1, 4, 'Looked around.');
  await expect(facts.getByRole('heading')).toHaveText([/^Your words/, 'Used later 1', /^Only here/]);
  await expect(facts.getByRole('listitem').nth(0)).toHaveText('Work on cart');
  await expect(facts.getByRole('listitem').nth(1)).toHaveText('function cartHelper() {} // ORIGINAL-cart');
  expect((await bench.summary.boundingBox()).width).toBeGreaterThanOrEqual(480);
  await bench.button('Add cartHelper to the summary').click();
  await expect(bench.summary).toHaveValue('Looked around.\ncartHelper');
  await expect(facts).not.toContainText('Used later');

  await bench.button('What it replaces').click();
  await bench.line('Work on cart').getByRole('button', { name: 'Add to the summary' }).click();
  await expect(bench.summary).toHaveValue('Looked around.\ncartHelper\nWork on cart');
  await bench.button('Not in the summary').click();
  await bench.button('Keep the message with src/cart.ts').click();
  await bench.expectMarks('d1 KEEP d2 d2');
});

test('a line with several lost facts is listed once, and adds them all', async ({ home, launch }) => {
  const { script } = fourTurns();
  script.user('Round the totals. Never touch src/ledger.ts again.');
  script.tool('bash', { command: 'make' }, 'start\nlinked roundHalfEven into priceTable\ndone');
  script.assistant('Linked.');
  const { page, bench } = await open({ home, launch }, script);
  await bench.summarise(17, 18, 'Built.');
  const lines = page.getByRole('group', { name: 'Not in the summary' }).getByRole('listitem');
  await expect(lines).toHaveText([
    'Round the totals. Never touch src/ledger.ts again.',
    'linked roundHalfEven into priceTable',
  ]);
  await expect(lines.last().locator('strong')).toHaveText(['roundHalfEven', 'priceTable']);
  await bench.button('Add roundHalfEven, priceTable to the summary').click();
  await lines.getByRole('button', { name: /^Add "Round/ }).click();
  await expect(bench.summary).toHaveValue(
    'Built.\nroundHalfEven, priceTable\n"Round the totals.", "Never touch src/ledger.ts again."',
  );
  await expect(lines).toHaveCount(0);
});

test('a draft survives a crash, stays on its branch, and follows the session to its new tip', async ({
  home,
  launch,
}) => {
  const { script, turns } = fourTurns();
  const end = script.leaf;
  script.leaf = turns[0].reply;
  script.user('A side branch');
  script.leaf = end;
  script.user('The main branch');
  const { app, file, bench: first } = await open({ home, launch }, script);
  await first.summarise(2, 3, 'Typed before the crash');
  await expect.poll(() => home.json('status', file).draft?.ranges[0]?.summary).toBe('Typed before the crash');
  app.process().kill('SIGKILL');
  asPi(file, script, () => script.user('Sent while the draft waited'));

  const { page } = await launch([file]);
  const bench = await Workbench.open(page);
  await bench.expectMarks('KEEP d1 d1 KEEP');
  await expect(page.getByText('1 message follows the anchor. It stays in the context.')).toBeVisible();
  await (await bench.story()).getByText('A side branch').click();
  await Workbench.open(page);
  await bench.expectMarks('KEEP KEEP KEEP KEEP KEEP');
  await (await bench.story()).getByText('The main branch').click();
  await Workbench.open(page);
  await bench.commit();
  expect(sent(home, file)).toMatch(/Typed before the crash.*Sent while the draft waited/);
});

test('a draft goes to the terminal and back, and a conflict loses neither version', async ({ home, launch }) => {
  const { script } = fourTurns();
  const anchor = script.leaf;
  const { page, file, bench } = await open({ home, launch }, script);
  const revise = (summary) =>
    asPi(file, script, () => {
      const { data } = script.entries.findLast(({ customType }) => customType === 'midcompact-draft');
      script.custom('midcompact-draft', {
        ...data,
        revision: data.revision + 1,
        ranges: [{ ...data.ranges[0], summary }],
      });
    });

  await bench.summarise(2, 3, 'From the app');
  await bench.menu('Draft actions', 'Send the draft to Pi');
  await expect(page.getByText('open in pi-midcompact too, at revision 1')).toBeVisible();
  expect(home.json('status', file).leaf).toBe(linesOf(file).at(-1).id);
  expect(linesOf(file).at(-1).data.ranges).toMatchObject([
    { startRef: 'a0002', endRef: 'a0003', summary: 'From the app' },
  ]);
  revise('From the terminal');
  await expect(bench.summary).toHaveValue('From the terminal');

  await bench.summary.fill('Mine again');
  revise('Theirs again');
  await bench.button('Take the terminal’s').click();
  await expect(bench.summary).toHaveValue('Theirs again');
  await bench.button('Switch to it').click();
  await expect(bench.summary).toHaveValue('Mine again');
  await bench.commit();
  expect(sent(home, file)).toContain('Mine again');
  expect(linesOf(file).find(({ type }) => type === 'context_edit').parentId).toBe(anchor);
  expect(readFileSync(file, 'utf8')).toContain('Theirs again');
});

test('a draft begun in the terminal opens here, and aborting it takes Pi back to the anchor', async ({
  home,
  launch,
}) => {
  const { script, turns } = fourTurns();
  const { anchor, ranges } = commitOf(script, [[turns[1].read.call, turns[1].reply, 'Begun in the terminal']]);
  apply(script, { kind: 'send', anchor, ranges });
  script.user('PLANNING TALK');
  script.tool('midcompact', { action: 'plan' }, 'the plan');
  const { file, bench } = await open({ home, launch }, script);
  await bench.expectMarks('KEEP KEEP KEEP KEEP KEEP d1 d1 d1 KEEP');
  await bench.press('n');
  await expect(bench.summary).toHaveValue('Begun in the terminal');
  await bench.menu('Draft actions', 'Abort the draft');
  await bench.expectMarks('KEEP KEEP KEEP KEEP KEEP KEEP');
  expect(sent(home, file)).not.toContain('PLANNING TALK');
});

test('blocks are searched, recalled, reworded, merged, restored and undone', async ({ home, launch }) => {
  const { script, turns } = fourTurns();
  const original = sent(home, home.save(script));
  apply(
    script,
    commitOf(script, [
      [turns[0].read.call, turns[0].reply, 'About the cart'],
      [turns[1].user, turns[1].reply, 'About the tax'],
    ]),
  );
  const { page, file, bench } = await open({ home, launch }, script);
  const block = (id) => bench.plan.getByRole('group', { name: `Block ${id}` });
  const dialog = page.getByRole('dialog');

  await bench.button('Blocks 2').click();
  await page.getByRole('searchbox', { name: 'Search blocks' }).fill('TAX');
  await expect(block('c0001')).toBeHidden();
  await block('c0002').getByText('About the tax').click();
  await expect(dialog).toContainText('ORIGINAL-tax');
  await bench.press('Escape');
  await page.getByRole('searchbox', { name: 'Search blocks' }).clear();

  await block('c0001').getByRole('button', { name: 'Reword' }).click();
  await dialog.getByRole('textbox', { name: 'Summary' }).fill('Better words');
  await dialog.getByRole('button', { name: 'Commit' }).click();
  await expect(block('c0001')).toContainText('Better words');
  await block('c0001').getByRole('button', { name: 'Merge with next' }).click();
  await dialog.getByRole('button', { name: 'Commit' }).click();
  await expect(block('c0003')).toBeVisible();
  expect(sent(home, file).match(/Midcompact summary c\d+|Better words\\nAbout the tax/g)).toEqual([
    'Midcompact summary c0003',
    'Better words\\nAbout the tax',
  ]);
  await block('c0003').getByRole('button', { name: 'Restore' }).click();
  await expect(block('c0003')).toBeHidden();
  expect(sent(home, file)).toBe(original);

  await bench.summarise(2, 3, 'Once more');
  await bench.commit();
  await bench.button('Blocks 1').click();
  await bench.button('Undo the last change').click();
  await expect(block('c0001')).toBeHidden();
  expect(sent(home, file)).toBe(original);
});

test('an extension’s blocks are mended and made to work on stock Pi', async ({ home, launch }) => {
  const { script, turns } = fourTurns();
  const blockOf = (id, held) => ({
    id,
    summary: `Summary ${id}`,
    entryIds: held.map((entry) => entry.id),
    messageKeys: held.map(({ message }) => messageKey(message)),
  });
  const blocks = [blockOf('c0001', script.entries.slice(0, 12)), blockOf('c0002', script.entries.slice(13, 18))];
  script.custom('midcompact-state', { version: 1, createdAt: '', blocks });
  script.compaction('The start', turns[1].user);
  const { file, bench } = await open({ home, launch }, script);

  await bench.button('Blocks 2').click();
  await expect(bench.plan).toContainText('1 block no longer matches');
  await bench.button('Mend').click();
  await expect(bench.button('Mend')).toBeHidden();
  await bench.button('Make it work on stock Pi').click();
  await expect
    .poll(() => home.json('status', file).blocks.map(({ standing }) => standing))
    .toEqual(['applied', 'applied']);
});

test('an image, a pattern’s matches and a range go in one commit, and come back', async ({ home, launch }) => {
  const { script } = fourTurns();
  const { page, file, bench } = await open({ home, launch }, script);
  const locate = page.getByRole('searchbox', { name: 'Locate by text or ref' });

  await bench.select(1);
  await bench.press('Delete');
  await expect(page.getByRole('alert')).toContainText('it states the task');
  await bench.select(2);
  await bench.line('Image').getByRole('button', { name: 'Cut out' }).click();
  await bench.expectMarks('KEEP TRIM');

  await bench.button('Regular expression').click();
  await locate.fill('^(\\w+\\s*)+!$');
  await expect(page.getByRole('search').getByRole('alert')).toContainText('stopped after 3 seconds');
  await locate.fill('^[124] passed');
  await expect(bench.button('Delete matches…')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+d');
  const matches = page.getByRole('dialog', { name: '3 matches' });
  await expect(matches).toContainText('Stays: it is one of the last five entries.');
  await expect(matches.getByRole('button', { name: 'Mark 2 for deletion' })).toBeFocused();
  await page.keyboard.press('Enter');
  await bench.expectMarks('KEEP TRIM DELETE KEEP KEEP KEEP DELETE KEEP');

  await bench.summarise(10, 11, 'Shipping is done');
  await bench.commit();
  expect(sent(home, file).match(/\d passed|"image"|Shipping is done/g)).toEqual(['Shipping is done', '4 passed']);
  await expect(await bench.story()).toContainText(/[Dd]eleted/);
  await page.getByRole('tab', { name: 'Model’s view' }).click();
  await page.getByRole('tabpanel').getByRole('button', { name: 'Restore' }).first().click();
  await expect.poll(() => sent(home, file)).toMatch(/1 passed|"image"/);
});

test('in Atomic, the history that an inert compaction brings back is shown and deleted again', async ({
  home,
  launch,
}) => {
  const { script, turns } = fourTurns();
  script.compaction('The first two turns', turns[2].user);
  const file = home.write('.atomic/agent/sessions/--shop--/s.jsonl', String(script));
  const bench = await Workbench.open((await launch([file])).page);
  await expect(bench.page.getByText(/the context jumps from about 3\.\dk to 8(\.\d)?k tokens/)).toBeVisible();
  await bench.button('Plan deletions to undo it').click();
  await bench.expectMarks('KEEP DELETE DELETE DELETE KEEP DELETE DELETE DELETE KEEP KEEP');
  await bench.commit();
  expect(linesOf(file).at(-1).type).toBe('context_compaction');
  expect(sent(home, file).match(/ORIGINAL-\w+/g)).toEqual(['ORIGINAL-shipping', 'ORIGINAL-refund']);
  await expect((await bench.story()).locator('[data-glyph=deletion]')).toBeVisible();
});
