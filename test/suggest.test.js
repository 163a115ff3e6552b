import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkSpans } from '../src/core/change/ranges.ts';
import { effectOf } from '../src/core/change/review.ts';
import { atomsOf } from '../src/core/context/atoms.ts';
import { analysisOf } from '../src/core/context/analysis.ts';
import { cover, keep, moveEdge } from '../src/core/draft/edit-ranges.ts';
import { adopt, blankDraft, reconcile } from '../src/core/draft/sync.ts';
import { FactIndex } from '../src/core/suggest/facts.ts';
import { digestOf } from '../src/core/suggest/digest.ts';
import { apply, commitOf, contextOf } from './support/random-session.js';
import { Script } from './support/script.js';

const filler = 'plain words that say nothing\n'.repeat(200);

function work() {
  const script = new Script();
  script.user('Keep prices in integer cents. Never round twice.');
  script.tool(
    'read',
    { path: 'src/cart.ts' },
    `${filler}export function checkoutTotal() {}\nconst neverAgain = 1; // see docs/tax.md`,
  );
  script.tool(
    'bash',
    { command: 'npm test' },
    `${filler}\x1b[31mTypeError\x1b[39m: total is not a function\n${filler}`,
    true,
  );
  script.tool('edit', { path: 'src/cart.ts' }, 'Edited');
  script.tool('bash', { command: 'npm test 2>&1 | tail' }, `${filler}\x1b[32m12 passed\x1b[39m`);
  script.assistant(`Fixed. ${filler}`);
  script.user('Deploy it');
  script.tool('read', { path: 'deploy.sh' }, filler.repeat(4));
  script.tool('bash', { command: './deploy.sh' }, `${filler}fatal: no credentials`, true);
  script.assistant('It needs credentials.');
  script.user('Then document checkoutTotal');
  script.tool('read', { path: 'docs/tax.md' }, filler);
  const context = contextOf(script);
  return { atoms: atomsOf(context.items), analysis: analysisOf(context) };
}

describe('help with a summary', () => {
  const { atoms } = work();

  test('states files, how commands ended, errors word for word, and what is used later', () => {
    const { topic, summary } = digestOf(
      atoms.slice(1, 5),
      new FactIndex(atoms).onlyIn(1, 4, () => true),
    );
    expect(topic).toBe('Changed cart.ts');
    expect(summary.split('\n')).toEqual([
      'Read: src/cart.ts',
      'Changed: src/cart.ts',
      'Ran `npm test`: failed',
      '  TypeError: total is not a function',
      '  plain words that say nothing',
      'Ran `npm test 2>&1 | tail`, ending "12 passed"',
      'Seen here and used later: docs/tax.md, checkoutTotal',
    ]);
  });

  test('the lost-fact check lists what only a range holds, what is used later first', () => {
    const facts = new FactIndex(atoms)
      .onlyIn(0, 4, () => true)
      .map(({ kind, text, usedLater, atom }) => [kind, text, usedLater, atom]);
    expect(facts).toEqual([
      ['path', 'docs/tax.md', true, 1],
      ['identifier', 'checkoutTotal', true, 1],
      ['wording', 'Keep prices in integer cents.', false, 0],
      ['wording', 'Never round twice.', false, 0],
      ['error', 'TypeError: total is not a function', false, 2],
      ['path', 'src/cart.ts', false, 1],
      ['identifier', 'neverAgain', false, 1],
      ['identifier', 'TypeError', false, 2],
    ]);
  });
});

test('figures follow the provider’s recorded usage, not characters ÷ 4', () => {
  const script = new Script();
  const usage = (input) => ({ usage: { input, output: 1, cacheRead: 3000, cacheWrite: 0 } });
  script.user('task');
  script.exchange([['read', {}, 'x'.repeat(40_000)]], [], usage(2));
  script.assistant('ok', usage(20_002));
  const context = contextOf(script);
  const analysis = analysisOf(context);
  expect(analysis.tokensOf(context.items[2])).toBeCloseTo(20_000, -1);
  expect(analysis.size).toBeCloseTo(23_002, -1);
});

test('the size after a commit is the one that its review gave, and after an undo the one before', () => {
  const script = new Script();
  const usage = (input) => ({ usage: { input, output: 1, cacheRead: 0, cacheWrite: 0 } });
  script.user('task');
  const { call } = script.exchange([['read', {}, 'x'.repeat(40_000)]], [], usage(1000));
  script.assistant('ok', usage(12_000));
  script.user('more tools were added here');
  script.assistant('ok', usage(17_000));
  const size = () => analysisOf(contextOf(script)).size;

  const { before, after } = apply(script, commitOf(script, [[call, call]])).contexts;
  const { tokensBefore, tokensAfter } = effectOf(before, after);
  expect(size()).toBe(tokensAfter);
  apply(script, { kind: 'restore', blockId: 'c0001' });
  expect(size()).toBe(tokensBefore);
});

test('however ranges are edited, they stay valid and no summary is dropped by a merge', () => {
  const { atoms } = work();
  atoms[6].protection = 'edited';
  const slots = atoms.map(({ items, protection }) => ({ id: items[0].id, protection, carries: true }));
  const position = fc.nat(slots.length - 1);
  let keys = 0;
  const newKey = () => `key${++keys}`;
  const property = fc.property(
    fc.array(fc.tuple(fc.constantFrom('cover', 'keep', 'split', 'first', 'last'), position, position), {
      maxLength: 20,
    }),
    (edits) => {
      let ranges = [];
      for (const [edit, a, b] of edits) {
        const [first, last] = [Math.min(a, b), Math.max(a, b)];
        const before = (ranges = ranges.map((range) => ({ ...range, summary: range.summary || `${range.key};` })));
        if (edit === 'cover') {
          ranges = cover(ranges, slots, first, last, newKey);
          for (const { summary } of before) expect(ranges.some((range) => range.summary.includes(summary))).toBe(true);
        } else if (edit === 'keep') {
          ranges = keep(ranges, slots, first, last, newKey);
          expect(ranges.filter((range) => range.first <= last && first <= range.last)).toEqual([]);
        } else if (edit === 'split') ranges = keep(ranges, slots, a, a - 1, newKey);
        else ranges = moveEdge(ranges, slots, ranges[a % ranges.length]?.key, edit, b);
        checkSpans(atoms, ranges, { pending: true });
        expect(new Set(ranges.map(({ key }) => key)).size).toBe(ranges.length);
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('a draft takes the terminal’s changes, keeps its own, and is in conflict only if both changed', () => {
  const terminal = (entryId, summary) => ({
    entryId,
    anchor: 'anchor',
    ranges: [{ start: 'a', end: 'b', topic: '', summary }],
  });
  const synced = adopt(blankDraft('id', 'anchor'), terminal('v1', 'first'));
  const edited = { ...synced, ranges: [{ ...synced.ranges[0], summary: 'mine' }] };
  expect(reconcile(synced, terminal('v2', 'theirs')).ranges[0].summary).toBe('theirs');
  expect(reconcile(edited, terminal('v1', 'first')).ranges[0].summary).toBe('mine');
  expect(reconcile(edited, terminal('v2', 'mine')).base.entryId).toBe('v2');
  expect(reconcile(edited, terminal('v2', 'theirs'))).toBe('conflict');
});
