// What released versions stored, written out as they wrote it. Add to this file for each new format; change nothing in it.
import Database from 'better-sqlite3';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blankDraft } from '../src/core/draft/sync.ts';
import { resumedBy, useService } from './support/service.js';

const app = useService();

const AT = '"timestamp":"2027-01-02T12:00:00.000Z"';
const MESSAGES = `{"type":"session","version":3,"id":"stored",${AT},"cwd":"/home/dev/shop"}
{"type":"message","id":"u1","parentId":null,${AT},"message":{"role":"user","content":"first","timestamp":1}}
{"type":"message","id":"u2","parentId":"u1",${AT},"message":{"role":"user","content":"second","timestamp":2}}
`;

test('a store of schema 1 gives back its settings and its drafts, whole', async () => {
  const path = app.home.write('a.jsonl', MESSAGES);
  const range = { start: 'u1', end: 'u1', topic: 'Topic', summary: 'Summary' };
  const draft = {
    id: '0b0c7f0e-6a53-4c58-9d0c-3f1f1f8f7a01',
    anchor: 'u2',
    ranges: [{ ...range, key: 'k', author: 'suggestion', reason: 'Finished' }],
    deletions: [{ kind: 'content_block', entryId: 'u2', blockIndex: 0 }],
    reasons: { u2: 'Old' },
    mode: 'critical_overflow',
    base: { entryId: 'd1', ranges: [range] },
  };
  const settings = { theme: 'dark', language: 'zh', terminal: 'foot', piPath: '/opt/pi' };
  mkdirSync(app.home.dataDir, { recursive: true });
  const store = new Database(join(app.home.dataDir, 'user.db'));
  store.exec(`CREATE TABLE settings (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
    CREATE TABLE drafts (id TEXT PRIMARY KEY, path TEXT NOT NULL, session_id TEXT NOT NULL, updated INTEGER NOT NULL, json TEXT NOT NULL) STRICT;
    PRAGMA user_version = 1`);
  store.prepare("INSERT INTO settings VALUES ('settings', ?)").run(JSON.stringify(settings));
  store.prepare("INSERT INTO drafts VALUES (?, ?, 'stored', 1, ?)").run(draft.id, path, JSON.stringify(draft));
  store.close();

  const { session } = await app.look(path);
  expect((await app.call('startup')).settings).toMatchObject(settings);
  expect(await app.call('drafts', { session })).toEqual([{ ...blankDraft('', ''), ...draft }]);
  await app.call('saveDraft', { session, draft });
  expect(await app.call('drafts', { session })).toEqual([{ ...blankDraft('', ''), ...draft }]);
});

test('a commit with stamps of version 1 that was cut short is finished, and then restored', async () => {
  const change =
    '{"kind":"commit","anchor":"u2","ranges":[{"start":"u1","end":"u2","topic":"","summary":"Both"}],"deletions":[],"mode":"standard"}';
  const carried = '{"content":[{"type":"text","text":"[Midcompact summary c0001]\\nBoth\\n\\nOriginal block: c0001"}]}';
  const stamp = `{"version":1,"batch":"b1","step":0,"steps":3,"after":"u2","change":${change}}`;
  const edit = `{"type":"context_edit","id":"e1","parentId":"u2",${AT},"targetId":"u1","replacement":${carried},"coppice":${stamp}}\n`;
  const path = app.home.write('a.jsonl', MESSAGES + edit);

  await (await app.look(path)).write({ kind: 'redo', batch: 'b1' });
  expect(resumedBy(path).map(({ content }) => content[0].text)).toEqual([expect.stringContaining('Both')]);
  await (await app.look(path)).write({ kind: 'restore', blockId: 'c0001' });
  expect(resumedBy(path).map(({ content }) => content)).toEqual(['first', 'second']);
});

test('what the extension of 0.1.0 wrote without stamps is undone, one compaction at a time', async () => {
  const edit = (id, parent, target) =>
    `{"type":"context_edit","id":"${id}","parentId":"${parent}",${AT},"targetId":"${target}","replacement":null}\n`;
  const record = (id, parent, target) =>
    `{"type":"custom","customType":"coppice-deletion","data":{"version":1,"mode":"critical_overflow","deletedTargets":[{"kind":"entry","entryId":"${target}"}],"protectedEntryIds":[],"stats":{"objectsBefore":4,"objectsAfter":2,"objectsDeleted":2,"tokensBefore":4,"tokensAfter":2,"percentReduction":50},"reason":"manual"},"id":"${id}","parentId":"${parent}",${AT}}\n`;
  const third = `{"type":"message","id":"u3","parentId":"u2",${AT},"message":{"role":"user","content":"third","timestamp":3}}\n`;
  // The first edit is Pi's own, as when it leaves out a reply that overflowed.
  const edits = edit('e0', 'u3', 'u3') + edit('e1', 'e0', 'u1') + record('r1', 'e1', 'u1');
  const path = app.home.write('a.jsonl', MESSAGES + third + edits + edit('e2', 'r1', 'u2') + record('r2', 'e2', 'u2'));

  for (const [entryId, contents] of [
    ['r2', ['second']],
    ['r1', ['first', 'second']],
  ]) {
    const { view, skeleton, write } = await app.look(path);
    expect((await app.call('history', { view, leaf: skeleton.count - 1 }))[0].entryId).toBe(entryId);
    await write({ kind: 'undo', entryId });
    expect(resumedBy(path).map(({ content }) => content)).toEqual(contents);
  }
});

test('a commit that 0.1.0 undid is no longer in the history', async () => {
  const line = (id, parent, body, stamp) =>
    `{"id":"${id}","parentId":"${parent}",${AT},${body},"coppice":{"version":1,${stamp}}}\n`;
  const deletion = '[{"kind":"entry","entryId":"u1"}]';
  const commit = `{"kind":"commit","anchor":"u2","ranges":[],"deletions":${deletion},"mode":"critical_overflow"}`;
  const path = app.home.write(
    'a.jsonl',
    MESSAGES +
      line(
        'e1',
        'u2',
        '"type":"context_edit","targetId":"u1","replacement":null',
        `"batch":"b1","step":0,"steps":2,"after":"u2","change":${commit}`,
      ) +
      line(
        'r1',
        'e1',
        `"type":"custom","customType":"coppice-deletion","data":{"version":1,"deletedTargets":${deletion}}`,
        '"batch":"b1","step":1',
      ) +
      line(
        'e2',
        'r1',
        '"type":"context_edit","targetId":"u1","replacement":{"content":"first"}',
        '"batch":"b2","step":0,"steps":2,"after":"r1","change":{"kind":"undo","entryId":"r1"}',
      ) +
      line('m1', 'e2', '"type":"custom","customType":"coppice-marker","data":{"version":1}', '"batch":"b2","step":1'),
  );
  const { view } = await app.look(path);
  expect(await app.call('history', { view, leaf: 3 })).toMatchObject([{ entryId: 'r1' }]);
  expect(await app.call('history', { view, leaf: 5 })).toEqual([]);
});
