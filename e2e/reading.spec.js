import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { whatPiSends } from '../test/support/pi.js';
import { Script } from '../test/support/script.js';
import { expect, outlineOf, test } from './fixtures.js';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const numbered = (count, word, gap = '\n') => Array.from({ length: count }, (_, at) => `${word} ${at}.`).join(gap);

function commandsRun(turns) {
  const script = new Script();
  for (let turn = 0; turn < turns; turn++) {
    script.user(`Question ${turn}.`);
    script.tool('bash', { command: `make ${turn}` }, numbered(30, `Output ${turn}`));
    script.assistant(`Answer ${turn}.`);
  }
  return script;
}

/** The transcript with the keys on its first row. */
async function atStart({ home, read }, script) {
  const { page } = await read([home.save(script)]);
  const transcript = page.getByRole('region', { name: 'Transcript' });
  const selected = transcript.locator('[aria-current]');
  await transcript.press('Home');
  await expect(selected).toContainText('Question 0.');
  await expect(selected).toBeInViewport();
  return { page, transcript, selected, press: (key) => page.keyboard.press(key) };
}

test('the keys go on working when the row that had the focus is scrolled away', async ({ home, read }) => {
  const { transcript, selected, press } = await atStart({ home, read }, commandsRun(60));
  const unfold = transcript.getByRole('button', { name: 'Show all' }).first();
  await unfold.press('Enter');
  await transcript.evaluate((list) => {
    list.dispatchEvent(new WheelEvent('wheel'));
    list.scrollTop = 6000;
  });
  await expect(transcript).not.toContainText('Output 0 0.');
  await press('End');
  await expect(selected).toContainText('Answer 59.');
});

/** PageDown glides on for some frames. */
async function isStill(list) {
  const before = list.scrollTop;
  for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  return list.scrollTop === before;
}

test('J and N go on from what is on screen', async ({ home, read }) => {
  const { transcript, selected, press } = await atStart({ home, read }, commandsRun(200));
  const top = () => transcript.evaluate((list) => list.scrollTop);
  for (const key of ['j', 'n']) {
    const goal = (await top()) + 4000;
    await expect.poll(() => press('PageDown').then(top), { intervals: [150] }).toBeGreaterThan(goal);
    await expect.poll(() => transcript.evaluate(isStill)).toBe(true);
    await press(key);
    await expect(selected).toBeInViewport();
    expect(await top()).toBeGreaterThan(goal - 1000);
  }
});

test('J shows all of a tall row before it moves on', async ({ home, read }) => {
  const script = new Script();
  script.user('Question 0.');
  script.assistant(numbered(55, 'Paragraph', '\n\n'));
  script.user('Question 1.');
  script.assistant(numbered(55, 'Later', '\n\n'));
  const { transcript, selected, press } = await atStart({ home, read }, script);
  await press('j');
  await expect(selected).toContainText('Paragraph 0.');
  await press('j');
  await expect(transcript.getByText('Paragraph 35.')).toBeInViewport();
  await expect(selected).toContainText('Paragraph 0.');
});

test('Enter and O fold and unfold a command with its output, and Tab enters the selected row', async ({
  home,
  read,
}) => {
  const { transcript, selected, press } = await atStart({ home, read }, commandsRun(2));
  for (const key of ['j', 'Enter']) await press(key);
  await expect(selected).toContainText('Output 0 29.');
  await press('Enter');
  await expect(selected).not.toContainText('Output 0 0.');
  await press('o');
  await expect(transcript).toContainText('Output 0 29.');
  await press('o');
  await expect(transcript).not.toContainText('Output');
  for (const key of ['n', 'j', 'Tab']) await press(key);
  await expect(transcript.getByRole('button', { name: /make 1/ })).toBeFocused();
});

test('the model’s view has the text that Pi sends', async ({ home, read }) => {
  const script = new Script();
  script.user('Earlier');
  script.compaction('Kept **short**', script.leaf);
  script.user('Open src/__init__.py');
  script.tool('edit', { path: 'a.py', oldText: 'one', newText: 'two' }, 'Replaced 1 block');
  script.entries.at(-1).message.details = { diff: '-1 stored only\n+1 two' };
  script.tool('bash', { command: 'sleep 100' });
  script.bash('make', 'no rule', 2);
  const file = home.save(script);
  const { page } = await read([file]);
  await page.getByRole('tab', { name: 'Model’s view' }).click();
  const context = page.getByRole('region', { name: 'Context' });
  const sent = (await whatPiSends(file)).text.replaceAll('\\n', '\n');
  for (const text of [
    'The conversation history before this point was compacted into the following summary:\n\n<summary>\nKept **short**\n</summary>',
    'Open src/__init__.py',
    'Replaced 1 block',
    'No result provided',
    'Ran `make`\n```\nno rule\n```\n\nCommand exited with code 2',
  ]) {
    expect(sent).toContain(text);
    await expect.soft(context).toContainText(text, { timeout: 3000 });
  }
  await expect(context).not.toContainText('stored only');
});

test('a double click forks once, under the present name', async ({ home, read }) => {
  const script = new Script();
  script.add({ type: 'session_info', name: 'Old name' });
  script.user('First');
  script.assistant('Reply');
  script.user('Second');
  script.add({ type: 'session_info', name: 'New name' });
  const file = home.save(script);
  const { page } = await read([file]);
  await outlineOf(page).getByText('Second').click();
  await page.getByRole('button', { name: 'Fork from here' }).dblclick();
  await expect(page.getByRole('textbox', { name: 'Your message' })).toHaveValue('Second');
  const files = readdirSync(dirname(file)).map((name) => join(dirname(file), name));
  expect.soft(files).toHaveLength(2);
  const fork = readFileSync(
    files.find((other) => other !== file),
    'utf8',
  );
  expect(JSON.parse(fork.trim().split('\n').at(-1))).toMatchObject({ type: 'session_info', name: 'New name' });
});

test('a prompt is handed back each time, and its image with it', async ({ home, read }) => {
  const script = commandsRun(1);
  script.user([
    { type: 'text', text: 'Look at this' },
    { type: 'image', data: PIXEL, mimeType: 'image/png' },
  ]);
  script.assistant('Seen');
  const { page } = await read([home.save(script)]);
  for (let time = 0; time < 2; time++) {
    await outlineOf(page).getByText('Look at this').click();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    const dialog = page.getByRole('dialog', { name: 'Your message' });
    await expect(dialog.getByRole('textbox')).toHaveValue('Look at this');
    await expect.soft(dialog).toContainText('It also had 1 image', { timeout: 2000 });
    await page.keyboard.press('Escape');
  }
});

test('a resume or a label makes no branch, and what was left can still be read', async ({ home, read }) => {
  const script = commandsRun(2);
  script.leaf = script.entries[3].id;
  script.custom('coppice-marker', { version: 1 });
  script.add({ type: 'label', targetId: script.entries[0].id, label: 'start' });
  const { page } = await read([home.save(script)]);
  const transcript = page.getByRole('region', { name: 'Transcript' });
  await expect(transcript).toContainText('Answer 0.');
  await expect(transcript).not.toContainText('Branch 2 of 2');
  await expect(page.getByRole('button', { name: 'Compare branches' })).toBeDisabled();
  await transcript.getByRole('button', { name: 'Read on' }).click();
  await expect(transcript).toContainText('Answer 1.');
  await expect(transcript).not.toContainText('Branch 1 of 2');
});
