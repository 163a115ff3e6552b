import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { afterAll, describe, expect, test } from 'vitest';
import { COPPICE, Home } from './support/home.js';
import { LEGACY_PI, whatPiSends } from './support/pi.js';
import { thinking } from './support/random-session.js';
import { Script } from './support/script.js';

const home = new Home();
afterAll(() => home.remove());

const planFile = (plan) => home.write('plan.json', JSON.stringify(plan));
const range = (start, end, summary = `SUMMARY-${start}`) => ({ start, end, topic: 'Topic', summary });

function everyKindOfStart() {
  const script = new Script();
  script.user('KEPT task');
  const starts = [
    () => script.user('GONE user'),
    () => script.assistant('GONE reply'),
    () =>
      script.exchange(
        [
          ['read', { path: 'GONE.ts' }, 'GONE one'],
          ['read', { path: 'GONE.js' }, 'GONE two'],
        ],
        [thinking('GONE thought')],
      ),
    () => script.assistant('GONE aborted', { stopReason: 'aborted' }),
    () => script.assistant('GONE failed', { stopReason: 'error' }),
    () => script.bash('ls', 'KEPT shell output'),
  ];
  const ranges = starts.map((start, at) => {
    start();
    script.tool('bash', { command: 'GONE command' }, 'GONE output '.repeat(200));
    script.user(`KEPT between ${at}`);
    const ref = (atom) => `a${String(at * 3 + atom).padStart(4, '0')}`;
    return range(ref(2), ref(3));
  });
  script.assistant('KEPT end');
  return { script, ranges };
}

test('real Pi sends each summary once and no original, whatever a range starts on', async () => {
  const { script, ranges } = everyKindOfStart();
  const file = home.save(script);
  const result = home.json('commit', file, planFile({ ranges }), '--yes');
  expect(result.blocks).toEqual(['c0001', 'c0002', 'c0003', 'c0004', 'c0005', 'c0006']);
  expect(result.tokensAfter).toBeLessThan(result.tokensBefore / 5);
  expect(result.notes[0]).toMatch(/keeps shell commands/);
  expect(readFileSync(file, 'utf8').startsWith(String(script))).toBe(true);

  const { text, faults } = await whatPiSends(file);
  expect(faults).toEqual([]);
  for (const { summary } of ranges) expect(text.split(summary)).toHaveLength(2);
  expect(text).not.toContain('GONE');
  expect(text.match(/KEPT/g)).toHaveLength(9);

  expect(home.json('status', file)).toMatchObject({
    draft: null,
    blocks: ranges.map(({ summary }) => ({ topic: 'Topic', summary })),
  });
  expect(home.json('recall', file, 'c0001').messages).toEqual(script.entries.slice(1, 4).map(({ message }) => message));
  expect(home.json('atoms', file).filter(({ kind }) => kind === 'compressed')).toHaveLength(6);

  const legacy = await whatPiSends(file, { pi: LEGACY_PI });
  expect(legacy.faults).toEqual([]);
  expect(legacy.text).toContain('GONE user');

  home.json('restore', file, 'c0003', '--yes');
  const restored = await whatPiSends(file);
  expect(restored.faults).toEqual([]);
  expect(restored.text).toContain('GONE two');
  expect(restored.text).not.toContain(ranges[2].summary);
});

describe('a bad plan is refused with its range and reason, and the file is untouched', () => {
  const script = new Script();
  script.user('task');
  script.assistant('one');
  script.exchange([['read', { path: 'a' }]]);
  script.bash('ls', 'out');
  script.assistant('two');
  const file = home.save(script);

  test.each([
    [{ ranges: [range('a0001', 'a0099')] }, /Range 1 \(a0001–a0099\) has the unknown ref "a0099"/],
    [{ ranges: [range('a0002', 'a0001')] }, /Range 1 \(a0002–a0001\) is reversed/],
    [{ ranges: [range('a0001', 'a0002'), range('a0002', 'a0002')] }, /Range 2 \(a0002–a0002\) overlaps Range 1/],
    [{ ranges: [range('a0002', 'a0005')] }, /Range 1 .* protected atom a0003: this tool call has no result yet/],
    [{ ranges: [range('a0001', 'a0002', ' \n')] }, /Range 1 .* has an empty summary/],
    [{ ranges: [range('a0004', 'a0004')] }, /Range 1 .* only shell commands/],
    [{ ranges: [range('a0001', 'a0002')], anchor: 'nowhere' }, /no entry nowhere/],
    [{ range: [] }, /unknown field, "range"/],
    [{ ranges: [{ start: 1 }] }, /malformed at "ranges.0.start"/],
    [{}, /plan is empty/],
  ])('%j', (plan, message) => {
    const { status, stdout, stderr } = home.run('commit', file, planFile(plan), '--yes');
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(message);
    expect(readFileSync(file, 'utf8')).toBe(String(script));
  });

  test('a good one is not written by --dry-run, nor without --yes where nobody can be asked', () => {
    const plan = planFile({ ranges: [range('a0002', 'a0002')] });
    expect(home.json('commit', file, plan, '--dry-run').blocks).toEqual(['c0001']);
    expect(home.run('commit', file, plan).stderr).toMatch(/Pass --yes/);
    expect(readFileSync(file, 'utf8')).toBe(String(script));
  });
});

test('a version 1 session is written only as a copy', () => {
  const lines = [
    { type: 'session', id: 'old', cwd: '/p' },
    ...['a', 'b'].map((content) => ({ type: 'message', message: { role: 'user', content } })),
  ];
  const file = home.write('old/old.jsonl', lines.map((line) => JSON.stringify(line)).join('\n'));
  const plan = planFile({ ranges: [range('a0001', 'a0001')] });
  expect(home.run('commit', file, plan, '--yes').stderr).toMatch(/version 1 .* copy/);
  const { path } = home.json('upgrade', file);
  expect(home.json('context', path)).toEqual(home.json('context', file));
  expect(home.json('commit', path, plan, '--yes').blocks).toEqual(['c0001']);
});

test('a Pi that would ignore the commit is a refusal that names the remedy', () => {
  const old = new Home();
  const { script, ranges } = everyKindOfStart();
  const file = old.save(script);
  mkdirSync(`${old.path}/bin`);
  symlinkSync(LEGACY_PI, `${old.path}/bin/pi`);
  const commit = (path = file, plan = { ranges }) =>
    spawnSync(process.execPath, [COPPICE, 'commit', path, planFile(plan), '--yes'], {
      env: { ...old.env, PATH: `${old.path}/bin` },
      encoding: 'utf8',
    });

  expect(commit().stderr).toMatch(/Pi 0\.84\.4 would ignore this\. Upgrade/);
  expect(readFileSync(file, 'utf8')).toBe(String(script));
  old.write('.pi/agent/settings.json', '{"packages":["npm:pi-midcompact"]}');
  expect(commit().stdout).toMatch(/through the pi-midcompact extension/);

  // pi-midcompact would send the reasoning that the commit makes stale.
  const bound = new Script();
  bound.user('Read it');
  bound.tool('read', { path: 'a.ts' }, 'a line\n'.repeat(200));
  const thought = { type: 'thinking', thinking: 'Hm.', thinkingSignature: 'signed' };
  bound.assistant([thought, { type: 'text', text: 'Read.' }], { model: 'claude-opus-5-5' });
  expect(commit(old.save(bound), { ranges: [range('a0002', 'a0002')] }).stderr).toMatch(/would ignore this/);
  old.remove();
});

test('a Node that is too old is named', () => {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"22.18.0"})';
  const { status, stderr } = spawnSync(process.execPath, ['--import', pretend, COPPICE, 'list'], { encoding: 'utf8' });
  expect(status).toBe(1);
  expect(stderr).toMatch(/Node 22\.19 or later .* 22\.18\.0/);
});
