import { parse } from 'devalue';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { handleOf } from '../../src/main/sessions/handles.ts';
import { serveWeb } from '../../src/main/web/server.ts';
import { twoTurns } from '../support/damage.js';
import { useService } from '../support/service.js';

const app = useService();
let host, url, file;
beforeEach(async () => {
  file = app.home.save(twoTurns());
  host = await serveWeb({ file, roots: [app.home.sessionsDir] }, 0);
  url = new URL(host.url);
});
afterEach(() => host.close());

/** Always goes to the host under test, whatever the headers claim. */
async function ask(path, { body, query = url.search, ...headers } = {}) {
  const all = Object.entries({ origin: url.origin, ...headers }).filter(([, value]) => value);
  const options = { host: url.hostname, port: url.port, path: path + query, headers: Object.fromEntries(all) };
  const [response] = await once(
    request({ ...options, method: body ? 'POST' : 'GET' })
      .on('error', () => {})
      .end(body),
    'response',
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** Gives the answer to a message on the socket, or how the socket ended. */
function send(message, { query = url.search, ...headers } = {}) {
  const all = Object.entries({ origin: url.origin, ...headers }).filter(([, value]) => value);
  const socket = new WebSocket(`ws://${url.host}/socket${query}`, { headers: Object.fromEntries(all) });
  return new Promise((resolve) => {
    socket.on('open', () => socket.send(message));
    socket.on('message', (bytes) => {
      const { t: type, r: result, e: error } = parse(String(bytes));
      if (type === 's') resolve(result ?? error);
    });
    socket.on('unexpected-response', (_request, { statusCode }) => resolve({ status: statusCode }));
    socket.on('close', (code, reason) => resolve({ code, reason: String(reason) })).on('error', () => {});
  }).finally(() => socket.terminate());
}
const call = (name, input, options) => send(`{"t":"q","i":"1","m":"dispatch","a":["${name}",${input}]}`, options);

test('the printed address works, on loopback and under a strict policy', async () => {
  expect(url.hostname).toBe('127.0.0.1');
  expect((await ask('/')).headers).toMatchObject({
    'content-security-policy': expect.stringContaining("default-src 'none'"),
    'referrer-policy': 'no-referrer',
  });
  expect(await call('shape', JSON.stringify({ session: handleOf(file) }))).toMatchObject({ ok: true });
});

test.each([
  ['no token', { query: '' }, 401],
  ['a wrong token', { query: `?token=${'A'.repeat(32)}` }, 401],
  ['a wrong Host', { host: 'rebound.test', origin: 'http://rebound.test' }, 403],
  ['a Host that only starts right', { host: 'localhost.rebound.test', origin: 'http://localhost.rebound.test' }, 403],
  ['a wrong Origin', { origin: 'http://other.test' }, 403],
  ['the Origin of another port', { origin: 'http://127.0.0.1:1' }, 403],
  ['an opaque Origin', { origin: 'null' }, 403],
])('%s is refused', async (_, options, status) => {
  for (const path of ['/', '/socket']) expect((await ask(path, options)).status).toBe(status);
  expect(await call('startup', '{}', options)).toEqual({ status });
});

test('a call with no Origin is refused', async () => {
  expect(await call('startup', '{}', { origin: '' })).toEqual({ status: 403 });
});

test.each([
  '../index.html',
  '%2e%2e/index.html',
  '..%2findex.html',
  '..%5cindex.html',
  '..%2f..%2f..%2fpackage.json',
  '../socket',
])('the open folder of assets does not lead to %s', async (path) => {
  for (const body of [undefined, '{}'])
    expect([400, 401, 404]).toContain((await ask(`/assets/${path}`, { query: '', body })).status);
});

test('malformed, oversized and forged calls are refused with the cause', async () => {
  const outside = app.home.write('private/secret.jsonl', String(twoTurns()));
  for (const [name, body, cause] of [
    ['constructor', '{}', 'no such call'],
    ['shape', `${'['.repeat(100_000)}${']'.repeat(100_000)}`, 'Malformed'],
    ['shape', JSON.stringify({ session: outside }), 'Malformed'],
    ['shape', JSON.stringify({ session: handleOf(outside) }), 'not in the library'],
  ]) {
    expect(await call(name, body)).toMatchObject({ ok: false, reason: { text: expect.stringContaining(cause) } });
  }
});

test('what is no call, or is past a limit, ends that connection and no other', async () => {
  const MESSAGE_TOO_BIG = 1009;
  expect(await call('shape', '{"session":')).toMatchObject({ reason: expect.stringContaining('JSON') });
  expect(await send('null')).toMatchObject({ code: 1007 });
  expect(await call('shape', `[${'0,'.repeat(3e6)}0]`)).toMatchObject({ reason: expect.stringContaining('values') });
  expect(await call('copyText', `"${'x'.repeat(33 << 20)}"`)).toMatchObject({ code: MESSAGE_TOO_BIG });
  expect(await call('startup', '{}')).toMatchObject({ ok: true });
});

test('a browser cannot open a file by its path', async () => {
  const outside = app.home.write('private/secret.jsonl', String(twoTurns()));
  expect(await send(JSON.stringify({ t: 'q', i: '1', m: 'openDropped', a: [outside] }))).toMatchObject({ ok: false });
  expect(await call('shape', JSON.stringify({ session: handleOf(outside) }))).toMatchObject({ ok: false });
});

test('a port that is taken is named', async () => {
  await expect(serveWeb({}, Number(url.port))).rejects.toThrow(`Port ${url.port} is taken`);
});
