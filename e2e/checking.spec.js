import AxeBuilder from '@axe-core/playwright';
import { codeOf, sessionAfter } from '../test/support/work.js';
import { expect, test } from './fixtures.js';
import { fourTurns, Workbench } from './workbench.js';

const sent = (home, file) => JSON.stringify(home.json('context', file).messages);
const escaped = (text) => JSON.stringify(text).slice(1, -1);
const savingOf = async ({ figures }) => Number(/−(\d+)%/.exec(await figures.innerText())?.[1] ?? 0);

async function open({ home, launch }, script = sessionAfter()) {
  const file = home.save(script);
  const { page } = await launch([file]);
  return { page, file, bench: await Workbench.open(page) };
}

/** Rows 2 and 3 read `early.ts` and `other.ts`. */
const withReads = () =>
  sessionAfter((script) => ['early', 'other'].map((name) => script.tool('read', { path: `${name}.ts` }, codeOf(name))));

test('the list follows the size while it is held, and the drag is one step to undo', async ({ home, launch }) => {
  const { page, file, bench } = await open({ home, launch });
  const { x, y, width, height } = await bench.size.boundingBox();
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  for (const share of [0.7, 0.4]) {
    await page.mouse.move(x + 8 + (width - 16) * share, y + height / 2, { steps: 4 });
    await expect.poll(async () => Math.abs((await savingOf(bench)) - (1 - share) * 100)).toBeLessThan(4);
  }
  await expect(bench.atom(3)).toContainText(/\d+ changes\s.*k →/s);
  expect(home.json('status', file).draft).toBeFalsy();
  await page.mouse.up();
  await expect.poll(() => home.json('status', file).draft).toBeTruthy();
  await bench.press('ControlOrMeta+z');
  await expect.poll(() => savingOf(bench)).toBe(0);
});

test('the scale has the window, and the threshold that Pi’s settings give', async ({ home, launch }) => {
  const script = sessionAfter();
  script.assistant('Ready.', { provider: 'anthropic', model: 'claude-haiku-4-5' });
  const { page, bench } = await open({ home, launch }, script);
  await expect(bench.figures).toContainText('Window 200k');
  await expect(bench.figures).toContainText('Pi compacts at 184k');
  home.write('.pi/agent/settings.json', JSON.stringify({ compaction: { reserveTokens: 50_000 } }));
  await page.getByRole('tab', { name: 'Transcript' }).click();
  await Workbench.open(page);
  await expect(bench.figures).toContainText('Pi compacts at 150k');
});

test('no size overrides what was kept, cut or written by hand', async ({ home, launch }) => {
  const { file, bench } = await open({ home, launch }, withReads());
  await bench.suggest(0.2);
  await bench.select(2);
  await bench.press('h');
  await bench.select(3);
  await bench.line('lines cut').first().getByRole('button', { name: 'Show' }).click();
  await bench.line("lookUp('other r'").getByRole('button', { name: 'Keep this line' }).click();
  await bench.summarise(6, 7, 'MY OWN WORDS');
  await bench.select(8);
  await bench.press('Delete');
  await expect(bench.atom(8)).toContainText('deleted');

  for (const share of [1, 0, 0.3]) {
    await bench.suggest(share);
    await expect(bench.atom(2)).toContainText('kept by you');
    await expect(bench.atom(8)).toHaveAttribute('data-way', 'deleted');
  }
  await bench.commit();
  for (const kept of [escaped(codeOf('early')), "lookUp('other r'", 'MY OWN WORDS'])
    expect(sent(home, file)).toContain(kept);
  expect(sent(home, file)).not.toContain(escaped(codeOf('other')));
});

test('what comes next is kept the longest', async ({ home, launch }) => {
  const { page, bench } = await open({ home, launch }, withReads());
  await bench.suggest(0.5);
  await bench.expectMarks('KEEP TRIM TRIM');
  const sizeLeft = async () => (await bench.atom(3).locator('.size').innerText()).split('→').at(-1).trim();
  const before = await sizeLeft();
  await page.getByRole('textbox', { name: 'Next I will' }).fill('rework other.ts');
  await expect.poll(sizeLeft).not.toBe(before);
});

test('changes are stepped through with their reasons, and a line is cut by key', async ({ home, launch }) => {
  const { file, bench } = await open({ home, launch }, withReads());
  await bench.suggest();
  await expect(bench.plan).toContainText('All 2 of your prompts stay word for word.');
  await expect(bench.button('8 to look at')).toBeVisible();
  await bench.press('n');
  await expect(bench.plan).toContainText(/1 of \d+/);
  await expect(bench.plan.locator('.reason')).toHaveText(/replies ago|latest work|elsewhere/);
  await bench.press('h', 'n');
  await expect(bench.plan).toContainText(/1 of \d+/);
  await bench.press('n', 'n', 'p');
  await expect(bench.plan).toContainText(/2 of \d+/);
  await expect(bench.button('5 to look at')).toBeVisible();

  await bench.menu('Draft actions', 'Abort the draft');
  await bench.select(2);
  await expect(bench.line('lines stay')).toBeVisible();
  await bench.press('l', 'j', 'j', 'j', 'j', 'Delete');
  await expect(bench.line("lookUp('early q'")).toHaveClass(/goes/);
  await bench.commit();
  expect(sent(home, file)).toContain(escaped('earlyPartq(amount) {\n[… 1 line cut]\n  return result'));
});

test('a turn is folded, cut, kept and summarised in one action', async ({ home, launch }) => {
  const { bench } = await open({ home, launch }, fourTurns().script);
  await bench.select(2);
  await bench.press('Shift+Delete');
  await bench.expectMarks('KEEP DELETE DELETE DELETE KEEP');
  await bench.press('ArrowLeft');
  await expect(bench.atom(2)).toBeHidden();
  await expect(bench.atom(1)).toContainText('3 changes');
  await bench.press('h');
  await expect(bench.atom(1)).not.toContainText('changes');
  await bench.press('s');
  await bench.expectMarks('KEEP d1 d1 d1 KEEP');
});

test('an undone suggestion comes back as one, beside what was chosen by hand', async ({ home, launch }) => {
  const { bench } = await open({ home, launch }, withReads());
  await bench.select(2);
  await bench.press('h');
  await bench.summarise(6, 7, 'MY OWN WORDS');
  await bench.suggest(0.3);
  const saving = await savingOf(bench);
  await bench.commit();
  await bench.undo();
  await expect.poll(() => savingOf(bench)).toBe(saving);
  await bench.select(3);
  await expect(bench.plan).toContainText('replies ago');
  await bench.suggest(1);
  await bench.expectMarks('KEEP KEEP KEEP KEEP KEEP d1 d1 KEEP KEEP');
  await expect(bench.atom(2)).toContainText('kept by you');
});

for (const colorScheme of ['light', 'dark']) {
  test(`in ${colorScheme}, no text is under 11 px and axe finds nothing serious`, async ({ home, launch }) => {
    const { page, bench } = await open({ home, launch }, withReads());
    await page.emulateMedia({ colorScheme });
    const check = async (scope) => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(scope).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary])).toEqual([]);
      const small = await page
        .locator(`${scope} *`)
        .evaluateAll((all) => all.filter((node) => parseFloat(getComputedStyle(node).fontSize) < 11).length);
      expect(small).toBe(0);
    };
    await bench.suggest();
    await check('.workbench');
    await expect(bench.atoms).not.toContainText(/KEEP|a\d{4}|\batom/);
    await bench.select(3);
    await expect(bench.lines).toBeVisible();
    await check('.workbench');
    await bench.summarise(1, 3, 'Words');
    await expect(bench.plan).toContainText('Your words');
    await check('.workbench');
    await bench.button('Review and commit').click();
    await expect(bench.review).toContainText('Who obeys it');
    await check('dialog');
  });
}
