import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analysisOf } from '../src/core/context/analysis.ts';
import { format } from '../src/core/phrase.ts';
import { callsOf } from '../src/core/session/message.ts';
import { notesOn, Suggester } from '../src/core/suggest/suggester.ts';
import { textsOf } from '../src/core/trim/texts.ts';
import {
  ANYTHING,
  apply,
  brokenPairs,
  contextOf,
  IMAGE,
  messagesOf,
  plan,
  play,
  steps,
} from './support/random-session.js';
import { Script } from './support/script.js';
import {
  addWork,
  changeOf,
  codeOf,
  commitSuggestion,
  contextAfter,
  logOf,
  sessionAfter,
  suggest,
  textIn,
  textLeft,
  undo,
} from './support/work.js';

const sizeOf = (context) => analysisOf(context).size;
const SHARES = [0.9, 0.6, 0.35, 0.2, 0.1];

function oneTurn(calls, options) {
  const script = new Script();
  script.user('Fix the build.');
  return addWork(script, calls, options);
}

describe('a plan has the size that was asked for', () => {
  const thought = (signature) => (step) => [
    { type: 'thinking', thinking: codeOf(`idea${step}`, 12), thinkingSignature: signature },
  ];
  test.each([
    ['over several turns', sessionAfter((script) => addWork(script, 40))],
    ['inside one turn', oneTurn(80)],
    ['with signed thinking', oneTurn(80, { lead: thought('signed') })],
    [
      'with thinking that must stay beside its call',
      oneTurn(80, { lead: thought('reasoning_content'), fields: { api: 'openai-completions', model: 'deepseek-v4' } }),
    ],
  ])('%s', (_, script) => {
    const before = sizeOf(contextOf(script));
    for (const share of SHARES) {
      const suggestion = suggest(script, share);
      const after = sizeOf(contextAfter(script, suggestion));
      expect(Math.abs(after / before - share)).toBeLessThan(0.02);
      expect(Math.abs(after - suggestion.tokens) / before).toBeLessThan(0.01);
      expect(suggestion).toMatchObject({ shortensProse: false, obstacles: [] });
    }
  });

  test('on top of earlier commits, and each can be undone', () => {
    const script = oneTurn(60);
    const contexts = [];
    for (const share of [0.7, 0.6, 0.5]) {
      contexts.push(messagesOf(contextOf(script)));
      const { before, after } = commitSuggestion(script, share).contexts;
      expect(Math.abs(sizeOf(after) / sizeOf(before) - share)).toBeLessThan(0.03);
      const texts = after.items.flatMap(({ message }) => textsOf(message));
      expect(texts.filter(({ text }) => /lines? cut.*\]\n\[… \d+ lines? cut/.test(text))).toEqual([]);
    }
    for (const earlier of contexts.reverse()) {
      undo(script);
      expect(messagesOf(contextOf(script))).toEqual(earlier);
    }
  });

  test('or says what stops it', () => {
    const script = sessionAfter((early) => early.user(codeOf('pasted', 300)));
    const suggestion = suggest(script, 0.1);
    const notes = notesOn(suggestion, 2000, 30_000).map((note) => format(note));
    expect(notes[0]).toMatch(/short of the target of 2k. What stays: your messages \(1\dk\)/);
    const [near] = notesOn({ ...suggestion, tokens: 17_821 }, 17_790, 30_000);
    expect(format(near)).toContain('about 17821 tokens, short of the target of 17790');
  });
});

test('a smaller size only takes more, by trims, deletions and summaries', () => {
  const script = sessionAfter((early) => {
    early.tool('read', { path: 'alone.ts' }, codeOf('alone'));
    early.user('And the rest?');
    addWork(early, 60);
  });
  const original = [...new Set(textIn(contextOf(script)).split('\n'))].filter((line) => line.length > 30);
  const suggester = new Suggester(contextOf(script));
  const used = new Set();
  let gone = [];
  for (let share = 0.95; share > 0.01; share *= 0.8) {
    const suggestion = suggester.plan(suggester.sizeAt(share));
    const left = new Set(textIn(contextAfter(script, suggestion)).split('\n'));
    expect(gone.filter((line) => left.has(line))).toEqual([]);
    gone = original.filter((line) => !left.has(line));
    for (const way of ['trims', 'deletions', 'ranges']) if (suggestion[way].length > 0) used.add(way);
  }
  expect([...used].sort()).toEqual(['deletions', 'ranges', 'trims']);
});

test('whatever the session and the size, the plan commits and leaves turns that every provider takes', () => {
  const callsAfterText = (messages) =>
    messages.filter(
      (message, at) =>
        callsOf(message).length > 0 && messages[at - 1]?.role === 'assistant' && callsOf(messages[at - 1]).length === 0,
    ).length;
  const sent = (context) =>
    messagesOf(context).filter(({ stopReason }) => stopReason !== 'error' && stopReason !== 'aborted');
  const property = fc.property(
    fc.array(fc.tuple(steps(ANYTHING, 8), fc.nat(9), fc.nat(10), fc.boolean()), { minLength: 1, maxLength: 3 }),
    (rounds) => {
      const script = oneTurn(0);
      for (const [played, work, tenths, verbatim] of rounds) {
        addWork(play(addWork(script, work), played), work);
        const suggestion = suggest(script, tenths / 10, { verbatim });
        const [before, after] = [contextOf(script), contextAfter(script, suggestion)].map(sent);
        expect(brokenPairs(after).orphans.length).toBeLessThanOrEqual(brokenPairs(before).orphans.length);
        expect(after.filter(({ role }) => role === 'user')).toEqual(before.filter(({ role }) => role === 'user'));
        if (verbatim) expect([suggestion.trims, suggestion.ranges]).toEqual([[], []]);
        else expect(callsAfterText(after)).toBeLessThanOrEqual(callsAfterText(before));
        if (JSON.stringify(before) !== JSON.stringify(after)) apply(script, changeOf(script, suggestion));
      }
    },
  );
  fc.assert(property, { seed: 14, numRuns: 150 });
});

describe('no suggestion takes', () => {
  const long = (line) => `${logOf('before')}\n${line}\n${logOf('after')}`;
  const rules = codeOf('rule');
  const nested = (script, calls, output) => {
    script.tool('codemode', { code: 'run()' }, output);
    script.entries.at(-1).message.nestedCalls = { calls, complete: true };
  };

  test.each([
    ['an answer given through a tool', (s) => s.tool('ask_user', { question: 'Which store?' }, rules), rules],
    ['an answer from a tool of any name', (s) => s.tool('pick', {}, `User wrote: ${rules}`), rules],
    ['an answer that a script passed on', (s) => nested(s, [{ name: 'question', status: 'ok' }], rules), rules],
    ['a file of rules', (s) => s.tool('read', { path: '/work/AGENTS.md' }, rules), rules],
    ['rules read through the shell', (s) => s.tool('bash', { command: 'cd docs && cat CLAUDE.md' }, rules), rules],
    [
      'a skill, by its front matter',
      (s) => s.tool('read', { path: 'x.md' }, `---\nname: x\ndescription: y\n---\n${rules}`),
      rules,
    ],
    ['a subagent’s report', (s) => s.tool('consult', { agent: 'reviewer' }, rules), rules],
    [
      'the latest of an extension’s messages',
      (s) =>
        [logOf('tree'), `${logOf('tree')}\n${rules}`].map((content) =>
          s.add({ type: 'custom_message', customType: 'job', content }),
        ),
      `${logOf('tree')}\n${rules}`,
    ],
    ['short output of an unknown tool', (s) => s.tool('ticket', { id: 1 }, logOf('ticket', 20)), logOf('ticket', 20)],
    [
      'a failure behind a pipe',
      (s) => s.tool('bash', { command: 'npm test | tail -300' }, long('FAIL cart.test.ts')),
      'FAIL cart.test.ts',
    ],
    [
      'a failure that a later pipe only hides',
      (s) => {
        s.tool('bash', { command: 'npm test' }, long('FAIL cart.test.ts'), true);
        s.tool('bash', { command: 'npm test 2>&1 | grep cents' }, '(no output)');
      },
      'FAIL cart.test.ts',
    ],
    [
      'a failure in one folder, after the same command passed in another',
      (s) => {
        s.tool('bash', { command: 'cd api && npm test' }, long('FAIL cart.test.ts'), true);
        s.tool('bash', { command: 'cd web && npm test' }, '3 passed');
      },
      'FAIL cart.test.ts',
    ],
    [
      'a nested failure',
      (s) =>
        nested(
          s,
          [{ name: 'edit', arguments: { path: 'a' }, status: 'error', error: 'No match' }],
          long('a: No match'),
        ),
      'a: No match',
    ],
  ])('%s', (_, begin, kept) => {
    const script = sessionAfter(begin);
    for (const verbatim of [false, true]) expect(textLeft(script, 0, { verbatim })).toContain(kept);
  });

  test.each([
    ['tool', 'RE*', rules],
    ['path', 'docs/**/*.md', rules],
    ['path', 'docs', rules],
    ['text', 'rulepartu', 'export function rulePartu(amount) {'],
  ])('what a keep rule names by %s: %s', (by, pattern, kept) => {
    const script = sessionAfter((early) => early.tool('read', { path: '/shop/docs/plan.md' }, rules));
    expect(textLeft(script, 0, { keep: [{ by, pattern }] })).toContain(kept);
    expect(textLeft(script, 0, { keep: [{ by, pattern: `${pattern}x` }] })).not.toContain(kept);
  });

  test('but an earlier reading of the rules, a resolved failure and the rest of a long one may go', () => {
    const script = sessionAfter((early) => {
      early.tool('read', { path: 'AGENTS.md' }, codeOf('old'));
      early.tool('read', { path: 'AGENTS.md' }, rules);
      early.tool('bash', { command: 'npm test' }, long('FAIL cart.test.ts'), true);
      early.tool('bash', { command: 'npm test 2>&1 | tail -1' }, '12 passed');
      early.tool('bash', { command: 'tsc' }, long('a.ts: error TS2322: no'), true);
      early.tool('bash', { command: 'tsc 2>&1 | grep error | head' }, '(no output)');
      early.tool('bash', { command: './deploy.sh' }, long('fatal: no credentials'), true);
    });
    const text = textLeft(script, 0);
    expect(text).not.toMatch(/oldPart|FAIL|TS2322|unit 60 of/);
    expect(text).toContain('fatal: no credentials');
  });

  test('the run that shows a failure resolved, while that failure stays', () => {
    const script = sessionAfter((early) => {
      early.tool('bash', { command: 'npm test' }, 'FAIL cart.test.ts', true);
      early.tool('bash', { command: 'npm test' }, `${logOf('test')}\n12 passed`);
    });
    expect(textLeft(script, 0)).toMatch(/FAIL cart[^]*12 passed/);
  });

  test('the model’s prose, until a size needs the oldest of it, and then the plan says so', () => {
    const script = sessionAfter((early) => {
      early.assistant(codeOf('oldest'));
      early.user('And?');
      early.assistant(codeOf('newer'));
      early.user('So?');
    });
    const suggester = new Suggester(contextOf(script));
    const spared = suggester.plan(0, {}, { sparesProse: true });
    const said = textIn(contextOf(script)).match(/Next is .*/g);
    for (const words of [...said, codeOf('oldest')]) expect(textIn(contextAfter(script, spared))).toContain(words);

    const smaller = suggester.plan(spared.tokens - 300);
    const text = textIn(contextAfter(script, smaller));
    expect([text.includes(codeOf('oldest')), text.includes(codeOf('newer'))]).toEqual([false, true]);
    expect(notesOn(smaller, smaller.tokens, 1e5).map((note) => format(note))).toEqual([
      expect.stringContaining('own words'),
    ]);
  });
});

describe('the least useful goes first', () => {
  test('a reading that a later one repeats, before the only reading of an older file', () => {
    const script = sessionAfter((early) => {
      early.tool('read', { path: 'old.ts' }, codeOf('old'));
      for (const time of [1, 2]) early.tool('bash', { command: `cat twice.ts # ${time}` }, codeOf('twice', 90));
    }, 2);
    const text = textLeft(script, 0.72);
    expect(text).toContain(codeOf('old'));
    expect(text).toContain(codeOf('twice', 90));
  });

  test('what the next work will touch stays', () => {
    const script = sessionAfter((early) => early.tool('read', { path: 'src/money.ts' }, codeOf('refund', 10)));
    expect(textLeft(script, 0.3)).not.toContain(codeOf('refund', 10));
    expect(textLeft(script, 0.3, { next: 'add refunds' })).toContain(codeOf('refund', 10));
  });

  test('a command keeps its last line, and a cut names what it defined', () => {
    const script = sessionAfter((early) => early.tool('read', { path: 'src/money.ts' }, codeOf('money', 10)));
    const text = textLeft(script, 0.4);
    expect(text).toMatch(/\[… \d+ lines cut; had: [^\]]*moneyPart/);
    expect(text).toMatch(/lines cut[^\]]*\]\n.*\n.* unit 119 of 120/);
  });

  test('an old image goes, and a prompt’s only in critical_overflow mode', () => {
    const script = sessionAfter((early) => {
      early.user([{ type: 'text', text: 'Like this.' }, IMAGE]);
      early.tool('screenshot', {}, [IMAGE]);
    });
    const images = (mode) => {
      const change = { ...changeOf(script, suggest(script, 0.1, { mode })), mode };
      return JSON.stringify(messagesOf(plan(script, change).contexts.after)).split(IMAGE.data).length - 1;
    };
    expect([images('standard'), images('critical_overflow')]).toEqual([1, 0]);
  });
});

test('choices made by hand are fixed, and count towards the size', () => {
  let kept, partly, cut, deleted, range;
  const script = sessionAfter((early) => {
    [kept, partly, cut, deleted] = ['kept', 'partly', 'cut', 'deleted'].map(
      (name) => early.tool('read', { path: name }, codeOf(name)).results[0],
    );
    range = early.tool('read', { path: 'range' }, codeOf('range')).call;
  });
  const choices = {
    kept: [kept],
    keptLines: [{ entryId: partly, block: 0, cuts: [{ from: 52, to: 52 }] }],
    trims: [{ entryId: cut, block: 0, cuts: [{ from: 1, to: 20 }] }],
    deletions: [{ kind: 'entry', entryId: deleted }],
    ranges: [{ start: range, end: range, topic: 'Mine', summary: 'My own words.' }],
  };
  const suggestion = suggest(script, 0.15, { choices });
  const both = Object.fromEntries(
    ['trims', 'deletions', 'ranges'].map((way) => [way, [...choices[way], ...suggestion[way]]]),
  );
  const after = contextAfter(script, both);
  const lines = codeOf('partly').split('\n');
  for (const text of [codeOf('kept'), `]\n${lines[51]}\n[…`, 'My own words.']) expect(textIn(after)).toContain(text);
  expect(Math.abs(sizeOf(after) / sizeOf(contextOf(script)) - 0.15)).toBeLessThan(0.02);
});
