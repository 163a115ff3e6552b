import { expect, test } from 'vitest';
import { arrange, lineageOf } from '../../src/core/library/arrange.ts';
import { projectNames, projectOf } from '../../src/core/library/row.ts';
import { Counter } from '../../src/core/library/tally.ts';
import { asking, usage } from '../support/library.js';
import { apply, commitOf } from '../support/random-session.js';
import { shopSession } from '../support/shop.js';
import { usageOf } from '../support/usage.js';

function count(script) {
  const counter = new Counter();
  for (const entry of script.entries) counter.add(entry, { length: JSON.stringify(entry).length });
  return counter;
}

const row = (path, modified, fields) => ({
  path,
  handle: path,
  project: '/shop',
  parentSession: '',
  modified,
  ...fields,
});

function lines(rows, how) {
  const plain = { order: 'activity', grouped: true, pins: new Set(), closed: new Set(), isBrief: () => true };
  return arrange(rows, lineageOf(rows), { ...plain, ...how }).map((item) =>
    item.type === 'session' ? `${'-'.repeat(item.depth)}${item.key} ${item.kind ?? ''}`.trim() : item.count,
  );
}

test('a tally has the branches, the model and the cost', () => {
  const script = asking('Start');
  const fork = script.assistant('One', usage(1000, 0.25));
  script.assistant('Two', usage(9000, 0.5));
  script.leaf = fork;
  script.assistant('Three', { ...usage(2000, 1), model: 'other' });
  script.assistant('', { ...usage(1, 0), model: 'other', stopReason: 'aborted' });
  expect(count(script).tally).toMatchObject({ leaves: { length: 2 }, counts: { model: 'other', cost: 1.75 } });
});

test('a short result after a recorded reply is guessed, and a long one is left to the skeleton', () => {
  const standingAfter = (output) => {
    const script = asking('Start');
    script.exchange([['bash', { command: 'ls' }, output]], [], usageOf(50_000, 20));
    return count(script).tally.standing;
  };
  expect(standingAfter('x'.repeat(800))).toEqual({ ending: 'interrupted', context: expect.closeTo(50_220, -2) });
  expect(standingAfter('x'.repeat(8000))).toBeUndefined();
});

test('spellings of one folder are one project, and similar folders are two', () => {
  expect(projectOf('C:\\Work\\Shop\\')).toBe(projectOf('c:/work/shop'));
  const cwds = ['/a/b', '/a-b', '/x/b', '/b', 'C:\\Shop', 'c:\\Shop', '/'];
  const names = [...projectNames(cwds.map((cwd) => ({ project: cwd }))).values()];
  expect(names.sort()).toEqual(['/', '/b', 'Shop', 'a-b', 'a/b', 'x/b']);
});

test('forks and subagent runs nest under their parent, which a recent child lifts', () => {
  const rows = [
    row('/s/a.jsonl', 1),
    row('/s/b.jsonl', 5),
    row('/s/a/run/c.jsonl', 9),
    row('/s/d.jsonl', 2, { parentSession: '/before/the/move/a.jsonl' }),
  ];
  expect(lines(rows)).toEqual([4, '/s/a.jsonl', '-/s/a/run/c.jsonl subagent', '-/s/d.jsonl fork', '/s/b.jsonl']);
  expect(lines(rows, { closed: new Set(['/s/a.jsonl']), pins: new Set(['/s/b.jsonl']) })).toEqual([
    1,
    '/s/b.jsonl',
    3,
    '/s/a.jsonl',
  ]);
});

test('a circle of parents and a chain of 20,000 forks lose no session', () => {
  const chain = Array.from({ length: 20_000 }, (_, at) =>
    row(`/${at}`, at, { parentSession: `/${(at + 1) % 20_000}` }),
  );
  const how = { order: 'activity', grouped: true, pins: new Set(), closed: new Set() };
  const rows = [...chain, row('/self', 0, { parentSession: '/self' })];
  expect(arrange(rows, lineageOf(rows), how)).toHaveLength(20_002);
});

test('a long project is cut short beside others', () => {
  const rows = Array.from({ length: 20 }, (_, at) => row(`/${at}`, at));
  expect(lines(rows)).toHaveLength(21);
  expect(lines([...rows, row('/x', -1, { project: '/blog' })]).slice(6)).toEqual(['/14', 14, 1, '/x']);
});

test('a session goes by its first prompt that is more than a command', () => {
  const script = asking('/mode');
  expect(count(script).tally.counts.opening.text).toBe('/mode');
  script.user('Review the cart');
  script.user('Later');
  expect(count(script).tally.counts).toMatchObject({ firstMessage: '/mode', opening: { text: 'Review the cart' } });
});

test('a session is marked as committed for as long as it has a block', () => {
  const { script, reads } = shopSession();
  apply(script, commitOf(script, [[reads[0].call, reads[3].call, 'Four parts were read.']]));
  expect(count(script).tally.counts.committed).toBe(true);
  apply(script, { kind: 'undo', entryId: script.entries.findLast(({ data }) => data?.lastCommit).id });
  expect(count(script).tally.counts.committed).toBe(false);
});

test('resuming elsewhere leaves a draft behind, and is a branch once something is said', () => {
  const { script, reads, decision } = shopSession();
  const { anchor, ranges } = commitOf(script, [[reads[0].call, reads[3].call, 'Four parts were read.']]);
  apply(script, { kind: 'send', anchor, ranges });
  expect(count(script).tally.counts.draft).toBe(true);
  apply(script, { kind: 'resume', entryId: decision });
  expect(count(script).tally).toMatchObject({ counts: { draft: false }, leaves: { length: 1 } });
  script.user('Another way');
  expect(count(script).tally.leaves).toHaveLength(2);
});
