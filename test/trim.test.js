import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blockInfos } from '../src/core/context/blocks.ts';
import { modelView } from '../src/core/context/model-view.ts';
import { cutsBetween, cutText } from '../src/core/trim/cuts.ts';
import { apply, commitOf, contextOf, messagesOf, piMessages, plan, thinking } from './support/random-session.js';
import { codeOf, sessionAfter, textIn, undo } from './support/work.js';

const LINES = 'one\ntwo_name\nthree\nfour\nfive';
const trimming = (script, ...trims) => ({ ...commitOf(script), trims: trims.map((trim) => ({ block: 0, ...trim })) });

function work() {
  const ids = {};
  const script = sessionAfter((early) => {
    [ids.output] = early.tool('read', { path: 'a.ts' }, LINES).results;
    ids.edit = early.exchange(
      [['edit', { path: 'a.ts', edits: [{ oldText: 'x', newText: LINES }], tries: 2 }, 'Edited']],
      [thinking(LINES)],
    ).call;
    ids.shell = early.bash('ls', LINES);
  }, 4);
  return { script, ...ids };
}

test('a trim leaves the rest word for word, stock Pi sends it, and undo takes it back', () => {
  const { script, output } = work();
  const original = messagesOf(contextOf(script));
  apply(script, trimming(script, { entryId: output, cuts: [{ from: 2, to: 3, names: ['two_name'] }] }));
  expect(piMessages(script.entries, script.leaf)[2].content).toEqual([
    { type: 'text', text: 'one\n[… 2 lines cut; had: two_name]\nfour\nfive' },
  ]);
  apply(script, trimming(script, { entryId: output, cuts: [{ from: 2, to: 3 }] }));
  expect(messagesOf(contextOf(script))[2].content[0].text).toBe('one\n[… 3 lines cut]\nfive');
  undo(script);
  undo(script);
  expect(messagesOf(contextOf(script))).toEqual(original);
});

test('a trimmed call keeps its shape, and says that the file has no marker', () => {
  const { script, edit } = work();
  const [thought, call] = messagesOf(contextOf(script))[3].content;
  apply(
    script,
    trimming(script, { entryId: edit, block: 1, argument: ['edits', 0, 'newText'], cuts: [{ from: 2, to: 5 }] }),
  );
  const newText = 'one\n[… 4 lines cut from this transcript, not from the file]';
  expect(messagesOf(contextOf(script))[3].content).toEqual([
    thought,
    { ...call, arguments: { path: 'a.ts', edits: [{ oldText: 'x', newText }], tries: 2 } },
  ]);
});

test('a trimmed entry can be restored alone, and summarised', () => {
  const { script, output } = work();
  const trim = () => apply(script, trimming(script, { entryId: output, cuts: [{ from: 1, to: 5 }] }));
  trim();
  apply(script, { kind: 'undelete', entryIds: [output] });
  expect(textIn(contextOf(script))).toContain(`a.ts\n${LINES}\n`);
  trim();
  apply(script, commitOf(script, [[output, output, 'Read a.ts']]));
  expect(textIn(contextOf(script))).not.toContain('5 lines cut');
});

test.each([
  ['a prompt', () => ({ entryId: 'e0000001' }), 'your own message'],
  ['a shell command', ({ shell }) => ({ entryId: shell }), 'no edit for this kind'],
  ['signed thinking', ({ edit }) => ({ entryId: edit }), 'signed thinking'],
  ['an argument that is no text', ({ edit }) => ({ entryId: edit, block: 1, argument: ['tries'] }), 'no such text'],
  ['an unknown entry', () => ({ entryId: 'nowhere' }), 'not in the context'],
  ['lines past the end', ({ output }) => ({ entryId: output, cuts: [{ from: 4, to: 6 }] }), 'not among its 5'],
  ['a text that has changed', ({ output }) => ({ entryId: output, length: 3 }), 'has changed since'],
  [
    'a name that was not there',
    ({ output }) => ({ entryId: output, cuts: [{ from: 1, to: 1, names: ['five'] }] }),
    'not a name',
  ],
])('a trim of %s is refused', (_, trimOf, reason) => {
  const { script, ...ids } = work();
  expect(() => plan(script, trimming(script, { cuts: [{ from: 1, to: 1 }], ...trimOf(ids) }))).toThrow(reason);
});

test('the model’s view keeps each result beside its call, whatever went between them', () => {
  let results, run;
  const script = sessionAfter((early) => {
    ({ results } = early.exchange(['a', 'b'].map((path) => ['read', { path }, LINES])));
    run = early.tool('read', { path: 'c' }, LINES).call;
    early.tool('read', { path: 'd' }, LINES);
  }, 4);
  const ranges = [{ start: run, end: run, topic: '', summary: 'Read c.', keepsCall: true }];
  apply(script, { ...commitOf(script, [], [{ kind: 'entry', entryId: results[0] }]), ranges });
  const { rows } = modelView(contextOf(script));
  expect(rows.slice(1, 6).map(({ type }) => type)).toEqual(['message', 'message', 'deleted', 'block', 'message']);
  expect(rows[5].entry).toBe(6);
  const listedSize = () => blockInfos(contextOf(script))[0].summaryTokens;
  expect(listedSize()).toBe(rows[4].tokens);

  apply(script, { kind: 'reword', blockId: 'c0001', topic: '', summary: 'Read c again.' });
  expect(messagesOf(contextOf(script))[3].content.map(({ type }) => type)).toEqual(['text', 'toolCall']);
  expect(listedSize()).toBe(modelView(contextOf(script)).rows[4].tokens);
  apply(script, { kind: 'restore', blockId: 'c0001' });
  expect(textIn(contextOf(script))).toContain(`read\nc\n${LINES}`);
});

test('a long line is cut between characters', () => {
  const once = cutText('ab😀cdefgh', [{ from: 1, to: 1, column: 3 }], 'message');
  expect(once).toBe('ab[… 8 characters cut]');
  expect(cutText(once, [{ from: 1, to: 1, column: 1 }], 'message')).toBe('a[… 9 characters cut]');
});

test('after any trims, the markers tell exactly which lines went', () => {
  const original = codeOf('unit', 8);
  const rounds = fc.array(fc.array(fc.tuple(fc.nat(), fc.nat(6)), { maxLength: 4 }), { maxLength: 3 });
  const property = fc.property(rounds, (all) => {
    const trimmed = all.reduce((text, round) => {
      const count = text.split('\n').length;
      return cutText(
        text,
        round.map(([at, more]) => ({ from: 1 + (at % count), to: Math.min(1 + (at % count) + more, count) })),
        'call',
      );
    }, original);
    const withoutMarkers = (text) => text.split('\n').filter((line) => !line.startsWith('[…'));
    expect(withoutMarkers(cutText(original, cutsBetween(original, trimmed), 'call'))).toEqual(withoutMarkers(trimmed));
  });
  fc.assert(property, { seed: 14 });
  expect(cutsBetween(original, '[masked]')).toBeUndefined();
});
