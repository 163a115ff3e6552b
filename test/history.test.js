import fc from 'fast-check';
import { expect, test } from 'vitest';
import { historyOf } from '../src/core/change/history.ts';
import { analysisOf } from '../src/core/context/analysis.ts';
import { blockInfos } from '../src/core/context/blocks.ts';
import { format, Refusal } from '../src/core/phrase.ts';
import { recall } from '../src/core/planner/reading.ts';
import { ModelledSession } from './support/context-model.js';
import { apply, commitOf, contextOf, piMessages, steps } from './support/random-session.js';
import { Script } from './support/script.js';
import { shopSession } from './support/shop.js';

const OURS = ['commit', 'commit', 'commit', 'deletion', 'restore', 'reword', 'merge', 'merge', 'undo', 'undo'];

test.each([
  ['alone', [...OURS, 'turn'], 11],
  [
    'among other programs’ edits and Pi’s compactions',
    [...OURS, ...OURS, 'turn', 'turn', 'turn', 'foreign', 'foreign', 'compaction'],
    12,
  ],
])('random changes %s leave the context that a plain model gives', (_, names, seed) => {
  const made = new Set();
  const property = fc.property(steps(['turn'], 8), steps(names, 40), (start, played) => {
    const session = new ModelledSession();
    const step = (name, n) => {
      const lines = session.script.entries.length;
      try {
        const planned = session[name](n);
        made.add(name);
        session.check(planned);
        return true;
      } catch (error) {
        if (!(error instanceof Refusal) || session.script.entries.length > lines) throw error;
        return false;
      }
    };
    for (const [name, n] of [...start, ...played]) step(name, n);
    while (session.changes.length > 0 && step('undo'));
    expect(historyOf(contextOf(session.script))).toEqual([]);
  });
  fc.assert(property, { seed, numRuns: 60 });
  expect([...made].sort()).toEqual([...new Set(names)].sort());
});

const undo = (script) => apply(script, { kind: 'undo', entryId: historyOf(contextOf(script))[0]?.entryId ?? '' });
const sent = (script) => piMessages(script.entries);
const titles = (script) => historyOf(contextOf(script)).map(({ title }) => format(title));

test('each undo gives back the context before the latest change, whatever its kind', () => {
  const { script, reads } = shopSession();
  const range = (at) => commitOf(script, [[reads[at].call, reads[at].call, `Part ${at} was read.`]]);
  const deletion = (at) => commitOf(script, [], [{ kind: 'entry', entryId: reads[at].call }]);
  const earlier = [
    () => range(0),
    () => range(1),
    () => ({ kind: 'restore', blockId: 'c0002' }),
    () => range(1),
    () => ({ kind: 'merge', blockIds: ['c0001', 'c0002'], topic: '', summary: 'Both' }),
    () => ({ kind: 'reword', blockId: 'c0003', topic: '', summary: 'The two' }),
    () => deletion(3),
    () => deletion(4),
    () => ({ kind: 'undelete', entryIds: [reads[3].call] }),
  ].map((change) => {
    const before = [sent(script), contextOf(script).state?.blocks ?? []];
    apply(script, change());
    return before;
  });
  expect(titles(script).slice(2, 7)).toEqual([
    'the commit of trims or deletions',
    'the new wording of c0003',
    'the merge of c0001, c0002',
    'the commit “Topic”',
    'the restore of c0002',
  ]);
  for (const before of earlier.toReversed()) {
    undo(script);
    expect([sent(script), contextOf(script).state.blocks]).toEqual(before);
  }
  expect(() => undo(script)).toThrow('no commit or other change');
});

test('two deletions in one reply are undone one at a time', () => {
  const { script } = shopSession();
  const { results } = script.exchange(['a', 'b', 'c'].map((path) => ['read', { path }, `output ${path}`]));
  for (let recent = 0; recent < 5; recent++) script.user('Go on');
  apply(script, commitOf(script, [], [{ kind: 'entry', entryId: results[0] }]));
  const afterFirst = sent(script);
  apply(script, commitOf(script, [], [{ kind: 'entry', entryId: results[1] }]));
  undo(script);
  expect(sent(script)).toEqual(afterFirst);
});

test.each([
  ['masked', { content: [{ type: 'text', text: 'MASKED' }] }],
  ['omitted', null],
])('what another program %s inside a block stays so after a restore, an undo and a recall', (_, replacement) => {
  for (const change of [{ kind: 'restore', blockId: 'c0001' }, undefined]) {
    const { script, reads } = shopSession();
    apply(script, commitOf(script, [[reads[0].call, reads[1].call]]));
    script.add({ type: 'context_edit', targetId: reads[1].results[0], replacement });
    expect(recall(contextOf(script), { block: 'c0001' }, Infinity).match(/ORIGINAL-\d/g)).toEqual(['ORIGINAL-1']);
    if (change) apply(script, change);
    else undo(script);
    expect(JSON.stringify(sent(script))).toContain('ORIGINAL-1');
    expect(JSON.stringify(sent(script))).not.toContain('ORIGINAL-2');
  }
});

test.each(['mend', 'restore', 'undo'])('%s works on a block that Pi cut between a call and its result', (kind) => {
  const { script, reads } = shopSession();
  apply(script, commitOf(script, [[reads[0].call, reads[2].call, 'THE SUMMARY']]));
  script.compaction('earlier work', reads[0].results[0]);
  const { notes } =
    kind === 'undo'
      ? undo(script)
      : apply(script, kind === 'mend' ? { kind, blockIds: ['c0001'] } : { kind, blockId: 'c0001' });
  const expected = kind === 'mend' ? ['THE SUMMARY'] : ['ORIGINAL-2', 'ORIGINAL-3'];
  expect(JSON.stringify(sent(script)).match(/ORIGINAL-[123]|THE SUMMARY/g)).toEqual(expected);
  if (kind === 'undo') expect(notes.map((note) => format(note)).join()).toContain('do not come back: 2');
});

test('a block that Pi compacted away is passed over by undo, and can still be recalled', () => {
  const { script, reads, later } = shopSession();
  apply(script, commitOf(script, [[reads[0].call, reads[1].call]]));
  script.compaction('earlier work', later[0][0]);
  expect(titles(script)).toEqual([]);
  expect(() => undo(script)).toThrow('no commit');

  apply(script, commitOf(script, [[later[0][0], later[0][1]]]));
  expect(contextOf(script).state.blocks.map(({ id }) => id)).toEqual(['c0002']);
  undo(script);
  expect(blockInfos(contextOf(script))).toMatchObject([{ id: 'c0001', standing: 'compacted' }]);
  expect(recall(contextOf(script), { block: 'c0001' }, Infinity)).toContain('ORIGINAL-2');
});

test('a commit adds as much to the file after 400 that were compacted away as the first did', () => {
  const script = new Script();
  const added = Array.from({ length: 400 }, (_, round) => {
    const first = script.user(`Task ${round}`);
    script.tool('read', { path: 'a.ts' }, 'x'.repeat(400));
    const last = script.assistant('Done.');
    const bytes = JSON.stringify(apply(script, commitOf(script, [[first, last, 'It was done.']])).entries).length;
    script.compaction('earlier work', script.user('Next'));
    return bytes;
  });
  expect(added.at(-1)).toBeLessThan(added[0] * 1.1);
  expect(blockInfos(contextOf(script))).toHaveLength(400);
  expect(recall(contextOf(script), { block: 'c0007' }, Infinity)).toContain('Task 6');
});

test('a range over messages that an earlier commit shortened is restored to that shortened state', () => {
  const { script } = shopSession();
  const { call, results } = script.exchange(['a', 'b'].map((path) => ['read', { path }, `output ${path}`]));
  for (let recent = 0; recent < 5; recent++) script.user('Go on');
  apply(script, commitOf(script, [], [{ kind: 'entry', entryId: results[0] }]));
  const [shortened, size] = [sent(script), analysisOf(contextOf(script)).size];
  apply(script, commitOf(script, [[call, call]]));
  apply(script, { kind: 'restore', blockId: 'c0001' });
  expect([sent(script), analysisOf(contextOf(script)).size]).toEqual([shortened, size]);
});
