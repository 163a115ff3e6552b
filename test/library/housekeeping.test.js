import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import which from 'which';
import { unwrap } from '../../src/core/contract/reply.ts';
import { blankDraft } from '../../src/core/draft/sync.ts';
import { createService } from '../../src/main/service/service.ts';
import { handleOf } from '../../src/main/sessions/handles.ts';
import { COPPICE } from '../support/home.js';
import { asking, filesHolding } from '../support/library.js';
import { oracle } from '../support/pi.js';
import { resumedBy, useService } from '../support/service.js';

const app = useService();
const git = which.sync('git', { nothrow: true });
const isWindows = process.platform === 'win32';

async function listed(count, call = app.call) {
  const current = async () => {
    const { rows, status } = await call('library', { since: 0 });
    return status.phase === 'current' && JSON.parse(rows).length === count && { rows: JSON.parse(rows), status };
  };
  return vi.waitUntil(current, 30_000);
}

async function draftIn(file, anchor, summary) {
  const range = { key: 'k', start: anchor, end: anchor, topic: '', summary, author: 'person' };
  const draft = { ...blankDraft(crypto.randomUUID(), anchor), ranges: [range] };
  await app.call('saveDraft', { session: (await app.look(file)).session, draft });
  return draft;
}

test('an archived session keeps its bytes, and stays archived after a move and a restart', async () => {
  const script = asking('Old work');
  const file = app.home.save(script);
  await listed(1);
  await app.call('markSessions', { sessions: [handleOf(file)], mark: 'archived', on: true });
  const moved = join(app.home.sessionsDir, 'moved.jsonl');
  await app.restart(() => renameSync(file, moved));
  await listed(1);
  expect((await app.call('libraryMarks')).archived).toEqual([handleOf(moved)]);
  expect(readFileSync(moved, 'utf8')).toBe(String(script));
});

test.skipIf(isWindows)(
  'the trash takes no session that Pi has open or has just used, and nothing is unlinked',
  async () => {
    const [idle, open, stuck] = ['idle', 'open', 'stuck'].map((name) => app.home.save(asking(name), name));
    const script = asking('fresh');
    const fresh = app.home.save(script);
    const address = join(app.home.path, 'pi.sock');
    const pi = createServer().listen(address);
    await once(pi, 'listening');
    app.home.write('data/running/1.json', JSON.stringify({ version: 1, pid: 1, file: open, address, busy: false }));
    const trash = async (path) => {
      if (path === stuck) throw new Error('This disk has no trash');
      renameSync(path, join(app.home.path, basename(path)));
    };
    const desktop = createService({ roots: [app.home.sessionsDir] }, () => {}, { trash });
    const call = async (name, input) => unwrap(await desktop.dispatch(name, input));
    await listed(4, call);
    script.clock = Date.now();
    script.user('One more thing');
    appendFileSync(fresh, script.lines(1));

    const sessions = [fresh, idle, open, stuck].map(handleOf);
    const { done, refused } = await call('trashSessions', { sessions });
    await desktop.workspace.close();
    pi.close();
    expect(done).toEqual([handleOf(idle)]);
    expect(refused.map(({ reason }) => reason.text).join()).toMatch(
      /last ten minutes.*has this session open.*untouched/,
    );
    await expect(app.call('trashSessions', { sessions })).rejects.toThrow('Only the desktop app');
    expect([fresh, idle, open, stuck].map((file) => existsSync(file))).toEqual([true, false, true, true]);
  },
);

test.skipIf(!git)('worktrees of one repository are one project, also after one is removed', async () => {
  const [main, feature, other] = ['shop', 'shop-feature', 'other'].map((name) => join(app.home.path, name));
  const run = (...args) =>
    execFileSync(git, ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { stdio: 'pipe' });
  for (const folder of [main, other]) run('init', folder);
  run('-C', main, 'commit', '--allow-empty', '-m', 'Start');
  run('-C', main, 'worktree', 'add', feature);
  const [script] = [feature, main, other]
    .map((cwd) => asking(basename(cwd), { cwd }))
    .filter((one) => app.home.save(one));
  app.home.json('list');
  run('-C', main, 'worktree', 'remove', feature);
  script.user('More');
  appendFileSync(join(app.home.sessionsDir, '--project--', `${script.header.id}.jsonl`), script.lines(1));

  const { rows } = await listed(3);
  expect(Object.fromEntries(rows.map(({ title, project }) => [title, project]))).toEqual({
    shop: main,
    'shop-feature': main,
    other,
  });
  expect(app.home.json('search', 'shop', 'project:shop')).toHaveLength(2);
});

test('a session of a folder that has moved goes on in its new place, as a copy that Pi lists there', async () => {
  const [before, after] = ['shop', 'new shop'].map((name) => join(app.home.path, name));
  const script = asking('Fix the checkout', { cwd: before });
  const root = script.leaf;
  script.assistant('Left behind');
  script.leaf = root;
  script.assistant('Fixed');
  const folder = oracle.SessionManager.create(before).getSessionDir();
  const file = app.home.write(join(folder.slice(app.home.path.length), 'a.jsonl'), String(script));
  expect((await listed(1)).status.missing).toEqual([before]);
  await draftIn(file, script.leaf, 'Goes along');

  mkdirSync(after);
  const { done } = await app.call('moveSessions', { sessions: [handleOf(file)], typed: `'${after}' ` });
  const [copy] = await oracle.SessionManager.list(after);
  expect(copy).toMatchObject({ cwd: after, messageCount: 3 });
  expect(done).toEqual([handleOf(copy.path)]);
  expect(resumedBy(copy.path)).toEqual(resumedBy(file));
  expect(await app.call('drafts', { session: done[0] })).toHaveLength(1);
  expect(readFileSync(file, 'utf8')).toBe(String(script));
});

test('a draft outlives its session until it is discarded, and then nothing of it is left', async () => {
  const script = asking('Start');
  const file = app.home.save(script);
  await listed(1);
  const draft = await draftIn(file, script.leaf, `zqxjsecret ${'filler '.repeat(3000)} zqxjsecret`);
  expect(await app.call('lostDrafts')).toEqual([]);
  rmSync(file);
  expect(await app.call('lostDrafts')).toMatchObject([{ path: file, draft: { id: draft.id } }]);
  await app.call('discardDraft', { id: draft.id });
  expect([await app.call('lostDrafts'), filesHolding(app.home.dataDir, 'zqxjsecret')]).toEqual([[], []]);
});

test('the skeleton of a deleted file goes, though the library never listed it', () => {
  const script = asking('Start');
  script.tool('read', {}, 'filler '.repeat(400_000));
  script.add({ type: 'session_info', name: 'zqxjsecret' });
  const file = app.home.write('downloads/a.jsonl', String(script));
  app.home.json('story', file);
  app.home.json('list');
  expect(filesHolding(app.home.dataDir, 'zqxjsecret')).toEqual([handleOf(file)]);
  rmSync(file);
  app.home.json('list');
  expect(filesHolding(app.home.dataDir, 'zqxjsecret')).toEqual([]);
});

describe.skipIf(isWindows)('what cannot be read or written is named', () => {
  /** Nothing is closed to root, so the command then runs as nobody. */
  function run(limit, ...args) {
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    const command = ['-c', `${limit} exec "$@"`, 'sh', process.execPath, COPPICE, ...args];
    return spawnSync('/bin/sh', command, { env: app.home.env, cwd: app.home.path, encoding: 'utf8', ...user });
  }
  function withDataMode(mode) {
    const file = app.home.save(asking('Start'));
    rmSync(app.home.dataDir, { recursive: true, force: true });
    mkdirSync(app.home.dataDir);
    chmodSync(app.home.path, 0o755);
    chmodSync(app.home.dataDir, mode);
    return file;
  }

  test('a folder of sessions', () => {
    const folder = dirname(withDataMode(0o777));
    chmodSync(folder, 0);
    const { stdout, stderr } = run('', 'index', '--json');
    chmodSync(folder, 0o755);
    expect(JSON.parse(stdout).skipped).toEqual([{ path: folder, reason: expect.stringContaining('not allowed') }]);
    expect(stderr).toContain(folder);
  });

  test('a read-only data folder', () => {
    withDataMode(0o555);
    expect(run('', 'index').stderr).toContain(`cannot write to its data folder, ${app.home.dataDir}`);
    expect(run('', 'index', '--sessions', app.home.sessionsDir).stderr).toContain('cannot write to its data folder');
  });

  test('a full one', () => {
    withDataMode(0o777);
    expect(run('ulimit -f 4;', 'index').stderr).toContain('no room in Coppice’s data folder');
    expect(run('ulimit -f 4;', 'index', '--sessions', app.home.sessionsDir).stderr).toContain('no room in');
  });
});
