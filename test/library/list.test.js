import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, openSync, closeSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { statSync, symlinkSync, truncateSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { catalogModels } from '../../src/main/agents/models.ts';
import { COPPICE, Home, ROOT } from '../support/home.js';
import { asking } from '../support/library.js';
import { oracle } from '../support/pi.js';
import { Script } from '../support/script.js';

let home;
beforeEach(() => void (home = new Home()));
afterEach(() => home.remove());

const prompts = (...args) => home.json('list', ...args).map(({ firstMessage }) => firstMessage);
const put = (path, prompt, header) => home.write(path, String(asking(prompt, header)));

test('Pi’s catalog has the sample’s models, so that their windows show', () => {
  const known = catalogModels(join(ROOT, 'node_modules/@earendil-works/pi-coding-agent')).map(({ id }) => id);
  const { byModel } = home.json('usage', '--sessions', join(ROOT, 'resources', 'sample'));
  expect(known).toEqual(expect.arrayContaining(byModel.map(({ model }) => model)));
  expect(byModel).not.toEqual([]);
});

test('every field equals that of Pi’s own list', async () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('', ' ', '修复\n"quoted"'.repeat(20)));
  const steps = [
    (script, value) => script.user(value),
    (script, value) => script.user([value, 'more'].map((part) => ({ type: 'text', text: part }))),
    (script, value) => script.message({ role: 'user', content: value }),
    (script, value) => script.add({ type: 'message', message: { role: 'user', content: value } }),
    (script, value) => script.assistant(value),
    (script, value) => script.tool('read', { path: 'a.ts' }, value),
    (script, value) => script.bash('ls', value),
    (script, value) => script.add({ type: 'session_info', name: value }),
    (script, value) => script.compaction(value, script.leaf),
  ];
  const plans = fc.sample(fc.array(fc.tuple(fc.constantFrom(...steps), text)), { numRuns: 150, seed: 3 });
  plans.forEach((plan, at) => {
    const script = new Script({ start: Date.UTC(2026, 0, 1 + at) });
    for (const [step, value] of plan) step(script, value.replace(/[\u2028\u2029]/g, ''));
    home.save(script);
  });
  // So much that a worker reads it, as outlines.
  const large = asking('large', { start: Date.UTC(2025, 0, 1) });
  for (let count = 0; count < 240; count++) large.tool('read', {}, 'line\n'.repeat(20_000));
  home.save(large);

  const fields = ['path', 'id', 'cwd', 'name', 'firstMessage', 'messageCount', 'modified'];
  const expected = JSON.parse(
    JSON.stringify(await oracle.SessionManager.listAll(join(home.sessionsDir, '--project--')), fields),
  );
  expect(expected).toHaveLength(151);
  const listed = () => JSON.parse(JSON.stringify(home.json('list'), fields));
  expect([listed(), listed()]).toEqual([expected, expected]);
});

test('sessions are found wherever Pi and Atomic keep them', () => {
  const project = join(home.path, 'shop');
  put('.pi/agent/sessions/--shop--/a.jsonl', 'default', { cwd: project });
  put('.atomic/agent/sessions/--shop--/a.jsonl', 'atomic');
  put('by-variable/a.jsonl', 'variable');
  put('by-setting/a.jsonl', 'setting');
  put('shop/history/a.jsonl', 'project setting');
  put('elsewhere/a.jsonl', 'elsewhere');
  home.write('.pi/agent/settings.json', '{"sessionDir": "~/by-setting"}');
  home.write('shop/.pi/settings.json', '{"sessionDir": "history"}');

  const env = { ...home.env, ATOMIC_CODING_AGENT_SESSION_DIR: join(home.path, 'by-variable') };
  const listed = JSON.parse(spawnSync(process.execPath, [COPPICE, 'list', '--json'], { env }).stdout);
  expect(listed.map(({ firstMessage }) => firstMessage).sort()).toEqual([
    'atomic',
    'default',
    'project setting',
    'setting',
    'variable',
  ]);
  expect(prompts('--sessions', join(home.path, 'elsewhere'))).toEqual(['elsewhere']);
});

test('nested folders, linked roots and a link loop give each session once', () => {
  const parent = put('store/p/parent.jsonl', 'parent');
  put('store/p/parent/run-1/child.jsonl', 'child');
  mkdirSync(home.agentDir, { recursive: true });
  symlinkSync(join(home.path, 'store'), home.sessionsDir);
  symlinkSync(join(home.path, 'store'), join(home.path, 'store/p/loop'));
  symlinkSync(parent, join(home.path, 'store/again.jsonl'));
  symlinkSync(join(home.path, 'nowhere'), join(home.path, 'store/dangling.jsonl'));
  expect(prompts().sort()).toEqual(['child', 'parent']);
});

test('odd files are listed if they are sessions, and named if they are not', () => {
  const clean = String(asking('a\u2028b'));
  const files = {
    windows: `\ufeff${clean.replaceAll('\n', '\r\n\r\n')}`,
    titled: `{"type":"title","title":"x"}\n${clean}`,
    unfinished: `${clean}{"type":"mess`,
    empty: '',
    other: '{"level":"info"}\n'.repeat(50),
  };
  const paths = Object.entries(files).map(([name, text]) => home.write(`.pi/agent/sessions/${name}.jsonl`, text));
  expect(prompts()).toEqual(Array(3).fill('a\u2028b'));
  expect(home.json('index').skipped.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('empty'),
    expect.stringContaining('no session header'),
  ]);
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(Object.values(files));
});

test('an empty library says where it looked, and a missing folder is an error', () => {
  expect(home.run('list', '--json')).toMatchObject({
    stdout: '[]\n',
    stderr: expect.stringContaining(home.sessionsDir),
  });
  expect(home.run('list', '--sessions', 'absent')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not a folder'),
  });
});

test('a grown file is read from its last offset only', () => {
  const script = asking('start');
  script.tool('read', {}, 'x'.repeat(10_000));
  script.add({ type: 'session_info', name: 'earlier' });
  script.tool('read', {}, 'x'.repeat(10_000));
  const file = home.save(script);
  home.json('index');

  const fd = openSync(file, 'r+');
  writeSync(fd, 'changed', String(script).indexOf('earlier'));
  closeSync(fd);
  const from = script.entries.length;
  script.user('appended');
  appendFileSync(file, script.lines(from));

  expect(home.json('list')).toMatchObject([{ name: 'changed', messageCount: 6 }]);
  expect([home.json('search', 'appended').length, home.json('search', 'changed').length]).toEqual([1, 1]);
});

test('replacement, truncation, renaming and deletion are noticed', () => {
  const file = home.save(asking('first'));
  const seen = (word) => [prompts(), home.json('search', word).map(({ path }) => path)];
  expect(seen('first')).toEqual([['first'], [file]]);

  const longer = asking('second');
  const size = String(longer).length;
  longer.user('third');
  writeFileSync(file, String(longer));
  expect(seen('first')).toEqual([['second'], []]);
  expect(seen('third')).toEqual([['second'], [file]]);

  truncateSync(file, size);
  expect(seen('third')).toEqual([['second'], []]);

  const moved = join(home.sessionsDir, 'moved.jsonl');
  renameSync(file, moved);
  expect(seen('second')).toEqual([['second'], [moved]]);

  rmSync(moved);
  expect(seen('second')).toEqual([[], []]);
});

test.skipIf(process.platform === 'win32')('thousands of files need few descriptors', () => {
  for (let count = 0; count < 3000; count++) home.save(asking(`prompt ${count}`));
  const limited = ['-c', 'ulimit -n 64; exec "$@"', 'sh', process.execPath, COPPICE, 'index', '--json'];
  expect(JSON.parse(spawnSync('sh', limited, { env: home.env }).stdout)).toEqual({ sessions: 3000, skipped: [] });
  expect(statSync(join(home.dataDir, 'index')).mode & 0o077).toBe(0);
});
