import { execFile } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { parseQuery } from '../../src/core/library/query.ts';
import { searchFile } from '../../src/main/search/search-file.ts';
import { Searcher } from '../../src/main/search/searcher.ts';
import { Store } from '../../src/main/store/store.ts';
import { COPPICE, Home } from '../support/home.js';
import { asking, filesHolding } from '../support/library.js';
import { Script } from '../support/script.js';

describe('queries', () => {
  const home = new Home();
  const script = new Script();
  const ids = { prompt: script.user('Why is the checkout total wrong? It fails on GitHub Actions.') };
  ids.abandoned = script.assistant('Perhaps a rounding problem in the café module.');
  script.leaf = ids.prompt;
  ids.thinking = script.assistant([{ type: 'thinking', thinking: 'The coupon is applied twice.' }]);
  const read = script.tool('read', { path: 'src/lib/foo_bar.ts' }, 'export function getUserNameById(parseHTTPReply)');
  const bash = script.tool('bash', { command: 'npm run migrate' }, '\x1b[31mFAILED\x1b[0m checkout total');
  [ids.read, ids.code, ids.bash, ids.output] = [read.call, ...read.results, bash.call, ...bash.results];
  ids.chinese = script.user('请修复SQLite数据库迁移的问题');
  ids.korean = script.user('결제하기 in oauth.ts'.normalize('NFD'));
  ids.summary = script.compaction('We settled on integer cents.', ids.chinese);
  ids.label = script.add({ type: 'label', targetId: ids.prompt, label: 'milestone' });
  const other = new Script({ cwd: '/home/dev/shop-admin' });
  ids.other = other.add({ id: 'other', type: 'message', message: { role: 'user', content: 'A coupon editor' } });

  let file, searcher;
  const search = (text) => searcher.search(parseQuery(text), { limit: 50, allows: () => true });
  const names = (hits) => hits.map(({ entryId }) => Object.keys(ids).find((name) => ids[name] === entryId));
  beforeAll(() => {
    file = home.save(script);
    home.save(other);
    home.json('index');
    searcher = new Searcher(home.dataDir);
  });
  afterAll(() => (searcher.close(), home.remove()));

  test.each([
    ['rounding', ['abandoned'], 'rounding'],
    ['cafe', ['abandoned'], 'café'],
    ['twice', ['thinking'], 'twice'],
    ['cents', ['summary'], 'cents'],
    ['milestone', ['label'], 'milestone'],
    ['checkout', ['prompt', 'output'], 'checkout'],
    ['"total wrong"', ['prompt'], 'total wrong'],
    ['"github actions"', ['prompt'], 'GitHub Actions'],
    ['"wrong total"', []],
    ['wrong total', ['prompt'], 'total'],
    ['migr', ['bash'], 'migr'],
    ['mi*', ['label', 'bash'], 'mi'],
    ['failed', ['output'], 'FAILED'],
    ['迁移', ['chinese'], '迁移'],
    ['移迁', []],
    ['sqlite', ['chinese'], 'SQLite'],
    ['SQLite数据', ['chinese'], 'SQLite数据'],
    ['UserName', ['code'], 'UserName'],
    ['username', ['code'], 'UserName'],
    ['getusernamebyid', ['code'], 'getUserNameById'],
    ['http', ['code'], 'HTTP'],
    ['foo_bar.ts', ['read'], 'foo_bar.ts'],
    ['lib/foo', ['read'], 'lib/foo'],
    ['checkout role:user', ['prompt'], 'checkout'],
    ['checkout tool:Bash', ['output'], 'checkout'],
    ['checkout tool:read', []],
    ['"checkout tot', ['prompt', 'output'], 'checkout tot'],
    ['"', []],
    ['auth', ['korean'], 'auth'],
    ['auth.ts', ['korean'], 'auth.ts'],
    ['ound afe', ['abandoned'], 'ound'],
    ['결제', ['korean'], '결제'],
    ['결제'.normalize('NFD'), ['korean'], '결제'],
    ['tool:bash', ['bash', 'output']],
    ['role:thinking', ['thinking']],
    ['rounding OR NOT (', []],
  ])('%s', async (text, expected, marked) => {
    for (const hits of [await search(text), await searchFile(file, parseQuery(text), 50)]) {
      expect(names(hits).sort()).toEqual(expected.toSorted());
      expect(hits[0]?.marks[0] && hits[0].snippet.slice(...hits[0].marks[0])).toBe(marked);
    }
  });

  test('what was said ranks above tool output, and a label leads to its entry', async () => {
    expect(names(await search('checkout'))).toEqual(['prompt', 'output']);
    expect(await search('milestone')).toMatchObject([{ landingId: ids.prompt }]);
  });

  test('a project is named by whole folders', () => {
    expect(names(home.json('search', 'coupon project:shop'))).toEqual(['thinking']);
    expect(names(home.json('search', 'coupon', 'project:shop-admin'))).toEqual(['other']);
    expect(names(home.json('search', 'project:shop-admin'))).toEqual(['other']);
  });

  test('an unknown role is refused with the known ones', () => {
    expect(home.run('search', 'role:robot x').stderr).toContain('Use one of: label, user');
  });

  test('no text is a syntax error', async () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom(...'"*():^-+{} \\', 'NEAR', 'aB', 'tool:', 'file:', '的'),
    );
    const asks = fc.asyncProperty(fc.array(piece), async (pieces) => Array.isArray(await search(pieces.join(''))));
    await fc.assert(asks, { seed: 5, numRuns: 1000 });
    expect(await search('aB '.repeat(333))).toEqual([]);
    expect(await search('rounding')).toHaveLength(1);
  });
});

describe('the index', () => {
  let home;
  beforeEach(() => void (home = new Home()));
  afterEach(() => home.remove());
  const indexFile = (name) => join(home.dataDir, 'index', name);

  test('gives the best 50, a short prompt before long ones', () => {
    const best = home.save(asking('deadlock'));
    const script = new Script();
    for (let count = 0; count < 200; count++) script.user(`${count % 3 ? '' : 'deadlock'} ${'filler '.repeat(80)}`);
    home.save(script);
    const hits = home.json('search', 'deadlock');
    expect([hits.length, hits[0].path]).toEqual([50, best]);
  });

  test('gives the latest tool output first, however short an earlier one is', () => {
    const script = new Script();
    script.tool('bash', {}, 'deadlock');
    const earlier = script.leaf;
    script.tool('bash', {}, `deadlock ${'filler '.repeat(80)}`);
    home.save(script);
    expect(home.json('search', 'deadlock').map(({ entryId }) => entryId)).toEqual([script.leaf, earlier]);
  });

  test('lets no busy session hide the others', () => {
    const quiet = home.save(asking(`deadlock ${'filler '.repeat(80)}`));
    home.json('index');
    const script = new Script();
    for (let count = 0; count < 1000; count++) script.user('deadlock');
    home.save(script);
    expect(home.json('search', 'deadlock').map(({ path }) => path)).toContain(quiet);
  });

  test('finds the middle of a word that came in a large file or in an append', () => {
    const script = asking('Start');
    script.tool('read', {}, `reauthorise ${' '.repeat(9e6)}`);
    const file = home.save(script);
    expect(home.json('search', 'auth')).toHaveLength(1);
    script.user('Use OAUTH');
    appendFileSync(file, script.lines(3));
    expect(home.json('search', 'auth')).toHaveLength(2);
    expect(home.json('search', '"auth"')).toEqual([]);
  });

  test('keeps nothing of a secret that was masked in place before an append', () => {
    const script = asking('hi');
    script.tool('read', {}, 'filler '.repeat(2000));
    script.user('Log in with zqxjpassword');
    script.tool('read', {}, `wvkzcredential ${'filler '.repeat(400_000)}`);
    const file = home.save(script);
    expect(home.json('search', 'zqxjpassword')).toHaveLength(1);
    script.user('Go on');
    writeFileSync(
      file,
      String(script).replace(/zqxjpassword|wvkzcredential/g, (secret) => '*'.repeat(secret.length)),
    );
    expect([home.json('search', 'zqxjpassword'), home.json('search', 'wvkzcredential')]).toEqual([[], []]);
    for (const text of ['qxjpassword', 'vkzcredential']) expect(filesHolding(home.dataDir, text)).toEqual([]);
  });

  test('takes a long file in steps without losing or repeating an entry', () => {
    const script = new Script();
    for (let count = 0; count < 40; count++) script.tool('read', {}, `marker ${' '.repeat(1e6)} last${count}`);
    home.save(script);
    expect(new Set(home.json('search', 'marker').map(({ entryId }) => entryId)).size).toBe(40);
    expect(home.json('search', 'last39')).toMatchObject([{ entryId: script.leaf }]);
  });

  test('is private, and keeps nothing of a deleted session', () => {
    const secret = asking('zqxjpassword');
    secret.tool('read', {}, `wvkzcredential ${'filler '.repeat(400_000)}`);
    secret.add({ type: 'session_info', name: 'zqxjpassword' });
    const file = home.save(secret);
    home.save(asking('kept'));
    home.json('index');
    expect(filesHolding(home.dataDir, 'qxjpassword')).toHaveLength(3);
    expect(filesHolding(home.dataDir, 'vkzcredential')).toEqual(['search.db']);
    for (const name of readdirSync(home.dataDir, { recursive: true })) {
      if (process.platform !== 'win32') expect(statSync(join(home.dataDir, name)).mode & 0o077).toBe(0);
    }

    rmSync(file);
    home.json('index');
    for (const text of ['qxjpassword', 'vkzcredential', file]) expect(filesHolding(home.dataDir, text)).toEqual([]);
    expect(home.json('search', 'kept')).toHaveLength(1);
  });

  const harms = {
    overwritten: (path) => writeFileSync(path, 'not a database'.repeat(500)),
    'cut short': (path) => writeFileSync(path, readFileSync(path).subarray(0, 9000)),
    'garbled inside': (path) => writeFileSync(path, readFileSync(path).fill(0x5a, 8192)),
    outdated: (path) => new Database(path).exec('PRAGMA user_version = 7').close(),
    'missing a table': (path) => new Database(path).exec('DROP TABLE files').close(),
  };
  test.each(Object.keys(harms))('rebuilds itself when %s, drafts untouched', (harm) => {
    const file = home.save(asking('survivor'));
    const store = new Store(home.dataDir);
    store.database.prepare("INSERT INTO drafts VALUES ('d', ?, 's', 1, '{}')").run(file);
    store.close();
    home.json('index');
    const drafts = readFileSync(join(home.dataDir, 'user.db'));

    for (const name of ['list.db', 'search.db']) harms[harm](indexFile(name));
    expect(home.json('search', 'survivor')).toMatchObject([{ path: file }]);
    expect(readFileSync(join(home.dataDir, 'user.db')).equals(drafts)).toBe(true);
  });

  test.each([20_000, 200_000])('can be built by several processes at once, at %i words a session', async (words) => {
    for (let count = 0; count < 40; count++) home.save(asking(`shared ${'word '.repeat(words)}`));
    const run = () => promisify(execFile)(process.execPath, [COPPICE, 'search', 'shared', '--json'], { env: home.env });
    const outputs = await Promise.all([run(), run(), run(), run()]);
    expect(outputs.map(({ stdout }) => JSON.parse(stdout).length)).toEqual([40, 40, 40, 40]);
    const index = new Database(indexFile('search.db'), { readonly: true });
    expect(index.prepare('SELECT count(*) FROM passages WHERE role = 1').pluck().get()).toBe(40);
    index.close();
  });
});
