// A commit while pi-midcompact has a transaction open.
import { expect, test } from 'vitest';
import { failedChangesOf } from '../src/core/change/failed-changes.ts';
import { historyOf } from '../src/core/change/history.ts';
import { analysisOf } from '../src/core/context/analysis.ts';
import { terminalDraftAt } from '../src/core/draft/terminal.ts';
import { Counter } from '../src/core/library/tally.ts';
import { format } from '../src/core/phrase.ts';
import { sessionOf } from '../src/core/session/session.ts';
import { oracle } from './support/pi.js';
import { apply, commitOf, contextOf, piMessages, plan } from './support/random-session.js';
import { Script } from './support/script.js';
import { shopSession } from './support/shop.js';
import { usageOf } from './support/usage.js';
import { addWork, contextAfter, suggest } from './support/work.js';

/** A draft in the terminal, and two turns of planning. */
function planning(fields) {
  const { script, reads } = shopSession();
  const change = commitOf(script, [[reads[0].call, reads[1].call, 'THE SUMMARY']]);
  const [, draft] = apply(script, { kind: 'send', anchor: change.anchor, ranges: change.ranges }).entries;
  Object.assign(script.entries.find(({ id }) => id === draft.id).data.ranges[0], fields);
  script.user('A mid-compaction transaction is active on a frozen anchor snapshot. PLANNING');
  script.tool('read', { path: '/home/dev/.pi/pi-midcompact/skills/midcompact/SKILL.md' }, 'PLANNING');
  script.assistant('PLANNING');
  script.user('Go deeper, PLANNING');
  script.add({ type: 'custom_message', customType: 'midcompact-handoff', content: 'PLANNING' });
  script.tool('midcompact', { request: { action: 'plan_add' } }, 'PLANNING');
  return { script, change, reads };
}

const sentText = (script) => JSON.stringify(piMessages(script.entries));
const undo = (script) => apply(script, { kind: 'undo', entryId: historyOf(contextOf(script))[0].entryId });
/** As pi-midcompact sees it: open for as long as it is on the path. */
const isOpen = (script) =>
  oracle.buildContextEntries(script.entries).some(({ customType }) => customType === 'midcompact-transaction');

const WORK = {
  'a shell call': (script) => script.tool('bash', { command: 'make' }, 'WORK'),
  'a nested call': (script) => {
    script.tool('codemode', { code: 'WORK' }, 'ok');
    script.entries.at(-1).message.nestedCalls = { calls: [{ name: 'write', arguments: { path: 'a' }, status: 'ok' }] };
  },
  'a plain answer': (script) => script.assistant('WORK'),
  'a recall': (script) => script.tool('midcompact', { action: 'recall', ref: 'c0001' }, 'WORK'),
  'planning and an edit': (script) =>
    script.exchange([
      ['midcompact', { action: 'plan' }, 'ok'],
      ['edit', { path: 'a' }, 'WORK'],
    ]),
  'a command of the user’s': (script) => script.bash('make', 'WORK'),
};

test('planning alone is left behind, and the review lists it', () => {
  const { script, change } = planning();
  const { entries, notes } = apply(script, change);
  expect(entries[0].parentId).toBe(change.anchor);
  expect(sentText(script)).not.toContain('PLANNING');
  expect(format(notes[0])).toMatch(/Messages: 8, after “A mid-compaction.*”, “Go deeper, PLANNING”/);
  expect(isOpen(script)).toBe(false);
});

test('a suggestion counts the planning talk as gone', () => {
  const { script } = planning();
  script.user(`Go deeper. ${'PLANNING '.repeat(4000)}`);
  script.tool('midcompact', { action: 'plan' }, 'PLANNING');
  script.user('A REAL PROMPT');
  addWork(script, 20);
  const before = analysisOf(contextOf(script)).size;
  const suggestion = suggest(script, 0.25);
  const after = analysisOf(contextAfter(script, suggestion)).size;
  expect(suggestion.obstacles).toEqual([]);
  expect(Math.abs(suggestion.tokens - after)).toBeLessThan(before * 0.02);
  expect(after / before).toBeCloseTo(0.25, 1);
});

test.each(Object.keys(WORK))('a prompt that is answered with %s stays, and the transaction closes', (name) => {
  const { script, change } = planning();
  script.user('A REAL PROMPT');
  WORK[name](script);
  const before = piMessages(script.entries);
  expect(terminalDraftAt(contextOf(script).session, script.entries.length - 1).ranges).toHaveLength(1);

  const { notes } = apply(script, change);
  expect(sentText(script).match(/THE SUMMARY|PLANNING|A REAL PROMPT|WORK/g)).toEqual([
    'THE SUMMARY',
    'A REAL PROMPT',
    'WORK',
  ]);
  expect(notes.map((note) => format(note)).join()).toContain('Messages: 8');
  expect(isOpen(script)).toBe(false);
  expect(terminalDraftAt(contextOf(script).session, script.entries.length - 1)).toBeUndefined();
  undo(script);
  expect(piMessages(script.entries)).toEqual(before);
});

test('the work keeps its model, its cost counts once, and a range may lie in it', () => {
  const { script, change } = planning();
  script.add({ type: 'model_change', provider: 'openai', modelId: 'gpt-5' });
  const prompt = script.user('A REAL PROMPT');
  const reply = script.assistant('WORK', { ...usageOf(1e6, 5), provider: 'openai', model: 'gpt-5' });
  const ranges = [{ start: prompt, end: reply, topic: '', summary: 'OF THE WORK' }];
  apply(script, { ...change, anchor: reply, ranges });
  const { undonePlan } = undo(script);
  expect(oracle.buildSessionContext(script.entries).model).toEqual({ provider: 'openai', modelId: 'gpt-5' });
  apply(script, { ...undonePlan, anchor: script.leaf });
  expect(sentText(script).match(/A REAL PROMPT|OF THE WORK/g)).toEqual(['OF THE WORK']);

  const counter = new Counter();
  for (const entry of script.entries) counter.add(entry, { length: 0 });
  expect([
    counter.tally.counts.cost,
    sessionOf(script.entries).skeleton.cost.reduce((sum, cost) => sum + cost),
  ]).toEqual([1, 1]);
});

test('changes made under the transaction keep their place in the history, and a masking stands', () => {
  const { script, change, reads } = planning();
  script.user('A REAL PROMPT');
  const { results } = script.tool('bash', { command: 'env' }, 'SECRET');
  script.add({ type: 'context_edit', targetId: results[0], replacement: { content: 'MASKED' } });
  const original = piMessages(script.entries);
  apply(script, commitOf(script, [], [{ kind: 'entry', entryId: reads[4].call }]), 'pi', { inPi: true });
  const compacted = piMessages(script.entries);
  apply(script, change);
  for (const expected of [compacted, original]) {
    undo(script);
    expect(piMessages(script.entries)).toEqual(expected);
  }
});

test('aborting closes the transaction and keeps the work', () => {
  const { script } = planning();
  script.user('A REAL PROMPT');
  apply(script, { kind: 'abort' });
  expect([isOpen(script), sentText(script).match(/PLANNING|A REAL PROMPT/g)]).toEqual([false, ['A REAL PROMPT']]);
});

test.each(['redo', 'revert'])('a commit cut short in the copy of the work loses none of it to a %s', (kind) => {
  const { script, change } = planning();
  script.user('A REAL PROMPT');
  script.assistant('WORK');
  const { entries } = plan(script, change);
  for (let lines = 1; lines < entries.length - 1; lines++) {
    const cut = Object.assign(new Script(), { entries: [...script.entries, ...entries.slice(0, lines)] });
    cut.leaf = cut.entries.at(-1).id;
    cut.user('TYPED SINCE');
    const [{ batch }] = failedChangesOf(sessionOf(cut.entries).skeleton);
    apply(cut, { kind, batch: batch.id });
    const expected = [kind === 'redo' ? 'THE SUMMARY' : 'ORIGINAL-1', 'A REAL PROMPT', 'WORK', 'TYPED SINCE'];
    expect(sentText(cut).match(/THE SUMMARY|ORIGINAL-1|A REAL PROMPT|WORK|TYPED SINCE/g)).toEqual(expected);
    expect(failedChangesOf(sessionOf(cut.entries).skeleton)).toEqual([]);
  }
});

test('the files that pi-midcompact lists stay with a block through a commit, a new wording and a merge', () => {
  const fileActivity = { readPaths: ['src/THEIRS.ts'], writePaths: ['src/WRITTEN.ts'] };
  const { script, change, reads } = planning({ fileActivity });
  const second = { start: reads[2].call, end: reads[2].call, topic: '', summary: 'A third' };
  const files = () =>
    sentText(script)
      .split('Add a test')[0]
      .match(/THEIRS|WRITTEN|part3(?=\.ts\\)/g);
  apply(script, { ...change, ranges: [...change.ranges, second] });
  expect(contextOf(script).state.blocks[0].fileActivity).toEqual(fileActivity);
  expect(files()).toEqual(['THEIRS', 'WRITTEN', 'part3']);
  apply(script, { kind: 'reword', blockId: 'c0001', topic: '', summary: 'Other words' });
  expect(files()).toEqual(['THEIRS', 'WRITTEN', 'part3']);
  apply(script, { kind: 'merge', blockIds: ['c0001', 'c0002'], topic: '', summary: 'Both' });
  expect(files()).toEqual(['THEIRS', 'part3', 'WRITTEN']);
});

test('a draft sent after a commit counts the size reply as pi-midcompact does', () => {
  const { script, reads } = shopSession();
  script.assistant('Done', usageOf(9000, 5));
  apply(script, commitOf(script, [[reads[0].call, reads[0].call]]));
  const [prompt, reply] = [script.user('More'), script.assistant('Done')];
  const { anchor, ranges } = commitOf(script, [[prompt, reply]]);
  const [range] = apply(script, { kind: 'send', anchor, ranges }).entries[1].data.ranges;
  const atoms = oracle.buildSessionContext(script.entries).messages.filter(({ role }) => role !== 'toolResult');
  expect([range.startIndex, range.endIndex]).toEqual([atoms.length - 2, atoms.length - 1]);
});
