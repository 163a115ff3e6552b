import { mkdirSync, truncateSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { blankDraft } from '../../src/core/draft/sync.ts';
import { twoTurns } from '../support/damage.js';
import { asking } from '../support/library.js';
import { useService } from '../support/service.js';

const workers = vi.hoisted(() => ({ started: [], doomed: '' }));
vi.mock('node:worker_threads', async (original) => {
  const real = await original();
  class Worker extends real.Worker {
    constructor(file, options) {
      super(file, options);
      workers.started.push(this);
      if (workers.doomed && file.includes(workers.doomed)) void this.terminate();
    }
  }
  return { ...real, Worker };
});

const app = useService();

/** Follows the library as the window does, until it has these titles. */
function follower() {
  const titles = new Set();
  let since = 0;
  return async (...wanted) => {
    while (!wanted.every((title) => titles.has(title))) {
      const { revision, rows } = await app.call('library', { since });
      since = revision;
      for (const { title } of JSON.parse(rows)) titles.add(title);
    }
    return [...titles].sort();
  };
}

test('the library’s worker is started again, and the window misses nothing', async () => {
  const listed = follower();
  for (const title of ['one', 'two']) {
    app.home.save(asking(title));
    await listed(title);
  }
  const waiting = listed('three');
  await workers.started.at(-1).terminate();
  app.home.save(asking('three'));
  expect(await waiting).toEqual(['one', 'three', 'two']);
  await expect.poll(() => app.call('search', { query: 'three' }), { timeout: 30_000 }).toHaveLength(1);
});

test('a scan whose worker dies says so, works the next time, and keeps the draft', async () => {
  const file = app.home.save(twoTurns());
  const { session } = await app.look(file);
  const draft = blankDraft(crypto.randomUUID(), 'e0000008');
  await app.call('saveDraft', { session, draft });
  const long = twoTurns();
  long.user('x'.repeat(17 << 20));
  app.home.save(long, /([^/\\]+)\.jsonl$/.exec(file)[1]);

  workers.doomed = 'scan-worker';
  await expect(app.look(file)).rejects.toThrow('background task stopped');
  workers.doomed = '';
  expect((await app.look(file)).skeleton.count).toBe(9);
  expect(await app.call('drafts', { session })).toEqual([draft]);
});

test('no bad file empties the list or the search', () => {
  const { home } = app;
  home.save(asking('the good one'));
  const header = `${JSON.stringify(twoTurns().header)}\n`;
  const bad = (name, text) => home.write(`.pi/agent/sessions/--project--/${name}.jsonl`, text);
  truncateSync(bad('endless line', header), 300 << 20);
  bad('junk', header + 'x\n'.repeat(100_001));
  bad(
    'nested',
    `${header}{"type":"message","id":"a","message":{"role":"user","content":${'['.repeat(1e5)}${']'.repeat(1e5)}}}\n`,
  );
  bad('odd header', '{"type":"session","id":"a","version":3,"cwd":{"toString":1},"timestamp":[],"parentSession":7}\n');
  mkdirSync(`${home.sessionsDir}/--project--/folder.jsonl`);
  expect(home.json('list').map(({ firstMessage }) => firstMessage)).toContain('the good one');
  expect(home.json('search', 'good')).toHaveLength(1);
});

test('a damaged store of drafts is named and left as it is', () => {
  const file = app.home.save(twoTurns());
  const store = app.home.write('data/user.db', 'not a database'.repeat(100));
  expect(app.home.run('status', file).stderr).toContain(`${store} cannot be used`);
});
