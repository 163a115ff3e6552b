// Windows neither replaces nor deletes a file that is open. Here `node:fs` refuses the same way.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { writePrivately } from '../src/main/companion/channel.ts';
import { IndexFile } from '../src/main/library/index-file.ts';
import { Home } from './support/home.js';

const windows = vi.hoisted(() => ({ holds: () => false }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const refuseHeld = (path, code) => {
    if (windows.holds(path)) throw Object.assign(new Error(`${code}: ${path}`), { code });
  };
  return {
    ...fs,
    renameSync: (source, target) => refuseHeld(target, 'EPERM') ?? fs.renameSync(source, target),
    rmSync: (path, options) => refuseHeld(path, 'EBUSY') ?? fs.rmSync(path, options),
  };
});

let home;
beforeEach(() => (home = new Home()));
afterEach(() => {
  windows.holds = () => false;
  home.remove();
});

test('a notice is replaced once its reader has finished', () => {
  const file = home.write('running/pi.json', '{"busy":false}');
  let reads = 5;
  windows.holds = (path) => path === file && reads-- > 0;
  writePrivately(file, { busy: true });
  expect(readFileSync(file, 'utf8')).toBe('{"busy":true}');
});

test('a file that stays held keeps its value, with nothing left beside it', () => {
  const file = home.write('running/pi.json', '{"busy":false}');
  windows.holds = (path) => path === file;
  expect(() => writePrivately(file, { busy: true })).toThrow('EPERM');
  expect(readFileSync(file, 'utf8')).toBe('{"busy":false}');
  expect(readdirSync(join(home.path, 'running'))).toEqual(['pi.json']);
});

test('a damaged index starts afresh while a worker holds it, and the worker follows and clears up', async () => {
  const [worker, reader] = [1, 2].map(() => new IndexFile(home.dataDir, 'list.db', 'CREATE TABLE words (word TEXT)'));
  const wordsIn = (index, onEmptied) => index.mending(() => index.sql('SELECT * FROM words').pluck().all(), onEmptied);
  worker.database.exec('DROP TABLE words');
  const held = worker.database;
  windows.holds = (path) => held.open && path.startsWith(held.name);

  await reader.mending(() => reader.sql("INSERT INTO words VALUES ('fresh')").run());
  const onEmptied = vi.fn();
  expect(await wordsIn(worker, onEmptied)).toEqual(['fresh']);
  expect(onEmptied).toHaveBeenCalledOnce();
  expect(await wordsIn(reader)).toEqual(['fresh']);
  for (const index of [worker, reader]) index.close();
  expect(readdirSync(join(home.dataDir, 'index'))).toEqual(['list.1.db']);
});
