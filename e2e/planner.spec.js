import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { ROOT } from '../test/support/home.js';
import { PI, scriptedProvider } from '../test/support/pi.js';
import { RpcPi } from '../test/support/rpc-pi.js';
import { Script } from '../test/support/script.js';
import { shopSession } from '../test/support/shop.js';
import { expect as base, outlineOf, sessionList, test as withApp } from './fixtures.js';
import { callService } from './service-support.js';

const expect = base.configure({ timeout: 30_000 });

const test = withApp.extend({
  /** The app on a session's Compress tab, with real Pi on its PATH. The model gives `replies` in turn. */
  shop: async ({ home, launch }, use) => {
    const file = home.save(shopSession(home.path).script);
    const replies = [];
    const provider = await scriptedProvider(home, () => replies.shift() ?? { text: 'ok' });
    mkdirSync(join(home.path, 'bin'));
    symlinkSync(PI, join(home.path, 'bin', 'pi'));
    const { app, page } = await launch([file], { PATH: join(home.path, 'bin') + delimiter + process.env.PATH });
    await page.getByRole('tab', { name: 'Compress' }).click();
    const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
    const say = async (text) => {
      await button('Agent').click();
      await expect(button('To scripted/scripted-1')).toBeVisible();
      if (text) await page.getByRole('textbox', { name: 'Message to the Agent' }).fill(text);
      await button('Send').click();
    };
    const sent = () => JSON.stringify(provider.requests.at(-1).messages);
    await use({ app, page, file, replies, provider, button, say, sent, log: page.getByRole('log') });
    provider.close();
  },
});
test.describe.configure({ timeout: 120_000 });

const calls = (name, input, text) => ({ text, calls: [[name, input]] });
const add = (start, end, topic, summary) => calls('plan', { op: 'add', start, end, topic, summary });
const CANDIDATES = [
  { start: 'a0002', end: 'a0004', topic: 'Reading the cart', reason: 'Where the total is summed.' },
  { start: 'a0005', end: 'a0007', topic: 'Reading the tax rules', reason: 'Rounding happens once, at the end.' },
];

test('a whole planning talk ends in a commit that a running Pi sends', async ({ shop, home }) => {
  const { page, file, replies, provider, button, say, sent, log } = shop;
  const stored = readFileSync(file, 'utf8');
  await button('Agent').click();
  await expect(button('To scripted/scripted-1')).toBeVisible();
  expect(provider.requests).toEqual([]);

  const gate = Promise.withResolvers();
  replies.push(
    calls('inspect', {}),
    calls('ask', { kind: 'choice', question: 'How deep?', options: ['Light', 'Deep'] }),
    calls(
      'ask',
      { kind: 'ranges', question: 'Which of these may go?', candidates: CANDIDATES },
      'Two phases are **done**.',
    ),
    gate.promise,
    add('a0002', 'a0004', 'Reading the cart', 'FIRST-SUMMARY'),
    { text: 'One range is drafted.' },
  );
  await say('PLANNING-TALK: reclaim about 30%');
  await button('Deep').click();

  const awaiting = outlineOf(page).getByRole('treeitem', { name: /Which of these may go/ });
  await page.getByRole('tab', { name: 'Transcript' }).click();
  await awaiting.click();
  await page.getByRole('checkbox', { name: /tax rules/ }).uncheck();
  await button('Draft these').click();
  await expect(awaiting).toBeHidden();

  await page.getByRole('tab', { name: 'Transcript' }).click();
  gate.resolve(calls('read', { start: 'a0002', end: 'a0004', full: true }));
  await expect(outlineOf(page).getByRole('treeitem', { name: /1 range/ })).toBeVisible();
  await page.getByRole('tab', { name: 'Compress' }).click();
  await expect(log).toContainText('One range is drafted.');
  expect(JSON.stringify(provider.requests.at(-2).messages)).toMatch(
    /answered:\\nDeep.*answered:\\na0002–a0004 Reading the cart".*ORIGINAL-3/,
  );
  const spent = provider.readings.reduce((sum, { input }) => sum + input, 0);
  const [, thousands, dollars] = /(\d+)k tokens · \$([\d.]+)/.exec(await page.getByText(/k tokens · \$/).innerText());
  expect(Math.abs(thousands - spent / 1000)).toBeLessThan(1);
  expect(Math.abs(dollars - (spent * 3) / 1e6)).toBeLessThan(0.01);

  replies.push(calls('plan', { op: 'update', range: 'a0003', summary: 'THE-SUMMARY' }), { text: 'Reworded.' });
  await say('Shorter, please');
  await expect(log).toContainText('Reworded.');
  expect(readFileSync(file, 'utf8')).toBe(stored);

  const pi = await RpcPi.start(home, file);
  try {
    await expect(page.getByRole('img', { name: 'Open in Pi' })).toHaveCount(2);
    const busy = Promise.withResolvers();
    replies.push(busy.promise);
    const settled = pi.prompt('WHILE-BUSY');
    await expect(page.getByRole('img', { name: 'Pi is working' })).toHaveCount(2);
    await button('Review and commit').click();
    await button('Commit').click();
    await expect(page.getByText('Waiting for Pi to finish')).toBeVisible();
    busy.resolve({ text: 'BUSY-REPLY' });
    await settled;
    await expect(page.getByText('Pi sends the shorter context with its next request')).toBeVisible();
    await pi.prompt('AFTER');
    expect(sent()).toMatch(/THE-SUMMARY.*part4.*WHILE-BUSY.*BUSY-REPLY.*AFTER/);
    expect(sent()).not.toMatch(/ORIGINAL-[1-3]|PLANNING-TALK/);
  } finally {
    await pi.stop();
  }
  await expect(page.getByRole('img', { name: 'Open in Pi' })).toHaveCount(0);
});

test('the user’s words are never overwritten, only offered a rework', async ({ shop }) => {
  const { page, replies, button, say, log } = shop;
  const summary = page.getByRole('textbox', { name: 'Summary' });
  replies.push(add('a0002', 'a0004', 'Reading', 'By the Agent'), { text: 'Drafted.' });
  await say('Go');
  await button(/Proposed a0002–a0004/).click();
  await summary.fill('My own words');

  const rework = calls('plan', { op: 'update', range: 'a0002', summary: 'Better words' });
  replies.push(rework, calls('plan', { op: 'remove', range: 'a0002' }), { text: 'Gave up.' });
  await say('Improve everything');
  await expect(log).toContainText('Gave up.');
  await expect(log.getByText(/Refused: .* is the user’s own/)).toHaveCount(1);

  await button('Draft').click();
  await button('Ask the Agent to write this summary').click();
  replies.push(rework, { text: 'Offered.' });
  await say();
  await expect(log).toContainText('Offered.');
  await button('Draft').click();
  await expect(summary).toHaveValue('My own words');
  await button('Agent').click();
  await button('Use this instead of mine').last().click();
  await button('Draft').click();
  await expect(summary).toHaveValue('Better words');
});

test('a rate limit keeps the draft, a retry keeps the answers, and stopping clears the question', async ({ shop }) => {
  const { page, replies, button, say, log } = shop;
  const confirm = calls('ask', { kind: 'confirm', question: 'May the reads go?' });
  const limit = { status: 429, error: { type: 'rate_limit_error', message: 'Slow down' } };
  replies.push(confirm, add('a0002', 'a0004', 'Reading', 'Kept'), limit);
  await say('Go');
  await button('Yes').click();
  await expect(page.getByRole('alert')).toContainText(/limiting requests.*Slow down/);

  replies.push(confirm, calls('ask', { kind: 'text', question: 'Anything else to keep?' }));
  await button('Try again').click();
  await expect(page.getByRole('textbox', { name: 'Your answer' })).toBeVisible();
  await expect(log).toContainText('As you answered before.');
  await button('Stop').click();
  await expect(log).toContainText('Stopped.');
  await expect(page.getByText('Anything else to keep?')).toHaveCount(0);
  await expect(page.locator('[data-range]')).toHaveCount(3);
});

test('a run goes on while another session is open, and calls the user back', async ({ shop, home }) => {
  const { page, replies, provider, button, say, log } = shop;
  const other = new Script({ cwd: home.path });
  other.user('Another matter');
  home.save(other);
  const gate = Promise.withResolvers();
  replies.push(gate.promise, { text: 'Drafted.' });
  await say('Go');
  await expect.poll(() => provider.requests.length).toBe(1);
  await page.keyboard.press('ControlOrMeta+b');
  await sessionList(page)
    .getByRole('treeitem', { name: /Another matter/ })
    .click();
  await expect(page.getByRole('heading', { name: 'Another matter' })).toBeVisible();
  gate.resolve(add('a0002', 'a0004', 'Reading', 'From afar'));
  await button('Show').click();
  await expect(log).toContainText('Drafted.');
  await button(/Proposed a0002–a0004/).click();
  await expect(page.getByRole('textbox', { name: 'Summary' })).toHaveValue('From afar');
});

test('a talk and its open question outlast a reload, and go on in the same Pi', async ({ shop }) => {
  const { page, replies, button, say, sent, log } = shop;
  const question = calls('ask', { kind: 'confirm', question: 'May the reads go?' });
  replies.push(question, add('a0002', 'a0004', 'Reading', 'After the reload'), { text: 'Drafted.' });
  await say('Go');
  await expect(button('Yes')).toBeVisible();
  await expect.poll(() => callService(page, 'lastBookmark')).toMatchObject({ value: { tab: 'compress' } });
  await page.reload();
  await button('Yes').click({ timeout: 10_000 });
  await expect(log).toContainText(/Go.*May the reads go.*Drafted/s);
  expect(sent()).toMatch(/tool_result.*The user answered:\\nYes/);
  await expect(page.locator('[data-range]')).toHaveCount(3);
});

test('a question keeps its ticks and its text through a change of tab', async ({ shop }) => {
  const { page, replies, button, say } = shop;
  const lookAway = async () => {
    for (const name of ['Transcript', 'Compress']) await page.getByRole('tab', { name }).click();
  };
  const [tick, text] = [page.getByRole('checkbox', { name: /tax rules/ }), page.getByLabel('Your answer')];
  replies.push(
    calls('ask', { kind: 'ranges', question: 'Which may go?', candidates: CANDIDATES }),
    calls('ask', { kind: 'text', question: 'What must stay?' }),
  );
  await say('Go');
  await tick.uncheck();
  await lookAway();
  await expect(tick).not.toBeChecked({ timeout: 5000 });
  await button('Draft these').click();
  await text.fill('The rounding rule');
  await lookAway();
  await expect(text).toHaveValue('The rounding rule');
});

test('no keystroke is lost to proposals that arrive while the user types', async ({ shop }) => {
  const { page, replies, button, say } = shop;
  const gate = Promise.withResolvers();
  const others = ['a0003', 'a0004', 'a0005', 'a0006', 'a0007'].map((ref) => add(ref, ref, ref, 'Read'));
  replies.push(add('a0002', 'a0002', 'Mine', 'Start'), gate.promise, ...others.slice(1));
  await say('Go');
  await button(/Proposed a0002/).click();
  const summary = page.getByRole('textbox', { name: 'Summary' });
  await summary.clear();
  gate.resolve(others[0]);
  const words = 'typed while the Agent was adding its ranges '.repeat(3);
  await summary.pressSequentially(words);
  await expect(button('6 changes')).toBeVisible();
  await expect(summary).toHaveValue(words);
});

test('the Agent writes the summary of a branch being left', async ({ shop }) => {
  const { page, file, replies, button, sent } = shop;
  await page.getByRole('tab', { name: 'Transcript' }).click();
  await outlineOf(page)
    .getByRole('treeitem', { name: /Run it/ })
    .click({ button: 'right' });
  await page.getByRole('menuitem', { name: /Resume/ }).click();
  await button('Ask the Agent to write it').click();
  await expect(button('To scripted/scripted-1')).toBeVisible();
  replies.push(calls('read', { start: 'a0001', end: 'a0004' }), { text: 'It ran and was tidied.' });
  await button('Send the branch').click();
  await expect(page.getByRole('textbox', { name: /Summary of the branch/ })).toHaveValue('It ran and was tidied.');
  await page.keyboard.press('Escape');
  await outlineOf(page)
    .getByRole('treeitem', { name: /Run it/ })
    .click({ button: 'right' });
  await page.getByRole('menuitem', { name: /Resume/ }).click();
  await expect(page.getByRole('textbox', { name: /Summary of the branch/ })).toHaveValue('It ran and was tidied.');
  expect(sent()).toMatch(/The branch has.*a0001–a0004 has one page.*\[user\]\\nRun it.*Tidy up/);
  await page.getByRole('dialog').getByRole('button', { name: 'Resume here' }).click();
  await expect.poll(() => readFileSync(file, 'utf8')).toMatch(/"branch_summary".*It ran and was tidied/);
});

test('the settings install the extension', async ({ shop, home }) => {
  const { page, button } = shop;
  await page.keyboard.press('ControlOrMeta+,');
  const settings = join(home.agentDir, 'settings.json');
  const sound = readFileSync(settings);
  writeFileSync(settings, '{,}');
  await button('Install in Pi').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Pi cannot read its settings');
  writeFileSync(settings, sound);
  await button('Install in Pi').click();
  await button('Verbatim').click();
  await expect(button('Verbatim')).toHaveAttribute('aria-pressed', 'true');
  const { packages } = JSON.parse(readFileSync(settings));
  expect(packages.map((source) => resolve(home.agentDir, source))).toEqual([ROOT]);
});
