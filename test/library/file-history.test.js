import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { projectPath } from '../../src/core/tools/paths.ts';
import { handleOf } from '../../src/main/sessions/handles.ts';
import { asking, filesHolding } from '../support/library.js';
import { useService } from '../support/service.js';

const app = useService();
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const history = async (query) =>
  (await app.call('fileHistory', { query })).map(({ name, edits, reads }) => `${name} ${edits} ${reads}`);
const edit = (path, newText = 'new') => ['edit', { path, edits: [{ oldText: 'old', newText }] }, 'Done.'];

test('calls name one file in many ways', () => {
  const ways = ['src/a.ts', './src/a.ts', '@src/a.ts', '/shop/src/a.ts', '../shop/lib/../src/a.ts'];
  expect(new Set(ways.map((name) => projectPath(name, '/shop')))).toEqual(new Set(['src/a.ts']));
  expect(projectPath('c:\\Shop\\src\\a.ts', 'C:\\Shop')).toBe('src/a.ts');
  expect(projectPath('../shop-admin/a.ts', '/shop')).toBe('/shop-admin/a.ts');
});

test('a file that was edited 60 times gives every edit, and no mention, failure or namesake', async () => {
  const script = asking('Fix the cart in src/cart.ts');
  script.tool('read', { path: '/home/dev/shop/src/cart.ts' }, 'old');
  for (let count = 0; count < 60; count++) script.exchange([edit(count % 2 ? 'src/cart.ts' : './src/cart.ts')]);
  script.tool('edit', { path: 'src/cart.ts' }, 'No such text', true);
  script.tool('bash', { command: 'grep x src/cart.ts' }, 'src/cart.ts');
  script.exchange([edit('src/my-cart.ts'), edit('test/cart.ts')]);
  app.home.save(script);
  const other = asking('Look', { cwd: '/home/dev/blog', start: Date.UTC(2026, 6, 1) });
  other.tool('read', { path: 'src/cart.ts' }, 'old');
  app.home.save(other);

  await eventually(() => history('file:src/cart.ts')).toEqual(['src/cart.ts 0 1', 'src/cart.ts 60 1']);
  expect(await history('file:/home/dev/shop/src/cart.ts:12')).toEqual(['src/cart.ts 60 1']);
  expect(await history('file:CART.ts project:shop')).toEqual(['test/cart.ts 1 0', 'src/cart.ts 60 1']);
  expect(await history('file:art.ts')).toEqual([]);
  expect(app.home.json('search', 'file:shop/src/cart.ts')).toHaveLength(61);
  expect(app.home.json('search', 'file:my-cart.ts', 'fix')).toMatchObject([{ role: 'user' }]);
  expect(await app.call('filesLike', { text: 'src/car' })).toMatchObject([
    { name: 'src/cart.ts', project: '/home/dev/blog' },
    { name: 'src/cart.ts', project: '/home/dev/shop', edits: 60 },
  ]);
});

test('each turn has its own prompt, on every branch, also when its result comes later or from a nested call', async () => {
  const script = asking('Use integer cents');
  script.exchange([edit('money.ts', 'one\ntwo')]);
  const fork = script.leaf;
  script.user('Try floats after all');
  script.exchange([edit('money.ts')]);
  script.leaf = fork;
  const call = { type: 'toolCall', id: 'c1', name: 'codemode', arguments: { code: 'run()' } };
  script.assistant([call], { stopReason: 'toolUse' });
  const file = app.home.save(script);
  await eventually(() => history('file:money.ts')).toEqual(['money.ts 2 0']);

  const from = script.entries.length;
  const calls = [{ id: 'n1', name: 'write', arguments: { path: 'money.ts', content: 'a\nb\nc\n' }, status: 'ok' }];
  script.message({ role: 'toolResult', toolCallId: 'c1', toolName: 'codemode', content: [], nestedCalls: { calls } });
  appendFileSync(file, script.lines(from));
  await eventually(() => history('file:money.ts')).toEqual(['money.ts 3 0']);
  expect(await app.call('fileTurns', { view: (await app.look(file)).view, name: 'money.ts' })).toMatchObject([
    { words: 'Use integer cents', isLeft: false, edits: [{ added: 2, removed: 1 }, { added: 3 }] },
    { words: 'Try floats after all', isLeft: true, edits: [{ added: 1 }] },
  ]);
});

test('the names of a deleted session’s files leave the index', async () => {
  const script = asking('Start');
  script.exchange([edit('zqxjsecret.ts')]);
  const file = app.home.save(script);
  await eventually(() => app.call('fileHistory', { query: 'file:zqxjsecret.ts' })).toMatchObject([
    { session: handleOf(file) },
  ]);
  rmSync(file);
  await eventually(() => filesHolding(app.home.dataDir, 'qxjsecret')).toEqual([]);
});
