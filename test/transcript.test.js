import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { contextAt } from '../src/core/context/context.ts';
import { modelView } from '../src/core/context/model-view.ts';
import { sessionOf } from '../src/core/session/session.ts';
import { pathTo } from '../src/core/session/tree.ts';
import { CLIP_CHARS, clippedJson } from '../src/core/transcript/clip.ts';
import { TokenEstimator } from '../src/core/context/sizes.ts';
import { changedLines, diffOf } from '../src/core/transcript/edits.ts';
import { omissionsAt } from '../src/core/transcript/omissions.ts';
import { rowAt, rowStarts } from '../src/core/transcript/rows.ts';
import { sharesOf } from '../src/core/transcript/shares.ts';
import { headOf, piecesOf, showControls } from '../src/core/transcript/text.ts';
import { turnEndingAt } from '../src/core/transcript/turn.ts';
import { apply, commitOf } from './support/random-session.js';
import { Script } from './support/script.js';
import { shopSession } from './support/shop.js';

function read(script) {
  const session = sessionOf(script.entries);
  const leaf = script.entries.length - 1;
  return { session, skeleton: session.skeleton, leaf, branch: pathTo(session.skeleton, leaf) };
}

const used = (input, output = 0, total = 0) => ({
  usage: { input, output, cacheRead: 0, cacheWrite: 0, cost: { total } },
});

describe('rows', () => {
  test('a call keeps its results, also past an extension’s record, and a commit is one row', () => {
    const script = new Script();
    const prompt = script.user('Go');
    script.exchange([
      ['read', { path: 'a' }, 'A'],
      ['read', { path: 'b' }],
    ]);
    script.custom('midcompact-draft', { version: 1, transactionId: 'tx', revision: 1, ranges: [] });
    script.message({ role: 'toolResult', toolCallId: 'call_1_1', toolName: 'read', content: [] });
    script.custom('progress', {});
    script.add({ type: 'context_edit', targetId: prompt, replacement: null });
    const state = script.custom('midcompact-state', { version: 1, createdAt: '', blocks: [] });
    script.add({ type: 'label', targetId: state, label: 'commit' });
    script.add({ type: 'label', targetId: prompt, label: 'mine' });

    const { skeleton, branch } = read(script);
    const starts = rowStarts(skeleton, branch);
    expect([...starts]).toEqual([0, 1, 5, 6, 9, 10]);
    expect([0, 4, 8, 9].map((index) => rowAt(starts, index))).toEqual([0, 1, 3, 4]);
  });

  test('a turn is totalled at its last reply only', () => {
    const script = new Script();
    script.user('Go');
    script.exchange([['bash', { command: 'ls' }, 'a']], [], used(100, 10, 0.25));
    script.assistant('Done', used(150, 5, 0.5));
    script.user('Again');
    const { skeleton, branch } = read(script);
    expect(turnEndingAt(skeleton, branch, 1)).toBeUndefined();
    expect(turnEndingAt(skeleton, branch, 3)).toEqual({
      replies: 2,
      prompt: 150,
      output: 15,
      cost: 0.75,
      milliseconds: 3000,
    });
  });
});

describe('text', () => {
  test('pieces join to the text and split no character', () => {
    const text = fc.string({ unit: fc.constantFrom('a', '\n', '😀', '字'), maxLength: 60 });
    const property = fc.property(text, fc.integer({ min: 2, max: 9 }), (whole, size) => {
      const pieces = piecesOf(whole, size);
      expect(pieces.join('')).toBe(whole);
      expect(pieces.every((piece) => piece.length <= size && piece.isWellFormed())).toBe(true);
    });
    fc.assert(property, { seed: 4 });
  });

  test('a fold hides more than a few lines or none', () => {
    expect(headOf('a\nb\nc\nd', 2)).toBe('a\nb\nc\nd');
    expect(headOf('a\n'.repeat(9), 2)).toBe('a\na');
    expect(headOf('x'.repeat(1e6), 2)).toHaveLength(320);
  });

  test('escapes become visible, except colours where they are wanted', () => {
    expect(showControls('\x1b[31ma\x1b]0;t\x07\x1b[2J\r\n', true)).toBe('\x1b[31ma␛]0;t␇␛[2J\n');
    expect(showControls('\x1b[31ma')).toBe('␛[31ma');
  });

  test('a first reading cuts long strings, and gives up on very many', () => {
    expect(JSON.parse(clippedJson({ a: ['x'.repeat(1e6), 'y'] }))).toEqual({ a: ['x'.repeat(CLIP_CHARS), 'y'] });
    expect(clippedJson({ a: Array(200).fill('x'.repeat(CLIP_CHARS)) })).toBeUndefined();
  });
});

describe('edits', () => {
  const lines = (args, details) =>
    diffOf({ name: 'edit', arguments: args }, details).map(({ sign, number = '', text }) => `${sign}${number}|${text}`);

  test('the recorded diff wins, with its line numbers', () => {
    expect(lines({}, { diff: '    ...\n  9 a\n-10   b\n+10   c\n    ...' })).toEqual([' 9|a', '-10|  b', '+10|  c']);
  });

  test('oh-my-pi’s recorded diff is read, and its patch is not taken for one with signs', () => {
    const changed = (input, details) =>
      changedLines({ name: 'edit', arguments: { input } }, details, 'a.css').map(({ sign, text }) => sign + text);
    const patch = '§a.css\n≔2lj\n  color: red;\n- x\n';
    const diff = ' 1|...\n 4|a {\n-5|  color: blue;\n+5|  color: red;\n 6|...';
    expect(changed(patch, { diff })).toEqual([' a {', '-  color: blue;', '+  color: red;']);
    expect(changed(`${patch}§b.css\n»7rk\nother\n`, { diff })).toEqual(['+  color: red;', '+- x']);
  });

  test('without one, both shapes of arguments are compared', () => {
    expect(lines({ oldText: 'a\nb', newText: 'a\nc' })).toEqual([' |a', '-|b', '+|c']);
    expect(
      lines({
        edits: [
          { oldText: 'a', newText: '' },
          { oldText: '', newText: 'b' },
        ],
      }),
    ).toEqual(['-|a', 'gap|', '+|b']);
    expect(lines(null)).toEqual([]);
  });
});

describe('the model’s view', () => {
  test('an edit that holds the original content counts as no change', () => {
    const script = new Script();
    const [gone, back, other] = ['a', 'b', 'c'].map((text) => script.user(text));
    const edit = (targetId, text) =>
      script.add({ type: 'context_edit', targetId, replacement: text ? { content: [{ type: 'text', text }] } : null });
    for (const [id, text] of [[gone], [back], [back, 'b'], [other, 'z']]) edit(id, text);
    const { session, leaf } = read(script);
    expect(omissionsAt(session, leaf).changed).toEqual([
      { entry: 0, by: 3, omitted: true, trimmed: false },
      { entry: 2, by: 6, omitted: false, trimmed: false },
    ]);
  });

  test('shares by turn and by tool add up to the request, however many there are', () => {
    const script = new Script();
    for (let turn = 0; turn < 80; turn++) {
      script.user(`Turn ${turn}`);
      script.exchange(
        [['read', { path: `f${turn % 2}.ts` }, 'x'.repeat(turn % 2 ? 4000 : 400)]],
        [],
        used(2000 + turn * 600),
      );
    }
    const { session, leaf } = read(script);
    const context = contextAt(session, leaf);
    const { turn, tool, file } = sharesOf(context);
    for (const shares of [turn, tool]) {
      expect(shares.reduce((sum, { tokens }) => sum + tokens, 0)).toBeCloseTo(modelView(context).tokens);
    }
    expect(turn).toHaveLength(61);
    expect(tool[0].label).toBe('read');
    expect(file.map(({ label }) => label)).toEqual(['f1.ts', 'f0.ts']);
  });

  test('the curve falls with a commit, and comes back with its undo', () => {
    const { script, reads } = shopSession();
    script.assistant('Done', used(9000));
    const size = () => {
      const { skeleton, branch } = read(script);
      return new TokenEstimator(skeleton, branch, 'pi').curve.at(-1);
    };
    const before = size();
    const change = commitOf(script, [[reads[0].call, reads[1].call, 'Two parts were read.']]);
    apply(script, { ...change, deletions: [{ kind: 'entry', entryId: reads[3].call }] });
    expect(size()).toBeLessThan(before - 3000);
    apply(script, { kind: 'undo', entryId: script.entries.findLast(({ data }) => data?.lastCommit).id });
    expect(size()).toBeCloseTo(before);
  });

  test('the curve follows recorded sizes, estimates between them, and falls at a compaction', () => {
    const script = new Script();
    script.user('x'.repeat(400));
    script.assistant('four', used(1000));
    script.user('x'.repeat(4000));
    script.assistant('four', used(1500));
    const kept = script.user('x'.repeat(40));
    script.compaction('x'.repeat(80), kept);
    const { skeleton, branch } = read(script);
    expect([...new TokenEstimator(skeleton, branch, 'pi').curve]).toEqual([100, 1001, 2001, 1501, 1511, 429]);
  });
});
