import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { COPPICE, Home, ROOT } from './support/home.js';
import { whatPiSends } from './support/pi.js';
import { IMAGE } from './support/random-session.js';
import { Script } from './support/script.js';

let home;
beforeEach(() => (home = new Home()));
afterEach(() => home.remove());

function longSession() {
  const script = new Script();
  script.user('task');
  for (let step = 0; step < 4; step++) {
    const picture = [{ type: 'text', text: `page ${step}` }, IMAGE];
    script.exchange(
      [
        ['read', { path: 'a.ts' }, `version ${step} `.repeat(300)],
        ['shot', {}, picture],
      ],
      `Step ${step}.`,
    );
  }
  script.user('go on');
  for (let count = 0; count < 4; count++) script.assistant(`reply ${count}`);
  return script;
}

const suggested = (file, ...args) =>
  home.write('plan.json', JSON.stringify(home.json('suggest', file, '--verbatim', ...args)));

/** The texts, calls and images of a conversation, in order, whether in Pi's form or the provider's. */
function substance(messages) {
  const of = (block) => (block.type === 'tool_result' ? substance([block]) : (block.text ?? block.id ?? block.type));
  return messages.flatMap(({ content }) => (typeof content === 'string' ? content : content.flatMap(of)));
}

test('real Pi sends exactly the context that is shown after a deletion', async () => {
  const script = longSession();
  const file = home.save(script);
  const { tokensBefore, tokensAfter } = home.json('commit', file, suggested(file, '--target', '25%'), '--yes');
  expect(tokensAfter).toBeLessThanOrEqual(tokensBefore / 4);

  const { messages, faults } = await whatPiSends(file);
  expect(faults).toEqual([]);
  expect(substance(messages)).toEqual([...substance(home.json('context', file).messages), 'ping']);
  const record = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
    .find(({ customType }) => customType === 'coppice-deletion');
  expect(record.data).toMatchObject({ version: 1, mode: 'standard', stats: { tokensAfter: expect.any(Number) } });
});

test.each(['suggest', 'continue'])('%s refuses two sizes', (command) => {
  const { stderr } = home.run(command, home.save(longSession()), '--target', '25%', '--depth', 'light');
  expect(stderr).toMatch(/--depth.*cannot be used with.*--target/);
});

test('for Atomic it writes one context_compaction entry, after a backup', () => {
  const script = longSession();
  const file = home.write('.atomic/agent/sessions/--p--/s.jsonl', String(script));
  const before = home.json('context', file).messages;
  home.json('commit', file, suggested(file), '--yes');

  const added = JSON.parse(readFileSync(file, 'utf8').slice(String(script).length));
  expect(added).toMatchObject({ type: 'context_compaction', parentId: script.leaf, promptVersion: 1 });
  expect(added.backupPath).toMatch(/s\.jsonl\..+\.compact\.bak$/);
  expect(readFileSync(added.backupPath, 'utf8')).toBe(String(script));
  const objects = (messages) => messages.reduce((sum, { content }) => sum + 1 + content.length, 0);
  expect(added.stats).toMatchObject({
    objectsBefore: objects(before),
    objectsAfter: objects(home.json('context', file).messages),
  });
  expect(home.json('context', file, '--for', 'pi').messages).toEqual(before);
});

test.each([
  ['an empty request', () => ({ deletions: [] }), /empty/],
  [
    'a summarised range',
    () => ({ ranges: [{ start: 'a0002', end: 'a0002', summary: 's' }] }),
    /Atomic does not obey summarised ranges/,
  ],
  [
    'an installed Atomic that ignores deletions',
    (file) => home.json('suggest', file, '--verbatim'),
    /Atomic 0\.9\.9 ignores deletions/,
    '0.9.9',
  ],
])('%s is refused with no backup and no write', (_name, planOf, message, version = '0.9.8') => {
  const script = longSession();
  const file = home.write('elsewhere/s.jsonl', String(script));
  chmodSync(home.write('bin/atomic', `#!/bin/sh\necho ${version}\n`), 0o755);
  const args = [
    COPPICE,
    'commit',
    file,
    home.write('plan.json', JSON.stringify(planOf(file))),
    '--yes',
    '--for',
    'atomic',
  ];
  expect(
    spawnSync(process.execPath, args, { env: { ...home.env, PATH: join(home.path, 'bin') }, encoding: 'utf8' }).stderr,
  ).toMatch(message);
  expect(readdirSync(dirname(file))).toEqual(['s.jsonl']);
  expect(readFileSync(file, 'utf8')).toBe(String(script));
});

test('a session that a later Atomic compacted is refused', () => {
  const script = longSession();
  script.compaction('(filtered 3 lines)', script.entries[0].id, { details: { strategy: 'verbatim-lines' } });
  const file = home.save(script);
  expect(home.run('commit', file, suggested(file), '--yes').stderr).toMatch(
    /0\.9\.9 or later, which ignores deletions/,
  );
});

test('a script imports the same compaction from the package', () => {
  const file = home.save(longSession());
  const source = `
    import { readFileSync } from 'node:fs';
    import { compactVerbatim, suggestDeletions } from 'pi-coppice';
    const entries = readFileSync(process.argv[1], 'utf8').trim().split('\\n').map((line) => JSON.parse(line));
    console.log(JSON.stringify(await compactVerbatim(process.argv[1], suggestDeletions(entries))));`;
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', source, file], {
    cwd: ROOT,
    env: home.env,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).stats.percentReduction).toBeGreaterThanOrEqual(50);
  expect(JSON.stringify(home.json('context', file))).not.toContain('version 0');
});
