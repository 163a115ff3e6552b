// What an export lets out.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { exportBranch } from '../src/main/export/export.ts';
import { COPPICE, Home } from './support/home.js';
import { ANSWERED, piAnswers } from './support/pi.js';
import { apply, commitOf, thinking } from './support/random-session.js';
import { Script } from './support/script.js';
import { leaking, SECRETS } from './support/secrets.js';

const home = new Home();
afterAll(() => home.remove());

const FORMATS = [[[]], [['--html']], [['--jsonl']]];
const exported = (file, ...options) => home.run('export', file, ...options).stdout;
const asSession = (text) => home.write(`exports/${crypto.randomUUID()}.jsonl`, text);

describe.each(FORMATS)('an export with %j', (format) => {
  test('masks each secret in every field, says so, and gives the exact text with --raw', () => {
    const file = home.save(leaking());
    const { stdout, stderr } = home.run('export', file, ...format);
    const raw = exported(file, ...format, '--raw');
    for (const secret of Object.values(SECRETS)) {
      expect(stdout + stderr).not.toContain(secret.slice(-10));
      expect(raw).toContain(secret.slice(-10));
    }
    expect(stdout).toContain('postgres://admin:[masked]@db.internal/shop');
    expect(stderr).toMatch(/Masked \d+×: anthropic sk-ant-api…/);
  });

  test('honours what another program masked or omitted, at an earlier leaf too', () => {
    const script = new Script();
    const prompt = script.user('The door code is OPEN-SESAME');
    const { results } = script.tool('read', { path: 'a' }, 'PRIVATE notes');
    script.entries.at(-1).message.details = { truncation: { content: 'PRIVATE notes' } };
    const reply = script.assistant('Noted.');
    script.add({ type: 'context_edit', targetId: prompt, replacement: { content: 'The door code is hidden' } });
    script.add({ type: 'context_edit', targetId: results[0], replacement: null });
    script.compaction('The user gave OPEN-SESAME.', reply);
    script.add({ type: 'session_info', name: 'Door OPEN-SESAME' });
    const file = home.save(script);
    expect(exported(file, ...format)).toContain('The door code is hidden');
    expect(exported(file, ...format)).not.toMatch(/SESAME|PRIVATE/);
    expect(exported(file, ...format, '--leaf', reply)).not.toContain('SESAME');
  });

  test('masks the words that it is given, in the title too', () => {
    const script = new Script();
    script.user('Fix the checkout for Initech');
    script.tool('initech_search', { site: 'INITECH.test' }, 'Found.');
    script.add({ type: 'session_info', name: 'Initech checkout' });
    const text = exported(home.save(script), ...format, '--mask', 'Initech', '--mask', 'message');
    expect(text).not.toMatch(/initech|\]_search/i);
    expect(text).toContain('Fix the checkout for [masked]');
  });
});

test('a masked session keeps its blocks, and Pi answers in it although its reasoning was bound', async () => {
  const model = { model: 'claude-opus-5-5' };
  const script = new Script({ cwd: home.path });
  script.user('Read the settings');
  const read = script.exchange([['read', { path: '.env' }, `KEY=${SECRETS.github}`]], [], model);
  script.assistant('Read.', model);
  apply(script, commitOf(script, [[read.call, read.call, 'THE SUMMARY']]));
  script.user(`Use ${SECRETS.anthropic}`);
  script.assistant([thinking('It is a key.'), { type: 'text', text: 'Used.' }], model);
  const copy = asSession(exported(home.save(script), '--jsonl'));
  expect(readFileSync(copy, 'utf8')).not.toContain('thinkingSignature');
  expect(home.json('doctor', copy)).toEqual([]);
  expect(JSON.stringify(home.json('recall', copy, 'c0001'))).toContain('KEY=[masked]');
  const { outcome, requests } = await piAnswers(copy);
  expect(outcome).toEqual(ANSWERED);
  expect(JSON.stringify(requests[0])).toMatch(/THE SUMMARY.*Use \[masked\]/);
});

test('the conversation alone is a session that Pi answers in', async () => {
  const script = leaking();
  const job = { path: home.save(script), dataDir: home.dataDir, leafId: script.leaf, format: 'jsonl' };
  const copy = asSession((await exportBranch({ ...job, sharing: { conversationOnly: true } })).text);
  expect(home.json('context', copy).messages.map(({ role }) => role)).toEqual(['user', 'assistant']);
  expect((await piAnswers(copy)).outcome).toEqual(ANSWERED);
});

test('the conversation alone honours another program’s edits, and gets no call back from them', async () => {
  const script = new Script();
  const prompt = script.user('PRIVATE question');
  script.user('Read it');
  const { call } = script.exchange([['read', { path: 'a' }, 'ok']], 'PRIVATE remark');
  const content = [{ type: 'text', text: 'A remark' }, script.entries.at(-2).message.content[1]];
  script.add({ type: 'context_edit', targetId: prompt, replacement: null });
  script.add({ type: 'context_edit', targetId: call, replacement: { content } });
  const job = { path: home.save(script), dataDir: home.dataDir, leafId: script.leaf, format: 'jsonl' };
  const { text } = await exportBranch({ ...job, sharing: { conversationOnly: true } });
  expect(text).toContain('A remark');
  expect(text).not.toMatch(/PRIVATE|toolCall/);
});

test('a page has the story, the title of an unnamed session, and no markup of the session’s', () => {
  const odd = '<script>x()</script><img src=//a.example/b> ![c](https://a.example/d) [e](javascript:x())';
  const script = new Script({ cwd: `/${odd}` });
  script.user(`Fix the cart ${odd}`);
  script.tool(odd, { path: odd }, odd);
  script.tool('write', { path: odd, content: odd }, 'ok');
  script.assistant(`It is fixed. ${odd}`, { errorMessage: odd });
  const page = exported(home.save(script), '--html');
  expect(page).toMatch(/<title>Fix the cart.*<nav>.*href="#turn-1".*<main>.*It is fixed/s);
  expect(page).not.toMatch(/<script|<img|href="[^#]/);
});

test.runIf(process.platform === 'linux')(
  'the browser gets the address in a private file, not in its arguments',
  async () => {
    const browser = home.write('bin/xdg-open', `#!/bin/sh\necho "$@" > "${home.path}/arguments"\n`);
    chmodSync(browser, 0o755);
    const env = { ...home.env, DISPLAY: ':none', PATH: dirname(browser) };
    const server = spawn(process.execPath, [COPPICE, '--web'], { env });
    try {
      const [url] = await once(createInterface(server.stdout), 'line');
      const given = await vi.waitFor(() => readFileSync(`${home.path}/arguments`, 'utf8').match(/.+/)[0], 20_000);
      const page = given.startsWith('file:') ? fileURLToPath(given) : given;
      expect(given).not.toContain(new URL(url).searchParams.get('token'));
      expect([readFileSync(page, 'utf8').includes(url), statSync(page).mode & 0o777]).toEqual([true, 0o600]);
      expect((await fetch(url)).status).toBe(200);
    } finally {
      server.kill();
      await once(server, 'exit');
    }
  },
);
