import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Catalog } from '../../src/main/library/catalog.ts';
import { handleOf } from '../../src/main/sessions/handles.ts';
import { twoTurns } from '../support/damage.js';
import { asking } from '../support/library.js';
import { usePages } from '../support/page.js';

const app = usePages();
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

test('of two sessions asked for at once the later opens, and one that cannot be read says why', async () => {
  const { navigation } = await app.page();
  const grant = (file) => app.service.workspace.handles.grantFile(file);
  const [first, second] = ['First', 'Second'].map((text) => grant(app.home.save(asking(text))));
  const [overtaken] = await Promise.all([navigation.open(first), navigation.open(second)]);
  await navigation.session.draftsLoaded;
  expect([overtaken, navigation.session.handle, navigation.opening]).toEqual([undefined, second, undefined]);

  await navigation.open(grant(app.home.write('notes.jsonl', '{}\n')));
  expect([navigation.session, navigation.failure.code]).toEqual([undefined, 'not-a-session']);
});

test('the selection follows a growing session from its end, and stays where the user has put it', async () => {
  const script = twoTurns();
  const file = app.home.save(script);
  const { session } = await (await app.page()).open(file);
  const grow = async () => {
    const id = script.user('More');
    appendFileSync(file, script.lines(-1));
    await eventually(() => session.skeleton.ids.of(session.leaf)).toBe(id);
  };
  await grow();
  expect(session.selected).toBe(session.tip);
  session.select(1);
  await grow();
  expect(session.selected).toBe(1);
});

test('what one page remembers, the next starts with', async () => {
  new (await app.page()).Remembered('order', 'activity').value = 'cost';
  await eventually(async () => (await app.call('startup')).memory).toEqual({ order: 'cost' });
  expect(new (await app.page()).Remembered('order', 'activity').value).toBe('cost');
});

test('the library goes on after a failed poll, shares pins between pages, and follows a move', async () => {
  const file = app.home.save(asking('First'));
  const [page, other] = [await app.page(), await app.page()];
  const titles = () => page.library.rows.map(({ title }) => title).sort();
  page.library.start();
  await eventually(titles).toEqual(['First']);

  page.reconnect();
  app.home.save(asking('Second'));
  await eventually(titles).toEqual(['First', 'Second']);
  expect(page.library.status.failure).toBeUndefined();

  await page.open(file);
  await other.library.togglePin(handleOf(file));
  const moved = file.replace('.jsonl', '-moved.jsonl');
  renameSync(file, moved);
  await eventually(() => [page.navigation.session.path, ...page.library.pins]).toEqual([moved, handleOf(moved)]);
  await page.navigation.session.draftsLoaded;
});

test('a start shows the rows of its own folders as they were left, and then as they are', async () => {
  const [gone] = ['Gone', 'Kept'].map((title) => app.home.save(asking(title)));
  const elsewhere = `${app.home.sessionsDir}-elsewhere`;
  mkdirSync(elsewhere);
  writeFileSync(join(elsewhere, 'other.jsonl'), String(asking('Elsewhere')));
  const catalog = new Catalog(app.service.workspace.dataDir);
  await catalog.sweep({ discover: false, given: [app.home.sessionsDir, elsewhere], added: [], sample: false });
  expect(catalog.sessions).toHaveLength(3);
  catalog.close();
  await app.restart(() => rmSync(gone));
  app.home.save(asking('New'));

  const titlesOf = (rows) => rows.map(({ title }) => title).sort();
  expect(titlesOf(JSON.parse(await app.call('rememberedRows')))).toEqual(['Gone', 'Kept']);
  const { library } = await app.page();
  library.start();
  await eventually(() => titlesOf(library.rows)).toEqual(['Kept', 'New']);
});
