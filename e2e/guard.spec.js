import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CALL_NAMES } from '../src/core/contract/index.ts';
import { handleOf } from '../src/main/sessions/handles.ts';
import { twoTurns } from '../test/support/damage.js';
import { ROOT } from '../test/support/home.js';
import { expect, showTranscript, test } from './fixtures.js';
import { callService as call, probeService } from './service-support.js';

const refusal = (text) => ({ ok: false, reason: { text: expect.stringContaining(text) } });

async function opened({ home, launch }, args = []) {
  const file = home.save(twoTurns());
  const running = await launch([...args, file]);
  await showTranscript(running.page);
  await expect(running.page.getByRole('region', { name: 'Transcript' })).toContainText('SECOND reply');
  return { ...running, file, session: handleOf(file) };
}

test('malformed calls, forged handles and paths outside the library are refused', async ({ home, launch }) => {
  const { page, file, session } = await opened({ home, launch });
  const outside = home.write('private/secret.jsonl', String(twoTurns()));
  const before = readFileSync(file, 'utf8');
  const view = { session, epoch: (await call(page, 'shape', { session })).value.epoch };
  const write = { view, tip: 'e0000008', request: crypto.randomUUID() };

  for (const [name, input, text] of [
    ['shape', { session: handleOf(outside) }, 'not in the library'],
    ['storedSkeleton', { session: handleOf(outside) }, 'not in the library'],
    ['diagnose', { session: handleOf(outside) }, 'not in the library'],
    ['search', { query: 'FIRST', session: handleOf(outside) }, 'not in the library'],
    ['shape', { session: outside }, 'Malformed'],
    ['shape', { session, path: outside }, 'Malformed'],
    ['addFolder', { typed: join(home.path, 'private') }, 'folder picker'],
    ['openLink', { url: pathToFileURL(outside).href }, 'Malformed'],
    ['write', { ...write, change: { kind: 'rename', name: 'x', line: '{}' } }, 'Malformed'],
    ['write', { ...write, view: { session, epoch: 'forged' }, change: { kind: 'rename', name: 'x' } }, 'replaced'],
  ]) {
    expect(await call(page, name, input)).toMatchObject(refusal(text));
  }
  for (const name of CALL_NAMES) {
    for (const input of [null, 'text', { unknown: 1 }])
      expect(await call(page, name, input)).toMatchObject(refusal('Malformed'));
  }
  expect(await call(page, 'copyText', { text: 'x'.repeat(33 << 20) })).toMatchObject(refusal('larger than the limit'));
  expect(await page.evaluate(() => window.coppice.openDropped(new File([], 'secret.jsonl')))).toMatchObject(
    refusal('does not exist'),
  );
  expect(readFileSync(file, 'utf8')).toBe(before);
});

test('another window, another origin and an inner frame are refused', async ({ home, launch }) => {
  const { app, page } = await opened({ home, launch });
  expect(await call(page, 'libraryMarks', {})).toMatchObject({ ok: true });
  const answers = await app.evaluate(
    async ({ BrowserWindow, ipcMain }, preload) => {
      const own = BrowserWindow.getAllWindows()[0].webContents;
      const ask = (contents) => contents.executeJavaScript('coppice.connect()');
      await own.executeJavaScript('void document.body.append(document.createElement("iframe"))');
      // An inner frame gets no bridge, so its call is made up here from the real frame.
      const [inner] = own.mainFrame.frames;
      const hasBridge = await own.executeJavaScript('"coppice" in frames[0]');
      const fromFrame = (senderFrame) => ipcMain._invokeHandlers.get('coppice:connect')({ sender: own, senderFrame });
      const framed = [await fromFrame(inner), await fromFrame(null)];

      const other = new BrowserWindow({ show: false, webPreferences: { preload, sandbox: true } });
      await other.loadURL('coppice://app/');
      const fromWindow = await ask(other.webContents);
      await own.loadURL('data:text/html,<p>elsewhere');
      return { hasBridge, refused: [...framed, fromWindow, await ask(own)] };
    },
    join(ROOT, 'out/preload/index.cjs'),
  );
  expect(answers).toMatchObject({ hasBridge: false, refused: Array(4).fill(refusal('may not call')) });
});

test('the page reaches no server and no file, even with its own script turned against it', async ({ home, launch }) => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const site = `http://127.0.0.1:${server.address().port}/`;
  const { app, page, file } = await opened({ home, launch });

  const outcomes = await page.evaluate(
    async ([site, file]) => {
      const loads = (element) =>
        new Promise((resolve) =>
          Object.assign(element, { onload: () => resolve(true), onerror: () => resolve(false) }),
        );
      const fetches = (url) =>
        fetch(url).then(
          ({ ok }) => ok,
          () => false,
        );
      const socket = new WebSocket(site.replace('http', 'ws'));
      const outcomes = await Promise.all([
        new Promise((resolve) => Object.assign(socket, { onopen: () => resolve(true), onerror: () => resolve(false) })),
        fetches(site),
        fetches(file),
        fetches('/..%2f..%2fpackage.json'),
        loads(Object.assign(new Image(), { src: site })),
        loads(document.head.appendChild(Object.assign(document.createElement('script'), { src: site }))),
        Boolean(open(site)),
        document.head.append(Object.assign(document.createElement('script'), { text: 'ran = true' })) ??
          'ran' in window,
      ]);
      location.href = site;
      return outcomes;
    },
    [site, pathToFileURL(file).href],
  );
  expect(outcomes).toEqual(Array(8).fill(false));
  // The session's own filter holds without the page's policy.
  expect(await app.evaluate(({ net }, site) => net.fetch(site).then(() => 'fetched', String), site)).toContain(
    'BLOCKED',
  );
  expect(await app.evaluate(({ webContents }) => webContents.getAllWebContents().map((each) => each.getURL()))).toEqual(
    ['coppice://app/'],
  );
  expect(connections).toBe(0);
  server.close();
});

test('the app makes no network request of its own', async ({ home, launch }) => {
  const log = join(home.path, 'net.json');
  const { app, page } = await opened({ home, launch }, [`--log-net-log=${log}`]);
  const inService = await probeService(home, { app, page });
  await app.evaluate(() => {
    globalThis.sockets = 0;
    process.getBuiltinModule('node:diagnostics_channel').subscribe('net.client.socket', () => globalThis.sockets++);
  });
  for (const name of ['Model’s view', 'Compress', 'Transcript']) await page.getByRole('tab', { name }).click();
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('prompt');
  await expect(page.getByRole('dialog')).toContainText('SECOND prompt');
  expect(await app.evaluate(() => globalThis.sockets)).toBe(0);
  expect(await inService(() => globalThis.sockets)).toBe(0);
  await app.close();

  const text = readFileSync(log, 'utf8');
  const { logEventTypes } = JSON.parse(`${text.split('\n')[0].replace(/,$/, '')}}`).constants;
  const outgoing = ['URL_REQUEST_START_JOB', 'HOST_RESOLVER_MANAGER_REQUEST', 'TCP_CONNECT', 'UDP_CONNECT'].map(
    (name) => logEventTypes[name],
  );
  expect(outgoing).not.toContain(undefined);
  expect(text.split('\n').filter((line) => outgoing.includes(Number(/"type":(\d+)\}[,\]]*$/.exec(line)?.[1])))).toEqual(
    [],
  );
});
