import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { unwrap } from '../../src/core/contract/reply.ts';
import { createService } from '../../src/main/service/service.ts';
import { handleOf } from '../../src/main/sessions/handles.ts';
import { Home } from '../support/home.js';
import { asking, filesHolding } from '../support/library.js';

let home, service;
beforeEach(() => {
  home = new Home();
  vi.stubEnv('COPPICE_DATA_DIR', home.dataDir);
});
afterEach(async () => {
  await service.workspace.close();
  home.remove();
});

const call = async (name, input = {}) => unwrap(await service.dispatch(name, input));
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const rows = async () => JSON.parse((await call('library', { since: 0 })).rows);
const titles = async () => (await rows()).map(({ title }) => title).sort();
const found = async (query) => (await call('search', { query })).length;

function start(desktop) {
  service = createService({ roots: [home.sessionsDir] }, () => {}, desktop);
}

test('the last append of a burst reaches the list and the search', async () => {
  const script = asking('Start');
  const file = home.save(script);
  start();
  await eventually(titles).toEqual(['Start']);
  for (let count = 1; count <= 60; count++) {
    script.user(`word${count}x`);
    const line = script.lines(count);
    appendFileSync(file, line.slice(0, 40));
    await setTimeout(count % 7);
    appendFileSync(file, line.slice(40));
  }
  await eventually(rows).toMatchObject([{ messageCount: 61 }]);
  await eventually(() => found('word60x')).toBe(1);
  expect(await found('word*')).toBe(50);
});

test('a secret that is masked in place while the app runs leaves the index', async () => {
  const script = asking('Start the work');
  for (const text of ['', 'zqxjsecret', '']) script.tool('read', {}, `${text} ${'filler '.repeat(1000)}`);
  const file = home.save(script);
  start();
  await eventually(() => found('zqxjsecret')).toBe(1);
  script.user('Go on');
  writeFileSync(file, String(script).replace('zqxjsecret', '**********'), { flag: 'r+' });
  await eventually(() => filesHolding(home.dataDir, 'qxjsecret')).toEqual([]);
  expect(await found('zqxjsecret')).toBe(0);
});

test('a large session is searched alone, in file order, before and after it is indexed', async () => {
  const script = asking('Start');
  const marked = [];
  for (let count = 0; count < 20; count++) marked.push(...script.tool('read', {}, `marker ${' '.repeat(1e6)}`).results);
  const session = handleOf(home.save(script));
  home.save(asking('marker elsewhere'));
  home.json('list');
  start();
  const inSession = async () => (await call('search', { query: 'marker', session })).map(({ entryId }) => entryId);
  expect(await inSession()).toEqual(marked);
  await eventually(() => found('marker')).toBe(21);
  expect(await inSession()).toEqual(marked);
});

test('a folder that appears, is removed and appears again is followed', async () => {
  start();
  await eventually(async () => (await call('library', { since: 0 })).status.phase).toBe('current');
  const file = home.save(asking('zqxjfirst'));
  await eventually(() => found('zqxjfirst')).toBe(1);
  rmSync(dirname(file), { recursive: true });
  home.save(asking('Second'));
  await eventually(titles).toEqual(['Second']);
  await eventually(() => filesHolding(home.dataDir, 'qxjfirst')).toEqual([]);
});

test('a moved session keeps its pin, and the window is told where it went', async () => {
  const file = home.save(asking('Moving'));
  start();
  await eventually(titles).toEqual(['Moving']);
  await call('markSessions', { sessions: [handleOf(file)], mark: 'pins', on: true });
  const moved = join(home.sessionsDir, 'moved.jsonl');
  renameSync(file, moved);
  await eventually(async () => (await call('library', { since: 0 })).gone).toEqual([[handleOf(file), handleOf(moved)]]);
  expect((await call('libraryMarks')).pins).toEqual([handleOf(moved)]);
});

test('a session of an earlier run opens before the library is asked for', async () => {
  const file = home.save(asking('Remembered'));
  home.json('list');
  start();
  expect(await call('shape', { session: handleOf(file) })).toMatchObject({ path: file });
});

test('the app fills the index again when it is deleted under it, beside the command line', async () => {
  const script = asking('Before');
  const file = home.save(script);
  home.save(asking('Bystander'));
  start();
  await eventually(() => found('bystander')).toBe(1);
  rmSync(join(home.dataDir, 'index'), { recursive: true });
  script.user('After');
  appendFileSync(file, script.lines(1));
  await eventually(() => found('after')).toBe(1);
  expect(home.json('search', 'bystander')).toHaveLength(1);
  await eventually(() => found('bystander')).toBe(1);
});

test('a removed folder leaves the list and the index, and a desktop page may not name one', async () => {
  const folder = dirname(home.write('extra/a.jsonl', String(asking('zqxjextra'))));
  mkdirSync(home.sessionsDir, { recursive: true });
  start({ pickFolder: async () => folder });
  await expect(call('addFolder', { typed: folder })).rejects.toThrow('folder picker');
  await call('addFolder');
  await eventually(() => found('zqxjextra')).toBe(1);
  await call('removeFolder', { folder });
  await eventually(titles).toEqual([]);
  await eventually(() => filesHolding(home.dataDir, 'qxjextra')).toEqual([]);
});
