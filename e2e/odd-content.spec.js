import { once } from 'node:events';
import { createServer } from 'node:http';
import { Script } from '../test/support/script.js';
import { expect, test } from './fixtures.js';

const transcriptOf = (page) => page.getByRole('region', { name: 'Transcript' });
const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

test('HTML, remote images, odd links and escapes stay text, and nothing is fetched', async ({ home, read }) => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const site = `http://127.0.0.1:${server.address().port}`;
  const inert = [
    '<script>window.ran = true</script>',
    `<img src="${site}/tag" onerror="window.ran = true">`,
    `![chart](${site}/image.png)`,
    '[notes](file:///home/dev/notes.txt)',
    '[run](javascript:window.ran=true)',
  ];
  const script = new Script();
  script.assistant([...inert, `[docs](${site}/docs)`].join('\n\n'));
  script.tool('bash', { command: 'cat' }, `\x1b]8;;${site}\x07label\x1b[2J \x1b[8mconcealed\x1b[0m <b>bold</b>`);
  const { app, page } = await read([home.save(script)]);
  const transcript = transcriptOf(page);

  for (const text of inert) await expect(transcript).toContainText(text);
  await expect(transcript).toContainText(`␛]8;;${site}␇label␛[2J concealed <b>bold</b>`);
  await expect(transcript.locator('img, script, b')).toHaveCount(0);
  await expect(transcript.getByRole('link')).toHaveText(['docs']);

  await app.evaluate(({ shell }) => void (shell.openExternal = async (url) => void (globalThis.opened = url)));
  await transcript.getByRole('link').click();
  await expect.poll(() => app.evaluate(() => globalThis.opened)).toBe(`${site}/docs`);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(requests).toEqual([]);
  server.close();
});

test('null content and unknown roles, blocks and entries are shown as JSON', async ({ home, read }) => {
  const script = new Script();
  script.message({ role: 'user', content: null });
  script.message({ role: 'critic', verdict: 'fine' });
  script.assistant([{ type: 'audio', seconds: 3 }, null, { type: 'toolCall', id: 'c', name: 'edit', arguments: null }]);
  script.add({ type: 'weather', sky: 'clear' });
  script.user('And then');
  script.message({ role: 'toolResult', toolCallId: 'lost', toolName: 'read', content: null, isError: true });
  const { page } = await read([home.save(script)]);
  const transcript = transcriptOf(page);

  await expect(transcript.getByRole('article')).toHaveText([
    /"content": null/,
    /"verdict": "fine"/,
    /"seconds": 3.*No result/s,
    /weather.*"sky": "clear"/s,
    /And then/,
    /Result without its call.*"toolCallId": "lost"/s,
  ]);
  await page.getByRole('tab', { name: 'Model’s view' }).click();
  await expect(page.getByRole('region', { name: 'Context' })).toContainText('"verdict": "fine"');
});

test('Markdown that is nested without end still shows', async ({ home, read }) => {
  const script = new Script();
  script.assistant(`${'>'.repeat(9000)} quoted`);
  script.assistant('After it');
  const { page } = await read([home.save(script)]);
  await expect(transcriptOf(page).getByText('After it')).toBeVisible();
  await expect(transcriptOf(page)).toContainText('quoted');
});

test('a 6 MB image loads when it is in view, and a 50 MB line when it is asked for', async ({ home, read }) => {
  test.slow();
  const script = new Script();
  script.user([
    { type: 'image', mimeType: 'image/png', data: Buffer.concat([PIXEL, Buffer.alloc(6 << 20)]).toString('base64') },
  ]);
  script.tool('bash', { command: 'cat dump' }, `${'0123456 '.repeat(50 << 17)}the end`);
  const { page } = await read([home.save(script)]);
  const transcript = transcriptOf(page);
  const patient = expect.configure({ timeout: 30_000 });

  await patient(transcript.getByRole('img', { name: 'Attached image' })).toHaveJSProperty('naturalWidth', 1);
  await expect(transcript).toContainText('This entry is 50 MB');
  await expect(transcript).not.toContainText('No result');
  await transcript.getByRole('button', { name: 'Read it' }).click();
  await transcript.getByRole('button', { name: 'Show all' }).click({ timeout: 30_000 });
  const text = transcript.getByRole('group', { name: 'Full text' });
  await patient(async () => {
    await text.evaluate((list) => list.scrollTo(0, list.scrollHeight));
    expect(await text.textContent()).toMatch(/the end$/);
  }).toPass();
});
