import { appendFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { handleOf } from '../src/main/sessions/handles.ts';
import { Script } from '../test/support/script.js';
import { expect, showTranscript, test } from './fixtures.js';
import { callService } from './service-support.js';

const transcriptOf = (page) => page.getByRole('region', { name: 'Transcript' });
const numbered = (count, word) => Array.from({ length: count }, (_, at) => `${word} ${at}`).join('\n');

function chat(turns, script = new Script()) {
  for (let turn = 0; turn < turns; turn++) {
    script.user(`Question ${turn}.`);
    script.assistant(`Answer ${turn}.`);
  }
  return script;
}

test('shows Markdown, code, diffs, colours, thinking, errors and what a turn cost', async ({ home, read }) => {
  const script = new Script();
  script.message({ role: 'system', content: '', sections: { rules: 'Use integer cents' } });
  script.user('Fix it');
  script.exchange(
    [
      ['edit', { path: 'cart.ts', edits: [{ oldText: 'let total = 0.1', newText: 'let total = 10' }] }, 'Done'],
      ['bash', { command: 'npm test' }, '\x1b[31mFAIL\x1b[0m cart', true],
    ],
    [{ type: 'thinking', thinking: `Floats drift.\n\n${'So '.repeat(80)}\n\nCents do not.` }],
  );
  const usage = { input: 1200, output: 80, cacheRead: 0, cacheWrite: 0, cost: { total: 0.42 } };
  script.assistant('## Result\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```ts\nconst cents = 1;\n```', { usage });
  script.bash('make', 'no rule', 2);
  const { page } = await read([home.save(script)]);
  const transcript = transcriptOf(page);
  const colourOf = (text) =>
    transcript.getByText(text, { exact: true }).evaluate((element) => getComputedStyle(element).color);

  await expect(transcript.getByRole('heading', { name: 'Result' })).toBeVisible();
  await expect(transcript.getByRole('cell', { name: '2' })).toBeVisible();
  await expect(transcript.getByRole('deletion')).toHaveText('let total = 0.1');
  await expect(transcript.getByRole('insertion')).toHaveText('let total = 10');
  await expect(transcript.getByRole('button', { name: /bash npm test Failed/ })).toBeVisible();
  await expect(transcript).toContainText('claude-sonnet-4-5 · 2 steps · 1.2k context · 80 out · $0.42');
  await expect(transcript).toContainText('Exit code 2');
  expect(await colourOf('FAIL')).not.toBe(await colourOf('cart'));
  expect(await colourOf('const')).not.toBe(await colourOf('cents'));

  await expect(transcript).not.toContainText('Cents do not.');
  await transcript.press('t');
  await expect(transcript).toContainText('Cents do not.');
  await transcript.getByRole('button', { name: /System prompt/ }).click();
  await expect(transcript).toContainText('Use integer cents');
});

test('long output folds and opens in full, and any entry shows its JSON', async ({ home, read }) => {
  const script = new Script();
  script.user('Run it');
  script.tool('bash', { command: 'seq' }, numbered(3000, 'line'));
  const { page } = await read([home.save(script)]);
  const transcript = transcriptOf(page);

  await expect(transcript).toContainText('line 4');
  await expect(transcript).not.toContainText('line 5');
  await transcript.getByRole('button', { name: 'Show all' }).click();
  await expect(transcript).toContainText('line 2999');

  await transcript.getByText('Run it').hover();
  await transcript.getByRole('article').first().getByRole('button', { name: 'Show raw JSON' }).click();
  const json = page.getByRole('region', { name: 'Raw JSON' });
  await expect(json).toContainText('Run it');
  expect(JSON.parse(await json.textContent())).toEqual(script.entries[0]);
  await page.getByRole('button', { name: 'Next entry in the file' }).click();
  await expect(json).toContainText('"toolCall"');
});

test('follows a live session from the end, and holds its place elsewhere', async ({ home, read }) => {
  const script = chat(60);
  const file = home.save(script);
  const { page } = await read([file]);
  const transcript = transcriptOf(page);
  const append = (text) => {
    script.assistant(text);
    appendFileSync(file, script.lines(-1));
  };

  await expect(transcript.getByText('Answer 59.')).toBeInViewport();
  append(`${numbered(60, 'Fresh')}\n\nThe last word`);
  await expect(transcript.getByText('The last word')).toBeInViewport();

  await transcript.press('Home');
  await expect(transcript.getByText('Question 0.')).toBeInViewport();
  append('Unseen');
  await expect(page.getByText('122 entries')).toBeVisible();
  await expect(transcript.getByText('Question 0.')).toBeInViewport();

  await page.getByRole('button', { name: 'Go to the end of the branch' }).click();
  append('Seen again');
  await expect(transcript.getByText('Seen again')).toBeInViewport();

  await transcript.press('Home');
  await expect(page.getByRole('button', { name: 'Go to the end of the branch' })).toBeVisible();
  await expect(async () => {
    await transcript.evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await expect(page.getByRole('button', { name: 'Go to the end of the branch' })).toBeHidden({ timeout: 1000 });
    await expect(transcript.getByText('Seen again')).toBeInViewport({ timeout: 1000 });
  }).toPass();
  append(`${numbered(60, 'Fresher')}\n\nScrolled here by hand`);
  await expect(transcript.getByText('Scrolled here by hand')).toBeInViewport();

  const other = new Script();
  other.user('Another story');
  writeFileSync(`${file}.new`, String(other));
  renameSync(`${file}.new`, file);
  await expect(transcript.getByRole('article')).toHaveText([/Another story/]);
});

test('switches between siblings in place, and goes back and forward', async ({ home, read }) => {
  const script = chat(1);
  const fork = script.leaf;
  script.user('Use floats');
  script.leaf = fork;
  script.user('Use cents');
  const file = home.save(script);
  const { page } = await read([file]);
  const transcript = transcriptOf(page);

  await expect(transcript).toContainText('Branch 2 of 2');
  await transcript.getByRole('button', { name: 'Previous branch' }).click();
  await expect(transcript).toContainText('Use floats');
  await expect(transcript).toContainText('Pi resumes on another');
  await expect(transcript.getByRole('button', { name: 'Previous branch' })).toBeFocused();

  await page.getByRole('tab', { name: 'Model’s view' }).click();
  await page.getByRole('button', { name: 'Back', exact: true }).click();
  await expect(transcript).toContainText('Use floats');
  await transcript.press('Alt+ArrowLeft');
  await expect(transcript).toContainText('Use cents');
  await page.getByRole('button', { name: 'Back', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Back', exact: true })).toBeDisabled();
  await page.getByRole('button', { name: 'Forward', exact: true }).click();
  await page.getByRole('button', { name: 'Forward' }).click();
  await expect(transcript).toContainText('Use floats');
  await transcript.press('ArrowRight');
  await expect(transcript).toContainText('Use cents');
  expect(readFileSync(file, 'utf8')).toBe(String(script));
});

test('reopens where it was left, even a file outside the library', async ({ home, launch, read }) => {
  const first = await read([home.write('elsewhere/chat.jsonl', String(chat(200)))]);
  await expect(transcriptOf(first.page).getByText('Answer 199.')).toBeInViewport();
  await transcriptOf(first.page).evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
  await expect(first.page.getByRole('button', { name: 'Go to the end of the branch' })).toBeVisible();
  const middle = await transcriptOf(first.page)
    .getByText(/^Question/)
    .nth(6)
    .textContent();
  await expect(transcriptOf(first.page).getByText(middle)).toBeInViewport();
  await first.app.close();

  const { page } = await launch();
  await expect(transcriptOf(page).getByText(middle)).toBeInViewport();
});

test('a search hit deep in a folded result is unfolded, marked and brought into view', async ({ home, launch }) => {
  const script = chat(40);
  script.tool('read', { path: 'notes.txt' }, `${numbered(2000, 'hay')}\nThe needle\n${numbered(200, 'straw')}`);
  home.save(chat(40, script));
  const { page } = await launch();
  await page.getByRole('button', { name: 'Search all sessions' }).click();
  await page.getByRole('dialog').getByRole('combobox').first().fill('needle');
  await page.getByRole('option', { name: /The needle/ }).click();

  const marked = () =>
    page.evaluate(() =>
      [...(CSS.highlights.get('found') ?? [])].map((range) => {
        const { top, bottom } = range.getBoundingClientRect();
        return [String(range), top > 0 && bottom < innerHeight];
      }),
    );
  await expect.poll(marked).toEqual([['needle', true]]);
});

test('a large cached skeleton is fetched once by the page, and never stands for a file that has changed', async ({
  home,
  launch,
}) => {
  test.slow();
  const script = chat(11_000);
  const file = home.save(script);
  const open = async (reply) => {
    const { app, page } = await launch([file]);
    await showTranscript(page);
    await expect(transcriptOf(page).getByText(reply)).toBeInViewport({ timeout: 30_000 });
    await expect(page.getByRole('main')).toContainText(`${script.entries.length.toLocaleString('en')} entries`);
    return { app, page };
  };
  home.run('index');
  const stored = String(script).length;
  script.assistant('Since then.');
  appendFileSync(file, String(script).slice(stored));
  const { app, page } = await open('Since then.');

  const session = handleOf(file);
  const { url, checksum } = (await callService(page, 'storedSkeleton', { session })).value;
  expect((await callService(page, 'shape', { session, stored: checksum })).value.skeleton.from).toBe(22_000);
  const fetches = () => page.evaluate((url) => fetch(url).then(({ ok }) => ok, String), url);
  expect([await fetches(), await fetches()]).toEqual([true, expect.stringContaining('Failed')]);
  await app.close();

  script.entries.splice(1, 2);
  script.entries[1].parentId = script.entries[0].id;
  script.assistant('Rewritten.');
  writeFileSync(file, String(script));
  await open('Rewritten.');
});

test('both ends of a branch too tall for one element can be reached', async ({ home, read }) => {
  test.slow();
  const { page } = await read([home.save(chat(40_000))]);
  const transcript = transcriptOf(page);
  await expect(transcript.getByText('Answer 39999.')).toBeInViewport({ timeout: 30_000 });

  // The list holds the last 25,000 rows. At its top, it slides on to earlier ones.
  await transcript.evaluate((list) => list.scrollTo(0, 0));
  await expect(transcript.getByText('Answer 27499.')).toBeAttached();
  await expect(transcript.getByText('Question 27500.')).toBeInViewport();
  await transcript.press('Home');
  await expect(transcript.getByText('Question 0.')).toBeInViewport();
  await transcript.press('End');
  await expect(transcript.getByText('Answer 39999.')).toBeInViewport();
});
