import { join } from 'node:path';
import { apply, commitOf } from '../test/support/random-session.js';
import { Script } from '../test/support/script.js';
import { expect, outlineOf, sessionList, showTranscript, test } from './fixtures.js';
import { selectEntry } from './tree-support.js';
import { fourTurns, Workbench } from './workbench.js';

const sent = (home, file) => JSON.stringify(home.json('context', file).messages);

async function openAt(page, words) {
  await new Workbench(page).story();
  await selectEntry(page, words);
  return Workbench.open(page);
}

test('at an earlier anchor, the figures and the lost facts count the work since', async ({ home, launch }) => {
  const { page } = await launch([home.save(fourTurns().script)]);
  const bench = await openAt(page, 'Done with tax.');
  await bench.summarise(2, 4, 'Looked at the cart.');
  await expect(bench.button('Add cartHelper to the summary')).toBeVisible();
  await expect(bench.plan).toContainText('Used later 1');

  await bench.button('Review and commit').click();
  const saving = await page.getByRole('region', { name: 'What to expect' }).getByText(/−\d+%/).innerText();
  await expect(bench.figures).toContainText(saving.trim());
});

test('a node before a compaction opens the context that a commit would change', async ({ home, launch }) => {
  const { script, turns } = fourTurns();
  script.compaction('Three modules are done.', turns[3].user);
  const { page } = await launch([home.save(script)]);
  const bench = await openAt(page, 'Done with tax.');
  await expect(bench.atom(1)).toContainText('Three modules are done.');
  await expect(bench.atom(2)).toContainText('Work on refund');
});

test('a context is compressed and put back by keys alone', async ({ home, launch }) => {
  const file = home.save(fourTurns().script);
  const before = sent(home, file);
  const { page } = await launch([file]);
  const bench = await Workbench.open(page);
  await bench.press('ControlOrMeta+g');
  await bench.expectMarks('KEEP TRIM TRIM');
  await bench.button('Draft actions').focus();
  await bench.press('ControlOrMeta+Enter');
  await expect(page.getByRole('button', { name: 'Commit', exact: true })).toBeEnabled();
  await bench.press('ControlOrMeta+Enter');
  await expect(bench.plan).toContainText('The context is compressed');
  await expect(bench.atoms).toBeFocused();
  expect(sent(home, file).length).toBeLessThan(before.length * 0.7);

  await bench.press('ControlOrMeta+Shift+P');
  await expect(page.getByRole('option').first()).toContainText('Compress');
  await expect(page.getByRole('option', { name: /Next atom|Next row/ })).toHaveCount(0);
  await page.keyboard.type('undo the last');
  await bench.press('Enter');
  await expect(bench.plan).toContainText('What leaves');
  await expect(page.getByText('Committed.')).toBeHidden({ timeout: 2000 });
  expect(sent(home, file)).toBe(before);
});

test('a suggestion leaves the keys on the atoms, and says when it falls short', async ({ home, launch }) => {
  const { page } = await launch([home.save(fourTurns().script)]);
  const bench = await Workbench.open(page);
  await bench.button('Suggest a plan').click();
  await expect(bench.atoms).toBeFocused();
  await bench.menu('Draft actions', 'Abort the draft');
  await openAt(page, 'Done with tax.');
  await expect(page.getByText('messages follow the anchor')).toBeVisible();
  await bench.suggest(0);
  await expect(page.getByText(/short of the target/)).toBeVisible();
});

test('figures that hold only with an extension say so', async ({ home, launch }) => {
  const { script, turns } = fourTurns();
  const end = script.leaf;
  apply(script, commitOf(script, [[turns[0].read.call, turns[0].reply, 'The cart is done.']]));
  const { data } = script.entries.findLast(({ customType }) => customType === 'midcompact-state');
  script.leaf = end;
  script.custom('midcompact-state', data);
  const { page } = await launch([home.save(script)]);
  const warning = page.getByText('Without an extension, Pi sends its originals instead.');
  await page.getByRole('tab', { name: 'Model’s view' }).click();
  await expect(warning).toBeVisible();
  const bench = await Workbench.open(page);
  await bench.summarise(4, 5, 'Tax is done.');
  await bench.button('Review and commit').click();
  await expect(page.getByRole('dialog').filter({ has: warning })).toBeVisible();
});

test('a draft begun on a second branch leaves the first one alone', async ({ home, launch }) => {
  const { script, turns } = fourTurns();
  script.leaf = turns[0].reply;
  script.user('A side branch');
  const { page } = await launch([home.save(script)]);
  const bench = await Workbench.open(page);
  await bench.summarise(2, 3, 'On the side');
  await openAt(page, 'It calls cartHelper now.');
  await expect(page.getByText('A commit here would move it to this one.')).toBeVisible();
  await expect(bench.atom(16)).toBeVisible();
  await bench.summarise(6, 7, 'On the first');
  await openAt(page, 'A side branch');
  await bench.select(2);
  await expect(bench.summary).toHaveValue('On the side');
});

test('the tree and the transcript keep their end in sight when the window changes height', async ({ home, launch }) => {
  const { script } = fourTurns();
  for (let turn = 0; turn < 40; turn++) script.user(`Prompt ${turn}`);
  const { app, page } = await launch([home.save(script)]);
  await showTranscript(page);
  const row = outlineOf(page).getByText('Prompt 39');
  await expect(row).toBeInViewport();
  for (const height of [600, 700, 560]) {
    await app.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setContentSize(1200, to), height);
    await page.waitForFunction(`innerHeight === ${height}`);
    await expect(row).toBeInViewport();
    await expect(page.getByRole('region', { name: 'Transcript' }).getByText('Prompt 39')).toBeInViewport();
  }
});

test('a session that starts with a command goes by its next prompt', async ({ home, launch }) => {
  const script = new Script();
  script.user('/mode');
  script.user('Port the selector');
  const { page } = await launch([home.save(script)]);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Port the selector');
  await expect(sessionList(page)).toContainText('Port the selector');
});

test('an export shows that it is going on until it ends', async ({ home, launch }) => {
  const { app, page } = await launch([home.save(fourTurns().script)]);
  await app.evaluate(({ dialog }) => {
    dialog.showSaveDialog = () => new Promise((resolve) => (globalThis.choose = resolve));
  });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Work on cart');
  await page.keyboard.press('ControlOrMeta+Shift+S');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByText('Exporting the branch…')).toBeVisible();
  await expect.poll(() => app.evaluate(() => 'choose' in globalThis)).toBe(true);
  await app.evaluate((_, filePath) => globalThis.choose({ filePath }), join(home.path, 'branch.md'));
  await expect(page.getByText('Saved as')).toBeVisible();
  await expect(page.getByText('Exporting the branch…')).toBeHidden();
});

test('a commit that trims and deletes is named for both, and a trimmed result shows its size now', async ({
  home,
  launch,
}) => {
  const { script } = fourTurns();
  const results = script.entries.filter(({ message }) => message?.role === 'toolResult');
  const trims = [
    {
      entryId: results[0].id,
      block: 0,
      cuts: [{ from: 2, to: results[0].message.content[0].text.split('\n').length }],
    },
  ];
  apply(script, { ...commitOf(script, []), trims, deletions: [{ kind: 'entry', entryId: results[1].id }] });
  const { page } = await launch([home.save(script)]);
  await showTranscript(page);
  await expect(outlineOf(page).getByRole('treeitem', { name: /Trimmed.*Deleted \d+ items?/ })).toBeVisible();
  await selectEntry(page, 'Work on cart');
  await expect(page.getByText('2.1k → 1.2k tokens')).toBeVisible();
});
