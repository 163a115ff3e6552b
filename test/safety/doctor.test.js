import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { DAMAGE, twoTurns } from '../support/damage.js';
import { Home } from '../support/home.js';
import { whatPiSends } from '../support/pi.js';
import { apply, brokenPairs, commitOf } from '../support/random-session.js';
import { Script } from '../support/script.js';
import { resumedBy } from '../support/service.js';

let home;
beforeEach(() => void (home = new Home()));
afterEach(() => home.remove());

const findings = (file) => home.json('doctor', file).map(({ kind, line }) => `${kind}@${line}`);
const sent = (file) => JSON.stringify(resumedBy(file));

test.each(Object.entries(DAMAGE))('%s is named, and mended if it can be', (_, { text, finds, remedy, keeps }) => {
  const original = text();
  const file = home.write('sessions/a.jsonl', original);
  expect(findings(file)).toEqual(finds);
  const repair = home.run('doctor', file, '--repair', '--yes', '--json');
  expect(repair.stderr).toMatch(remedy ? /^$/ : /nothing here that a repair would mend/);

  const now = readFileSync(file, 'utf8');
  expect(remedy === 'append' ? now.startsWith(original) : now === original).toBe(true);
  expect(readdirSync(dirname(file))).toHaveLength(remedy === 'copy' ? 2 : 1);
  if (!remedy) return;
  const mended = JSON.parse(repair.stdout).path ?? file;
  expect(findings(mended)).toEqual([]);
  expect(sent(mended)).toMatch(new RegExp(keeps.filter((words) => !words.includes('image')).join('.*')));
  for (const words of keeps) expect(sent(mended).split(words)).toHaveLength(2);
  expect(sent(mended).length).toBeLessThan(10_000);
  expect(brokenPairs(resumedBy(mended)).orphans).toEqual([]);
});

test('a copy of a broken session can still be rejoined', () => {
  const { path } = home.json('upgrade', home.write('a.jsonl', DAMAGE['a broken line in the middle'].text()));
  expect(findings(path)).toEqual(['orphan@6']);
  home.json('doctor', path, '--repair', '--yes');
  expect(sent(path)).toMatch(/FIRST prompt.*SECOND reply/);
});

test('real Pi sends an invalid request without its history before a repair, and a valid one with it after', async () => {
  const file = home.write('a.jsonl', DAMAGE['a call overwritten with zeros'].text());
  const before = await whatPiSends(file);
  expect(before.faults).toEqual([expect.stringContaining('unexpected `tool_use_id`')]);
  expect(before.text).not.toContain('FIRST prompt');
  home.json('doctor', file, '--repair', '--yes');
  expect(await whatPiSends(file)).toMatchObject({
    faults: [],
    text: expect.stringMatching(/FIRST prompt.*SECOND reply/),
  });
});

test.each([
  ['an empty file', ''],
  ['some other JSONL', '{"level":"info"}\n'.repeat(50)],
])('%s is named as not a session, and left alone', (_, text) => {
  const file = home.write('a.jsonl', text);
  expect(findings(file)).toEqual(['not-a-session@1']);
  expect(home.run('doctor', file, '--repair', '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not a Pi session'),
  });
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test('CRLF, blank lines, a byte-order mark and Unicode line separators read as the clean file does', () => {
  const script = twoTurns();
  script.user('one\u2028two\u2029three');
  const clean = home.write('clean.jsonl', String(script));
  const odd = String(script).replaceAll('\n', '\r\n\r\n');
  expect(findings(home.write('odd.jsonl', odd))).toEqual([]);
  expect(home.json('context', home.write('mark.jsonl', `\uFEFF${odd}`)).messages).toEqual(resumedBy(clean));
});

test('unknown content is passed on, and a newer version is read but not written to', () => {
  const script = twoTurns({ version: 4 });
  script.message({ role: 'critic', verdict: 'fine' });
  script.add({ type: 'weather' });
  const file = home.write('a.jsonl', String(script));
  expect(home.json('context', file).messages.at(-1)).toMatchObject({ role: 'critic', verdict: 'fine' });
  const plan = home.write('plan.json', JSON.stringify({ ranges: [{ start: 'a0002', end: 'a0003', summary: 'S' }] }));
  expect(home.run('commit', file, plan, '--yes').stderr).toContain('format version 4');
  expect(readFileSync(file, 'utf8')).toBe(String(script));
});

test('a version given as text is read as Pi reads it', () => {
  expect(home.json('context', home.save(twoTurns({ version: '3' }))).leaf).toBe('e0000008');
});

test('a context that damage has shortened comes with a warning', () => {
  const { status, stderr } = home.run('context', home.write('a.jsonl', DAMAGE['a broken line in the middle'].text()));
  expect([status, stderr]).toEqual([0, expect.stringContaining('coppice doctor')]);
});

test('no escape in a session reaches the terminal', () => {
  const odd = 'ODD\x1b]0;title\x07\x1b[2J\u009b2J\r';
  const script = new Script({ cwd: `/${odd}` });
  script.leaf = odd;
  script.user(odd);
  script.add({ type: 'session_info', name: odd });
  const file = home.save(script);
  for (const args of [['list'], ['search', 'ODD'], ['context', file], ['atoms', file], ['doctor', file]]) {
    for (const { stdout } of [home.run(...args), home.run(...args, '--json')]) {
      expect(stdout).toContain('ODD');
      expect(stdout).not.toMatch(/[^\P{Cc}\n\t]/u);
    }
  }
});

describe('a change that went wrong', () => {
  function committed() {
    const script = twoTurns();
    apply(script, commitOf(script, [['e0000002', 'e0000004', 'THE SUMMARY']]));
    return script;
  }

  test.each([
    ['--finish', 'THE SUMMARY', 'FIRST output'],
    ['--undo', 'FIRST reply', 'THE SUMMARY'],
  ])('is named in the refusal of the next, and settled by %s', (option, has, lacks) => {
    const script = committed();
    script.entries.length = 9;
    const file = home.write('a.jsonl', String(script));
    expect(home.run('doctor', file).stdout).toMatch(
      /line 10: unfinished-change: .* 1 of its 4 lines.*\n.*--finish.*--undo/,
    );
    expect(home.run('restore', file, 'c0001', '--yes').stderr).toMatch(/cut short.*\n.*--finish.*--undo/);
    home.json('doctor', file, option, '--yes');
    expect(sent(file)).toContain(has);
    expect(sent(file)).not.toContain(lacks);
    expect(findings(file)).toEqual([]);
  });

  test.each([
    ['--reapply', 'THE SUMMARY'],
    ['--dismiss', 'FIRST output'],
  ])('and was left behind is settled by %s', (option, has) => {
    const script = committed();
    script.leaf = 'e0000008';
    script.user('NEWER');
    const file = home.write('a.jsonl', String(script));
    expect(findings(file)).toEqual(['left-behind@10']);
    home.json('doctor', file, option, '--yes');
    expect(sent(file)).toMatch(new RegExp(`${has}.*NEWER`));
    expect(findings(file)).toEqual([]);
  });

  test('and overtook a message of Pi’s gives it back', () => {
    const script = committed();
    const newer = {
      ...script.entries[0],
      id: 'newer',
      parentId: 'e0000008',
      message: { role: 'user', content: 'NEWER' },
    };
    script.entries.splice(8, 0, newer);
    const file = home.write('a.jsonl', String(script));
    expect(findings(file)).toEqual(['overtaken@10']);
    home.json('doctor', file, '--finish', '--yes');
    expect(sent(file)).toContain('NEWER');
    expect(findings(file)).toEqual(['left-behind@11']);
  });
});
