import { appendFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { asking } from './support/library.js';
import { useService } from './support/service.js';

const app = useService();

async function lookAtOthers() {
  for (let count = 0; count < 10; count++) await app.look(app.home.save(asking(`Other ${count}`)));
}

test('a view holds while its file only grows, however many sessions are opened after it', async () => {
  const script = asking('First');
  const file = app.home.save(script);
  const { view } = await app.look(file);
  await lookAtOthers();
  script.assistant('Grown');
  appendFileSync(file, script.lines(1));
  expect(await app.call('bodies', { view, entries: [1], whole: true })).toEqual([
    { json: expect.stringContaining('Grown') },
  ]);
});

test('it ends if the file was rewritten meanwhile', async () => {
  const file = app.home.save(asking('First'));
  const { view } = await app.look(file);
  await lookAtOthers();
  writeFileSync(file, String(asking('Another, and longer')));
  await expect(app.call('bodies', { view, entries: [0], whole: true })).rejects.toThrow('was replaced');
});
