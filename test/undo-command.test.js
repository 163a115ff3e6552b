import { afterAll, expect, test } from 'vitest';
import { Home } from './support/home.js';
import { whatPiSends } from './support/pi.js';
import { apply, commitOf } from './support/random-session.js';
import { shopSession } from './support/shop.js';
import { Script } from './support/script.js';
import { codeOf } from './support/work.js';

const home = new Home();
afterAll(() => home.remove());

const commit = (file, plan) => home.json('commit', file, home.write('plan.json', JSON.stringify(plan)), '--yes');
const range = (ref) => ({ start: ref, end: ref, topic: 'A read', summary: `Read ${ref}.` });
const sent = (file) => home.json('context', file).messages;

test('undo takes back one commit after another, deletions too', () => {
  const { script, reads } = shopSession();
  const file = home.save(script);
  const deletions = (at) => [{ kind: 'entry', entryId: reads[at].call }];
  const earlier = [{ deletions: deletions(5) }, { ranges: [range('a0002')], deletions: deletions(4) }].map((plan) => {
    const messages = sent(file);
    commit(file, plan);
    return messages;
  });
  expect(home.json('status', file).deleted).toBe(4);
  for (const messages of earlier.toReversed()) {
    home.json('undo', file, '--yes');
    expect(sent(file)).toEqual(messages);
  }
  expect(home.run('undo', file, '--yes')).toMatchObject({ status: 1, stderr: expect.stringContaining('no commit') });
});

test('undo brings the commit’s draft back', () => {
  const { script, reads } = shopSession();
  const file = home.save(script);
  const deletions = [{ kind: 'entry', entryId: reads[4].call }];
  commit(file, { ranges: [range('a0002')], deletions });
  expect(home.json('status', file).draft).toBeNull();
  expect(home.json('undo', file, '--yes').notes).toContain('This takes back the commit “A read”.');
  expect(home.json('status', file).draft).toMatchObject({
    source: 'app',
    ranges: [{ start: reads[0].call, topic: 'A read', summary: 'Read a0002.' }],
    deletions,
  });
});

test('mend makes stock Pi send a block that needed an extension', async () => {
  const { script, reads } = shopSession();
  const end = script.leaf;
  apply(script, commitOf(script, [[reads[0].call, reads[1].call, 'Two parts were read.']]));
  const { data } = script.entries.findLast(({ customType }) => customType === 'midcompact-state');
  script.leaf = end;
  script.custom('midcompact-state', data);
  const file = home.save(script);
  expect(home.run('status', file).stdout).toContain('coppice mend');
  home.json('mend', file, '--yes');
  expect(JSON.stringify(await whatPiSends(file))).toContain('Two parts were read.');
  expect(home.run('mend', file, '--yes').stderr).toContain('No block needs mending');
});

test('export prints the originals of a branch, as Markdown or as a session', () => {
  const { script, reads } = shopSession();
  const file = home.save(script);
  commit(file, { ranges: [range('a0002')] });
  expect(home.run('export', file).stdout).toContain('ORIGINAL-1');
  expect(home.run('export', file, '--leaf', reads[1].results[0]).stdout).not.toContain('ORIGINAL-3');
  expect(sent(home.write('copy.jsonl', home.run('export', file, '--jsonl').stdout))).toEqual(sent(file));
});

test('a suggestion at an earlier entry keeps the names that later work uses', () => {
  const { script } = shopSession();
  script.tool('read', { path: 'src/tax.ts' }, `${'x '.repeat(2000)}function roundHalfUp() {}`);
  script.user('And then?');
  for (let step = 0; step < 20; step++) script.tool('read', { path: `${step}.ts` }, codeOf(`other${step}`));
  const anchor = script.user('Go on');
  script.assistant('It calls roundHalfUp.');
  expect(home.run('suggest', home.save(script), '--leaf', anchor, '--target', '20%').stdout).toContain('"roundHalfUp"');
});

test('a target that the context already meets is not called a context with nothing to take', () => {
  const script = new Script();
  script.user('Read it all');
  for (let step = 0; step < 20; step++) script.tool('read', { path: `${step}.ts` }, codeOf(`file${step}`));
  expect(home.run('suggest', home.save(script), '--target', '900k').stderr).toMatch(/^The context .* already\.\n$/);
});

test('a misspelt command is named', () => {
  expect(home.run('stats', 'a.jsonl')).toMatchObject({ status: 1, stderr: expect.stringContaining('stats is not a') });
  expect(home.run('status', 'a.jsonl', 'b.jsonl').stderr).toContain('too many arguments');
});
