import { appendFileSync, readFileSync } from 'node:fs';
import { apply, commitOf } from '../test/support/random-session.js';
import { asking } from '../test/support/library.js';
import { sessionAfter } from '../test/support/work.js';
import { expect, sessionList, test } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';

const sent = (home, file) => JSON.stringify(home.json('context', file).messages);

async function open({ home, launch }, script) {
  const file = home.save(script);
  const { page } = await launch([file]);
  const asPi = (write) => {
    const saved = script.entries.length;
    write();
    appendFileSync(file, script.lines(saved));
  };
  return { page, file, asPi, bench: await Workbench.open(page) };
}

/** Rows 2 and 3 are replies of two reads each. */
const twoByTwo = () =>
  sessionAfter((script) => {
    for (const pair of ['ab', 'cd'])
      script.exchange([...pair].map((name) => ['read', { path: `${name}.ts` }, `TEXT-${name}`]));
  }, 8);

function withBlock() {
  const { script, turns } = fourTurns();
  apply(script, commitOf(script, [[turns[0].read.call, turns[0].reply, 'About the cart']]));
  return script;
}

test('matches are deleted by whole replies, and one that is unticked or kept stays', async ({ home, launch }) => {
  const { page, file, bench } = await open({ home, launch }, twoByTwo());
  await bench.button('Filter by tool or source').click();
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('read');
  await bench.button('Delete matches…').click();
  await page.getByRole('checkbox', { name: /read call b\.ts/ }).uncheck();
  await expect(page.getByRole('checkbox', { name: /read result TEXT-b/ })).not.toBeChecked();
  await page.getByRole('button', { name: /^Mark \d+ for deletion/ }).click();
  await bench.expectMarks('KEEP TRIM DELETE');

  await bench.select(3);
  await expect(bench.line('TEXT-d')).toBeVisible();
  await bench.line('read result').last().getByRole('button', { name: 'Keep' }).click();
  await bench.expectMarks('KEEP TRIM TRIM');
  await bench.commit();
  expect(sent(home, file).match(/TEXT-\w/g)).toEqual(['TEXT-b', 'TEXT-d']);
});

test('one suggested deletion is kept and the rest stay, and a full plan may follow', async ({ home, launch }) => {
  const { bench } = await open({ home, launch }, sessionAfter());
  const deleted = bench.atoms.locator('[data-way=deleted]');
  await bench.menu('Draft actions', 'Suggest deletions only');
  await bench.suggest(0.4);
  const count = await deleted.count();
  expect(count).toBeGreaterThan(3);
  await deleted.first().hover();
  await deleted.first().getByRole('button', { name: 'Keep' }).click();
  await expect(deleted).toHaveCount(count - 1);

  await bench.menu('Draft actions', 'Suggest trims and summaries too');
  await expect(bench.atoms.locator('[data-way=trimmed]').first()).toBeVisible();
  await bench.commit();
});

test('when Pi compacts under a draft, a range shrinks and no summary is lost', async ({ home, launch }) => {
  const { script, turns } = fourTurns();
  const { page, file, asPi, bench } = await open({ home, launch }, script);
  await bench.summarise(2, 2, 'ALL GONE');
  await bench.summarise(6, 8, 'PARTLY GONE');
  for (const row of [3, 10]) {
    await bench.select(row);
    await bench.press('Delete');
    await expect(bench.atom(row)).toHaveAttribute('data-way', 'deleted');
  }
  await bench.select(8);
  asPi(() => script.compaction('The start', turns[1].run.call));
  await bench.expectMarks('KEEP d1 d1 KEEP DELETE KEEP');
  await expect(bench.summary).toHaveValue('PARTLY GONE');
  await expect(page.getByText('so it is not committed')).toContainText('ALL GONE');
  await bench.settled();
  const [promised] = /−\d+%/.exec(await bench.figures.innerText());
  await bench.button('Review and commit').click();
  await expect(bench.review).toContainText(promised);
  await bench.review.getByRole('button', { name: 'Commit', exact: true }).dblclick();
  await expect(page.getByText(/^Committed\./)).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect(sent(home, file).match(/[A-Z]+ GONE|ORIGINAL-\w+/g)).toEqual(['PARTLY GONE', 'ORIGINAL-refund']);
  await expect(page.getByText('so it is not committed')).toContainText('ALL GONE');
});

test('when Pi compacts under a suggestion, it takes only what its size still needs', async ({ home, launch }) => {
  const { script, turns } = fourTurns();
  const { asPi, bench } = await open({ home, launch }, script);
  await bench.suggest(0.55);
  await expect(bench.atom(11)).toHaveAttribute('data-way', 'trimmed');
  asPi(() => script.compaction('The start', turns[2].user));
  await expect(bench.atom(2)).toContainText('Work on shipping');
  await bench.expectMarks('KEEP KEEP KEEP KEEP KEEP KEEP KEEP');
});

test('an emptied draft lets go of its anchor', async ({ home, launch }) => {
  const { script } = fourTurns();
  const { page, asPi, bench } = await open({ home, launch }, script);
  await bench.summarise(2, 3, 'For a while');
  asPi(() => script.user('Later work'));
  await expect(page.getByText('1 message follows the anchor')).toBeVisible();
  await bench.press('Escape', 'd');
  await expect(bench.atom(17)).toContainText('Later work');
  await expect(page.getByText('follows the anchor')).toBeHidden();
});

test('a reworded text outlasts Esc, is written once, and a restore is no compression', async ({ home, launch }) => {
  const { page, file, bench } = await open({ home, launch }, withBlock());
  const dialog = page.getByRole('dialog');
  await expect(bench.plan).toContainText('The context is compressed');
  await bench.button('Blocks 1').click();
  await bench.button('Reword').click();
  await dialog.getByRole('textbox', { name: 'Summary' }).fill('Better words');
  await bench.press('Escape');
  await bench.button('Reword').click();
  await expect(dialog.getByRole('textbox', { name: 'Summary' })).toHaveValue('Better words');
  await dialog.getByRole('button', { name: 'Commit' }).dblclick();
  await expect(dialog).toBeHidden();
  expect(readFileSync(file, 'utf8').match(/"kind":"reword"/g)).toHaveLength(1);

  await bench.button('Blocks 1').click();
  await bench.button('Restore').dblclick();
  await expect(page.getByText('The originals are back')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await bench.button('Draft').click();
  await bench.button('Draft actions').focus();
  await bench.press('Escape', 'Escape');
  await expect(bench.plan).toContainText('Choose what to leave out');
});

test('a toast covers nothing, and its Undo stays behind with its session', async ({ home, launch }) => {
  home.save(asking('Another session'));
  const { page, bench } = await open({ home, launch }, fourTurns().script);
  await bench.summarise(2, 3, 'Done');
  await bench.commit();
  const toast = page.getByRole('status').filter({ hasText: 'Committed.' });
  const [above, below] = await Promise.all([page.getByRole('main'), toast].map((part) => part.boundingBox()));
  expect(above.y + above.height).toBeLessThanOrEqual(below.y + 1);

  await bench.press('ControlOrMeta+b');
  await sessionList(page).getByText('Another session').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Another session');
  await expect(toast).toBeHidden({ timeout: 1000 });
});
