import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../src/core/phrase.ts';
import { revivedDeletions, revivedEntries } from '../src/core/deletion/revived.ts';
import { Suggester } from '../src/core/suggest/suggester.ts';
import { validateDeletions } from '../src/main/api.ts';
import {
  apply,
  brokenPairs,
  commitOf,
  contextOf,
  IMAGE,
  messagesOf,
  piMessages,
  scriptOf,
  steps,
  thinking,
  WORK,
} from './support/random-session.js';
import { Script } from './support/script.js';
import { codeOf } from './support/work.js';

const entry = (entryId) => ({ kind: 'entry', entryId });
const block = (entryId, blockIndex) => ({ kind: 'content_block', entryId, blockIndex });
const text = (words) => ({ type: 'text', text: words });

function session() {
  const script = new Script();
  const ids = {
    task: script.user([text('the task'), IMAGE]),
    single: script.tool('read', { path: 'a' }, 'output a'),
    double: script.exchange(
      [
        ['read', { path: 'b' }, [text('output b'), IMAGE]],
        ['read', { path: 'c' }, 'output c'],
      ],
      'Reading two.',
    ),
    failed: script.tool('bash', { command: 'make' }, 'it broke', true),
    error: script.assistant('half', { stopReason: 'error' }),
    shell: script.bash('ls', 'files'),
    badShell: script.bash('false', '', 1),
    custom: script.add({ type: 'custom_message', customType: 'note', content: 'a note' }),
    summary: script.add({ type: 'branch_summary', fromId: 'x', summary: 'a branch' }),
    second: script.user('think'),
    thought: script.exchange([['read', { path: 'd' }, 'output d']], [thinking('one')]),
    rethought: script.assistant([thinking('two'), text('done')]),
    third: script.user('last turn'),
    lastThought: script.exchange([['read', { path: 'e' }, 'output e']], [thinking('three')]),
    edge: script.tool('read', { path: 'f' }, 'output f'),
    recent: [1, 2, 3, 4].map((n) => script.assistant(`recent ${n}`)),
  };
  return { script, ids };
}

const { script, ids } = session();
const check = (targets, mode, agent) => validateDeletions(script.entries, targets, { mode, agent });

describe.each(['standard', 'critical_overflow'])('%s mode refuses', (mode) => {
  test.each([
    ['an empty request', [], /request is empty/],
    ['an unknown target', [entry('nowhere')], /entry nowhere: it is unknown/],
    ['a repeated entry', [entry(ids.single.call), entry(ids.single.call)], /target is repeated/],
    ['a repeated block', [block(ids.double.call, 0), block(ids.double.call, 0)], /block 0 of .* repeated/],
    ['one of the last five', [entry(ids.recent[0])], /last five entries/],
    ['a reply that failed', [entry(ids.error)], /ended in an error/],
    ['a tool error', [entry(ids.failed.results[0])], /it is a tool error/],
    ['a shell command that failed', [entry(ids.badShell)], /shell command that failed/],
    ['a call whose result is an error', [entry(ids.failed.call)], /its partner .* protected, as it is a tool error/],
    ['a call whose result is recent', [entry(ids.edge.call)], /its partner .* last five/],
    ['a missing block', [block(ids.double.call, 3)], /block is missing/],
    ['a message’s only block', [block(ids.single.results[0], 0)], /last block of its message/],
    ['all of a message’s blocks', [0, 1].map((at) => block(ids.double.results[0], at)), /last block of its message/],
    ['a block of a deleted entry', [block(ids.double.call, 0), entry(ids.double.call)], /whole entry is deleted too/],
    ['a shell command on Pi', [entry(ids.shell)], /Pi has no edit/],
  ])('%s', (_name, targets, message) => expect(() => check(targets, mode)).toThrow(message));
});

test.each([
  ['a block of a reply with thinking', [block(ids.rethought, 0)], /whole or not at all/],
  ['some of a turn’s thinking', [entry(ids.rethought)], /all its replies with thinking or none/],
  ['thinking of the last turn', [entry(ids.lastThought.results[0])], /last turn keeps all its thinking/],
])('only Atomic refuses %s', (_name, targets, message) => {
  expect(() => check(targets, 'standard', 'atomic')).toThrow(message);
  expect(check(targets, 'standard', 'pi').deletedTargets).toEqual(expect.arrayContaining(targets));
});

test.each(['task', 'custom', 'summary'])('only critical_overflow deletes the %s message', (name) => {
  expect(() => check([entry(ids[name])], 'standard', 'atomic')).toThrow(/it states the task/);
  expect(check([entry(ids[name])], 'critical_overflow', 'atomic').deletedTargets).toEqual([entry(ids[name])]);
});

test('every user message may go if another message bears the task, but not the last of those', () => {
  const users = [ids.task, ids.second, ids.third].map(entry);
  expect(check([...users, entry(ids.custom)], 'critical_overflow', 'atomic').deletedTargets).toHaveLength(4);
  expect(() => check([...users, entry(ids.custom), entry(ids.summary)], 'critical_overflow', 'atomic')).toThrow(
    /left to state the task/,
  );
});

test.each([
  ['a call takes its result', [entry(ids.single.call)], [entry(ids.single.call), entry(ids.single.results[0])]],
  [
    'a result takes a reply that is only its call',
    [entry(ids.single.results[0])],
    [entry(ids.single.call), entry(ids.single.results[0])],
  ],
  [
    'a result takes its own call alone',
    [entry(ids.double.results[1])],
    [block(ids.double.call, 2), entry(ids.double.results[1])],
  ],
  [
    'one call takes its own result alone',
    [block(ids.double.call, 1)],
    [block(ids.double.call, 1), entry(ids.double.results[0])],
  ],
  ['an image goes alone', [block(ids.double.results[0], 1)], [block(ids.double.results[0], 1)]],
  [
    'a turn’s thinking goes together',
    [entry(ids.thought.results[0]), entry(ids.rethought)],
    [ids.thought.call, ...ids.thought.results, ids.rethought].map(entry),
  ],
])('%s', (_name, targets, deleted) => expect(check(targets).deletedTargets).toEqual(deleted));

test('stats count entries and blocks, characters ÷ 4, and 1,200 for an image', () => {
  const small = new Script();
  small.user('1234');
  const { results } = small.tool('x', {}, [text('12345'), IMAGE]);
  for (let count = 0; count < 5; count++) small.assistant('1234');
  expect(validateDeletions(small.entries, [block(results[0], 1)]).stats).toEqual({
    objectsBefore: 17,
    objectsAfter: 16,
    objectsDeleted: 1,
    tokensBefore: 1209,
    tokensAfter: 9,
    percentReduction: 99.3,
  });
});

test('what the caller claims about its entries protects nothing less, and they are left as they were', () => {
  const claimed = script.entries.map((stored) => ({ ...stored, protected: false }));
  const before = JSON.stringify(claimed);
  expect(() => validateDeletions(claimed, [{ ...entry(ids.task), protected: false }])).toThrow(/protected/);
  validateDeletions(claimed, [entry(ids.double.results[1])]).protectedEntryIds.length = 0;
  expect(JSON.stringify(claimed)).toBe(before);
  expect(() => validateDeletions(claimed, [entry(ids.task)])).toThrow(/protected/);
});

test('a role that Coppice does not know is kept', () => {
  const odd = new Script();
  const alien = odd.message({ role: 'alien', content: 'x' });
  for (let count = 0; count < 5; count++) odd.user('more');
  expect(() => validateDeletions(odd.entries, [entry(alien)], { mode: 'critical_overflow' })).toThrow(/does not know/);
});

test.each(['pi', 'atomic'])('for %s, a later deletion counts blocks in the stored content', (agent) => {
  const { script, ids } = session();
  apply(script, commitOf(script, [], [block(ids.double.call, 0)]), agent);
  expect(() => apply(script, commitOf(script, [], [block(ids.double.call, 0)]), agent)).toThrow(/missing/);
  apply(script, commitOf(script, [], [block(ids.double.call, 2)]), agent);
  const { message } = contextOf(script, agent).items.find(({ id }) => id === ids.double.call);
  expect(message.content.map((call) => call.arguments.path)).toEqual(['b']);
});

test('one plan holds ranges and deletions, but not of the same message', () => {
  const { script, ids } = session();
  const range = [ids.single.call, ids.single.call];
  expect(() => apply(script, commitOf(script, [range], [entry(ids.single.results[0])]))).toThrow(/already holds it/);
  apply(script, commitOf(script, [range], [entry(ids.double.call)]));
  expect(JSON.stringify(piMessages(script.entries))).not.toMatch(/output [abc]/);
});

test('no accepted plan breaks a tool pair, alters a kept block or leaves no task', () => {
  const picks = fc.array(fc.tuple(fc.nat(99), fc.option(fc.nat(2), { freq: 2 })), { minLength: 1, maxLength: 3 });
  const setting = fc.tuple(fc.constantFrom('standard', 'critical_overflow'), fc.constantFrom('pi', 'atomic'));
  let accepted = 0;
  const property = fc.property(
    steps(WORK, 50),
    fc.array(picks, { minLength: 8, maxLength: 12 }),
    setting,
    (played, plans, [mode, agent]) => {
      const script = scriptOf(played);
      const sent = () => (agent === 'pi' ? piMessages(script.entries) : messagesOf(contextOf(script, agent)));
      const suggested = new Suggester(contextOf(script, agent), { mode, verbatim: true }).plan(0).deletions;
      for (const plan of [suggested, ...plans]) {
        const { items } = contextOf(script, agent);
        const targets =
          plan === suggested
            ? plan
            : plan.map(([at, index]) =>
                ((id) => (index === null ? entry(id) : block(id, index)))(items[at % items.length].id),
              );
        const before = sent();
        try {
          apply(script, commitOf(script, [], targets, mode), agent);
        } catch (error) {
          if (error instanceof Refusal && (plan !== suggested || plan.length === 0)) continue;
          throw error;
        }
        accepted++;
        const after = sent();
        expect(after).not.toEqual(before);
        expect(brokenPairs(after).orphans).toEqual([]);
        expect(brokenPairs(before).dangling).toEqual(expect.arrayContaining(brokenPairs(after).dangling));
        expect(after.some(({ role }) => ['user', 'custom', 'branchSummary'].includes(role))).toBe(true);
        for (const { content, ...rest } of after) {
          const { content: original, ...same } = before.find(
            ({ timestamp, role }) => timestamp === rest.timestamp && role === rest.role,
          );
          expect(rest).toEqual(same);
          if (!Array.isArray(content) || (agent === 'atomic' && original.some(({ type }) => type === 'thinking')))
            expect(content).toEqual(original);
          else
            expect(
              original.filter((kept) => content.some((other) => JSON.stringify(other) === JSON.stringify(kept))),
            ).toEqual(content);
        }
      }
    },
  );
  fc.assert(property, { seed: 6, numRuns: 200 });
  expect(accepted).toBeGreaterThan(200);
});

test('a plan of deletions alone takes replaced reads and repeats first, and stops at its target', () => {
  const script = new Script();
  script.user('task');
  const [only, reread, repeated] = [
    script.tool('read', { path: 'b.ts' }, codeOf('only')),
    script.tool('read', { path: 'a.ts' }, codeOf('old')),
    script.tool('bash', { command: 'git diff' }, codeOf('same')),
  ].map(({ results }) => results[0]);
  script.user('next');
  script.tool('read', { path: 'a.ts' }, codeOf('new'));
  script.tool('bash', { command: 'git show' }, codeOf('same'));
  script.assistant('Done.');
  const suggester = new Suggester(contextOf(script), { verbatim: true });
  const plan = (share) =>
    suggester.plan(suggester.sizeAt(share)).deletions.map(({ entryId, reason }) => [entryId, reason.text]);

  expect(plan(0.65)).toEqual([
    [reread, expect.stringMatching(/replaced/)],
    [repeated, expect.stringMatching(/elsewhere/)],
  ]);
  expect(plan(0).map(([id]) => id)).toEqual([only, reread, repeated]);
});

describe('Atomic', () => {
  test('sends the history behind a plain compaction again, and a deletion plan undoes that', () => {
    const script = new Script();
    script.user('task');
    script.tool('read', { path: 'old' }, 'OLD OUTPUT');
    script.assistant('OLD REPLY');
    script.compaction('THE SUMMARY', script.user('kept'));
    for (let count = 0; count < 5; count++) script.assistant('recent');
    const sent = () => JSON.stringify(messagesOf(contextOf(script, 'atomic')));

    expect(sent()).toContain('OLD OUTPUT');
    expect(sent()).not.toContain('THE SUMMARY');
    expect(revivedEntries(contextOf(script, 'atomic')).size).toBe(4);
    apply(
      script,
      commitOf(
        script,
        [],
        revivedDeletions(contextOf(script, 'atomic'), 'standard').map(({ target }) => target),
      ),
      'atomic',
    );
    expect(sent()).not.toContain('OLD');
    expect(sent()).toContain('task');
  });

  test('starts at a line boundary, and from then on ignores deletions', () => {
    const script = new Script();
    script.user('first');
    script.compaction('[User] first\n(filtered 12 lines)', null, { details: { strategy: 'verbatim-lines' } });
    const later = script.user('later');
    script.add({ type: 'context_compaction', promptVersion: 1, deletedTargets: [entry(later)] });
    expect(messagesOf(contextOf(script, 'atomic')).map(({ summary, content }) => summary ?? content[0].text)).toEqual([
      '[User] first\n(filtered 12 lines)',
      'later',
    ]);
  });
});
