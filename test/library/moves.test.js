import { copyFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blankDraft } from '../../src/core/draft/sync.ts';
import { handleOf } from '../../src/main/sessions/handles.ts';
import { asking } from '../support/library.js';
import { useService } from '../support/service.js';

const app = useService();
const inLibrary = (name) => join(app.home.sessionsDir, `${name}.jsonl`);

/** Follows the library until it is current, and lists exactly these files. */
async function listed(...files) {
  const paths = async () => {
    const { rows, status } = await app.call('library', { since: 0 });
    return status.phase === 'current' && new Set(JSON.parse(rows).map(({ path }) => path));
  };
  await expect.poll(paths, { timeout: 30_000 }).toEqual(new Set(files));
}

async function marked() {
  const script = asking('Marked');
  const file = app.home.save(script);
  await listed(file);
  const { session } = await app.look(file);
  await app.call('drafts', { session });
  await app.call('saveDraft', { session, draft: blankDraft(crypto.randomUUID(), script.leaf) });
  await app.call('markSessions', { sessions: [session], mark: 'pins', on: true });
  return file;
}

const draftsIn = async (file) => app.call('drafts', { session: (await app.look(file)).session });
const expectMarksOn = async (file) =>
  expect(await app.call('libraryMarks')).toMatchObject({ pins: [handleOf(file)], drafts: [handleOf(file)] });

test('a session that moves keeps its draft mark and its pin before it is opened', async () => {
  renameSync(await marked(), inLibrary('moved'));
  await listed(inLibrary('moved'));
  await expectMarksOn(inLibrary('moved'));
});

test('the tray follows its source', async () => {
  const script = asking('Picked');
  const file = app.home.save(script);
  await listed(file);
  const stretch = { firstId: script.entries[0].id, lastId: script.leaf, leafId: script.leaf };
  await app.call('addToTray', { view: (await app.look(file)).view, stretches: [stretch] });
  await app.restart(() => renameSync(file, inLibrary('moved')));
  await listed(inLibrary('moved'));
  expect(await app.call('readTray')).toMatchObject([
    { path: inLibrary('moved'), text: expect.stringContaining('Picked') },
  ]);
});

test('a session keeps them if it moves while the app is closed, even if a command lists it first', async () => {
  const file = await marked();
  await app.restart(() => {
    copyFileSync(file, inLibrary('copy'));
    renameSync(file, inLibrary('moved'));
    app.home.json('list');
  });
  await listed(inLibrary('copy'), inLibrary('moved'));
  await expectMarksOn(inLibrary('moved'));
});

test('so does one that comes back as a new file, as from another disk', async () => {
  const file = await marked();
  await app.restart(() => {
    copyFileSync(file, inLibrary('restored'));
    rmSync(file);
  });
  await listed(inLibrary('restored'));
  await expectMarksOn(inLibrary('restored'));
});

test('a copy with the same id does not take the draft of a session that has moved out of the library', async () => {
  const file = await marked();
  const [copy, outside] = [inLibrary('copy'), join(app.home.path, 'outside.jsonl')];
  copyFileSync(file, copy);
  await listed(file, copy);
  renameSync(file, outside);
  await listed(copy);
  expect(await draftsIn(copy)).toEqual([]);
  expect(app.home.json('status', copy).draft).toBe(null);
  expect(await draftsIn(outside)).toHaveLength(1);
  await expectMarksOn(outside);
});
