import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { DAMAGE, twoTurns } from '../support/damage.js';
import { COPPICE } from '../support/home.js';
import { whatPiSends } from '../support/pi.js';
import { brokenPairs, commitOf } from '../support/random-session.js';
import { resumedBy, useService } from '../support/service.js';
import { shopSession } from '../support/shop.js';

/** Each function stands in for the next write to an open file, and is given the real one. */
const faults = vi.hoisted(() => []);
vi.mock('node:fs', async (original) => {
  const real = await original();
  const writeFileSync = (target, ...rest) => {
    const write = () => real.writeFileSync(target, ...rest);
    return typeof target === 'number' && faults.length > 0 ? faults.shift()(write) : write();
  };
  return { ...real, writeFileSync };
});

const app = useService();
const isPosix = process.platform !== 'win32';
const sent = (file) => JSON.stringify(resumedBy(file));
const kinds = async (file) => (await app.look(file)).failedChanges.map(({ kind }) => kind);

async function reviewed() {
  const script = twoTurns();
  const file = app.home.save(script);
  const commit = commitOf(script, [['e0000002', 'e0000004', 'THE SUMMARY 摘要']]);
  return { script, file, commit, ...(await app.look(file)) };
}

test('a commit cut at any byte resumes validly in Pi, and can be finished or undone', async () => {
  const { file, commit, write } = await reviewed();
  const [start, before] = [fs.statSync(file).size, resumedBy(file)];
  await write(commit);
  const [whole, after] = [fs.readFileSync(file), resumedBy(file)];
  const lineEnds = [...whole.keys()].filter((at) => at >= start && whole[at] === 10);
  const settles = (cut) =>
    process.env.COPPICE_TEST_LONG || cut % 40 === 0 || lineEnds.some((end) => Math.abs(cut - end) < 3);

  for (let cut = start; cut <= whole.length; cut++) {
    fs.writeFileSync(file, whole.subarray(0, cut));
    expect(brokenPairs(resumedBy(file)).orphans).toEqual([]);
    // Until its first line is whole a commit has done nothing, and its closing label is only for show.
    const expected = cut < lineEnds[0] ? before : cut >= lineEnds.at(-2) ? after : undefined;
    expect(await kinds(file)).toEqual(expected ? [] : ['unfinished-change']);
    if (expected) expect(resumedBy(file)).toEqual(expected);
    else expect(sent(file)).toContain('THE SUMMARY');

    for (const way of settles(cut) ? ['through', 'giveUp'] : []) {
      fs.writeFileSync(file, whole.subarray(0, cut));
      const seen = await app.look(file);
      await seen.write(seen.failedChanges[0]?.settle[way] ?? { kind: 'rename', name: 'after the cut' });
      expect(resumedBy(file)).toEqual(expected ?? (way === 'through' ? after : before));
      expect(await kinds(file)).toEqual([]);
      expect(fs.readFileSync(file).subarray(0, cut).equals(whole.subarray(0, cut))).toBe(true);
    }
  }

  // Pi skips a torn line, so a cut inside each line stands for all the others there.
  for (const end of lineEnds.slice(1, -1)) {
    fs.writeFileSync(file, whole.subarray(0, end - 20));
    expect((await whatPiSends(file)).faults).toEqual([]);
  }
}, 600_000);

test('a repair cut after any line is noticed, and finishing it puts Pi back where it resumed', async () => {
  const damaged = DAMAGE['a call overwritten with zeros'].text();
  const file = app.home.write('a.jsonl', damaged);
  await (await app.look(file)).write({ kind: 'repair' });
  const after = resumedBy(file);
  const lines = fs
    .readFileSync(file, 'utf8')
    .slice(damaged.length)
    .split(/(?<=\n)/);
  expect(lines).toHaveLength(5);
  for (let kept = 1; kept < lines.length; kept++) {
    fs.writeFileSync(file, damaged + lines.slice(0, kept).join(''));
    const { write, failedChanges } = await app.look(file);
    await write(failedChanges[0].settle.through);
    expect(resumedBy(file)).toEqual(after);
    expect(await kinds(file)).toEqual([]);
  }
});

test('a commit sent twice is applied once, at the same moment or after more work', async () => {
  const { script, file, commit, write } = await reviewed();
  const request = crypto.randomUUID();
  await Promise.all([write(commit, request), write(commit, request)]);
  script.leaf = (await app.look(file)).tip;
  script.user('more');
  fs.appendFileSync(file, script.lines(8));
  await write(commit, request);
  await expect(write(commit)).rejects.toThrow('moved on');
  expect(fs.readFileSync(file, 'utf8').match(/"midcompact-state"/g)).toHaveLength(1);
});

describe('between review and commit', () => {
  const other = (file) => (fs.copyFileSync(file, `${file}.other`), `${file}.other`);
  test.each(
    [
      ['swapped for a copy', /was replaced/, (file) => fs.renameSync(other(file), file)],
      ['rewritten', /was replaced/, (file) => fs.writeFileSync(file, String(twoTurns({ cwd: '/elsewhere' })))],
      ['shortened', /was replaced/, (file) => fs.truncateSync(file, 900)],
      ['deleted', /does not exist/, (file) => (other(file), fs.rmSync(file))],
      [
        'linked to another',
        /was replaced/,
        (file) => (other(file), fs.rmSync(file), fs.symlinkSync(`${file}.other`, file)),
      ],
      [
        'moved behind a link',
        /symbolic link/,
        (file) => (fs.renameSync(file, `${file}.other`), fs.symlinkSync(`${file}.other`, file)),
      ],
    ].slice(0, isPosix ? undefined : 4),
  )('a file that was %s is refused and untouched', async (_, error, tamper) => {
    const { file, commit, write } = await reviewed();
    tamper(file);
    const contents = () => [file, `${file}.other`].map((path) => fs.existsSync(path) && fs.readFileSync(path, 'utf8'));
    const before = contents();
    await expect(write(commit)).rejects.toThrow(error);
    expect(contents()).toEqual(before);
  });

  test('a file that became read-only is refused', async () => {
    const { script, file, commit, write } = await reviewed();
    fs.chmodSync(file, 0o444);
    // The superuser may write to anything, so the test gives that up for a moment.
    const isRoot = process.geteuid?.() === 0;
    await app.call('startup');
    fs.chmodSync(app.home.path, 0o755);
    if (isRoot) process.seteuid(65534);
    const outcome = await write(commit).catch(String);
    if (isRoot) process.seteuid(0);
    expect(outcome).toMatch(/not allowed to use .*\.jsonl\. It may be read-only/);
    expect(fs.readFileSync(file, 'utf8')).toBe(String(script));
  });
});

describe.runIf(isPosix)('a process that is stopped in mid-write', () => {
  const KILLER = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    const write = fs.writeFileSync;
    fs.writeFileSync = (target, bytes, ...rest) => {
      if (typeof target !== 'number') return write(target, bytes, ...rest);
      write(target, bytes.subarray(0, bytes.length / 2));
      process.kill(process.pid, 'SIGKILL');
    };
    syncBuiltinESMExports();`;

  test.each([
    ['a full disk', { status: 1, stderr: expect.stringContaining('no room on the disk') }],
    ['a kill', { signal: 'SIGKILL' }],
  ])('by %s loses nothing and leaves no lock', (cause, outcome) => {
    const { home } = app;
    const { script } = shopSession('/shop', { readChars: 40_000 });
    const file = home.save(script);
    const plan = home.write(
      'plan.json',
      JSON.stringify({ ranges: [{ start: 'a0002', end: 'a0008', summary: 'THE SUMMARY' }] }),
    );
    const command = [COPPICE, 'commit', file, plan, '--yes'];
    const blocks = Math.ceil(fs.statSync(file).size / 512) + 3;
    const [program, ...args] =
      cause === 'a kill'
        ? [process.execPath, '--import', pathToFileURL(home.write('killer.mjs', KILLER)).href, ...command]
        : ['/bin/sh', '-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, ...command];
    expect(spawnSync(program, args, { env: home.env, encoding: 'utf8' })).toMatchObject(outcome);

    expect(home.json('doctor', file).map(({ kind }) => kind)).toContain('unfinished-change');
    home.json('doctor', file, '--finish', '--yes');
    expect(fs.readFileSync(file, 'utf8').startsWith(String(script))).toBe(true);
    expect(sent(file)).toContain('THE SUMMARY');
    expect(sent(file)).not.toContain('ORIGINAL');
  });
});

describe.each([
  ['commit', (commit) => commit],
  ['label', () => ({ kind: 'label', entryId: 'e0000001', label: 'start' })],
  ['rename', () => ({ kind: 'rename', name: 'Checkout' })],
])('a %s that races with Pi', (name, changeOf) => {
  const leftBehind = name === 'commit' ? ['left-behind'] : [];
  const die = () => {
    throw new Error('power cut');
  };
  async function race(...moments) {
    const { script, file, commit, write } = await reviewed();
    const piWrites = () =>
      fs.appendFileSync(file, (script.user(`NEWER ${script.entries.length - 7}`), script.lines(-1)));
    const at = {
      before: (write) => (piWrites(), write()),
      after: (write) => (write(), piWrites()),
      around: (write) => (piWrites(), write(), piWrites()),
      die,
    };
    faults.push(...moments.map((moment) => at[moment]));
    const error = await write(changeOf(commit)).then(() => '', String);
    expect(faults).toEqual([]);
    return { file, error, newest: `NEWER ${script.entries.length - 8}` };
  }

  test.each(
    [['before'], ['after'], ['around'], ['before', 'before'], ['before', 'after'], ['before', 'before', 'before']].map(
      (moments) => [moments],
    ),
  )('leaves Pi resuming from its newest message, when that lands %j our writes', async (moments) => {
    const { file, error, newest } = await race(...moments);
    expect(sent(file)).toContain(newest);
    expect(await kinds(file)).toEqual(leftBehind);
    expect(error).toMatch(name === 'commit' && moments[0] !== 'after' ? /left behind/ : /^$/);
  });

  test.each([[['before', 'die']], [['before', 'before', 'die']]])('is noticed after %j', async (moments) => {
    const { file, newest } = await race(...moments);
    expect(sent(file)).not.toContain(newest);
    const { failedChanges, write } = await app.look(file);
    await write(failedChanges.find(({ kind }) => kind === 'overtaken').settle.through);
    expect(sent(file)).toContain(newest);
    expect(await kinds(file)).toEqual(leftBehind);
  });
});

test('a label or a name given on an old branch leaves Pi where it resumed', async () => {
  const script = twoTurns();
  script.leaf = 'e0000004';
  script.user('another way');
  const file = app.home.save(script);
  const before = resumedBy(file);
  const { write } = await app.look(file);
  await write({ kind: 'label', entryId: 'e0000007', label: 'old' });
  await write({ kind: 'rename', name: 'Checkout' });
  expect(resumedBy(file)).toEqual(before);
});
