import { parse } from 'devalue';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test } from 'vitest';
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
const call = async (name, body) => parse((await ask(`/api/${name}`, { body })).body);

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
  for (const path of ['/', '/events']) expect((await ask(path, options)).status).toBe(status);
  expect((await ask('/api/startup', { ...options, body: '{}' })).status).toBe(status);
});

test('a call with no Origin is refused', async () => {
  expect((await ask('/api/startup', { origin: '', body: '{}' })).status).toBe(403);
});

test.each([
  '../index.html',
  '%2e%2e/index.html',
  '..%2findex.html',
  '..%5cindex.html',
  '..%2f..%2f..%2fpackage.json',
  '../api/startup',
])('the open folder of assets does not lead to %s', async (path) => {
  for (const body of [undefined, '{}'])
    expect([400, 401, 404]).toContain((await ask(`/assets/${path}`, { query: '', body })).status);
});

test('malformed, oversized and forged calls are refused with the cause', async () => {
  const outside = app.home.write('private/secret.jsonl', String(twoTurns()));
  for (const [name, body, cause] of [
    ['constructor', '{}', 'no such call'],
    ['shape', '{"session":', 'Malformed'],
    ['shape', `${'['.repeat(100_000)}${']'.repeat(100_000)}`, 'Malformed'],
    ['shape', JSON.stringify({ session: outside }), 'Malformed'],
    ['shape', JSON.stringify({ session: handleOf(outside) }), 'not in the library'],
    ['copyText', JSON.stringify({ text: 'x'.repeat(33 << 20) }), 'larger than the limit'],
  ]) {
    expect(await call(name, body)).toMatchObject({ ok: false, reason: { text: expect.stringContaining(cause) } });
  }
});
