import { expect, test } from 'vitest';
import { sizesOfPlan } from '../src/core/change/plan.ts';
import { blankDraft } from '../src/core/draft/sync.ts';
import { compactCount } from '../src/core/figures.ts';
import { format } from '../src/core/phrase.ts';
import { DraftedContext } from '../src/core/planner/drafted-context.ts';
import { opening } from '../src/core/planner/outline.ts';
import { pagesOf } from '../src/core/planner/pages.ts';
import { providerFailure } from '../src/core/planner/provider-failure.ts';
import { runTool } from '../src/core/planner/run-tool.ts';
import { commitOf, contextOf, plan } from './support/random-session.js';
import { Script } from './support/script.js';
import { addWork, codeOf, logOf, sessionAfter, textIn } from './support/work.js';

const ANSWER = 'Use Postgres, and leave the billing tables alone.';

/** The planner's tools on a session, with a draft that follows them. */
function talkOn(script, { pageTokens = 40_000, keep = [], ...fields } = {}) {
  const context = contextOf(script);
  const options = { pageTokens, keep, newKey: () => crypto.randomUUID() };
  const talk = { context, draft: { ...blankDraft('', script.leaf), ...fields } };
  const step = (work) => {
    const outcome = work(new DraftedContext(context, talk.draft, options));
    talk.draft = outcome.draft ?? talk.draft;
    return outcome.text;
  };
  talk.open = () => step((drafted) => opening(drafted, true));
  talk.call = (name, input) => step((drafted) => runTool(drafted, name, input));
  talk.change = () => {
    const { ranges, deletions, trims } = talk.draft;
    return { ...commitOf(script), ranges, deletions, trims };
  };
  talk.committed = () => textIn(plan(script, talk.change()).contexts.after);
  return talk;
}

/** a0002 is the answer, a0003 a log, and a0004 a file that is written. */
const withAnswer = () =>
  sessionAfter((script) => {
    script.tool('pick_one', { question: 'Which database?' }, `The user answered:\n${ANSWER}`);
    script.tool('bash', { command: 'make cart' }, logOf('cart'));
    script.tool('write', { path: 'src/schema.ts', content: codeOf('schema') }, 'Written');
  });

test('an empty draft starts as the suggestion, and the outline has its turns under the total of its commit', () => {
  const talk = talkOn(withAnswer());
  const outline = talk.open();
  const { before, after } = sizesOfPlan(talk.context.session, talk.change());
  expect(after / before).toBeCloseTo(0.35, 1);
  expect(outline.match(/The draft leaves .* tokens/g)).toEqual([
    `The draft leaves ${compactCount(after)} of ${compactCount(before)} tokens`,
  ]);
  expect(outline.match(/^a\d+–a\d+/gm)).toEqual(['a0001–a0005', 'a0006–a0031']);
  expect(outline).toMatch(/user: "Fix the checkout total."; user in a0002: ".*Use Postgres/);
});

test('a draft that the user has begun is left as it is', () => {
  const script = withAnswer();
  const talk = talkOn(script, { deletions: [{ kind: 'entry', entryId: script.entries[3].id }] });
  const begun = talk.draft;
  talk.open();
  expect(talk.draft).toBe(begun);
  talk.call('suggest', { percent: 40 });
  talk.call('suggest', { percent: 100 });
  expect(talk.draft).toEqual({ ...begun, size: expect.any(Number) });
});

test('what the user keeps is in no suggestion, range, trim or deletion', () => {
  const script = withAnswer();
  const talk = talkOn(script, { kept: [script.entries[4].id] });
  expect(talk.open()).toContain('protected: a0003');
  for (const [name, input] of [
    ['plan', { op: 'add', start: 'a0003', end: 'a0004', summary: 'Built it.' }],
    ['trim', { refs: ['a0003'], reason: 'A log' }],
    ['deletion', { op: 'add', refs: ['a0003'], reason: 'A log' }],
  ]) {
    expect(() => talk.call(name, input)).toThrow('The user keeps a0003');
  }
  expect(talk.committed()).toContain(logOf('cart'));
});

test('its own trim outlasts the next suggestion', () => {
  const talk = talkOn(withAnswer());
  talk.open();
  talk.call('suggest', { percent: 90 });
  talk.call('trim', { refs: ['a0003'], reason: 'A log' });
  talk.call('suggest', { percent: 100 });
  expect(talk.draft.trims.map(({ reason }) => reason)).toEqual(['A log']);
});

test('one long turn takes several rows', () => {
  const script = new Script();
  script.user('Do it all');
  expect(
    talkOn(addWork(script, 100))
      .open()
      .match(/^a\d+–a\d+/gm),
  ).toHaveLength(3);
});

test('read is trimmed unless asked for all, and shows an answer as the user’s', () => {
  const talk = talkOn(withAnswer());
  const [trimmed, full] = [undefined, true].map((all) =>
    talk.call('read', { start: 'a0001', end: 'a0031', full: all }),
  );
  expect(full).toContain(logOf('cart'));
  expect(trimmed.length).toBeLessThan(full.length * 0.45);
  for (const text of [trimmed, full]) expect(text).toContain(`[user, answering that] The user answered:\n${ANSWER}`);
  expect(trimmed.match(/Next is \w+/g)).toEqual(full.match(/Next is \w+/g));
});

test('pages break between atoms, and stay put while the draft changes', () => {
  const talk = talkOn(withAnswer(), { pageTokens: 2000 });
  const read = (page) => talk.call('read', { start: 'a0001', end: 'a0031', page });
  const count = Number(/of (\d+)\]$/.exec(read(1))[1]);
  expect(talk.open()).toContain(`has ${count} pages`);
  const pages = Array.from({ length: count }, (_, at) => read(at + 1));
  expect(count).toBeGreaterThan(2);
  for (const page of pages) expect(page).toMatch(/^a\d+ \[/);
  expect(pages.join('\n').match(/^a\d+ /gm)).toHaveLength(31);
  talk.call('plan', { op: 'add', start: 'a0003', end: 'a0020', summary: 'Done.' });
  expect(read(2)).toBe(pages[1]);
});

test('a part that is larger than a page loses nothing, in any script', () => {
  const text = `${'短い行\n'.repeat(30)}${'a😀'.repeat(100)}`;
  const pages = pagesOf([text], 20);
  expect(pages.join('').replaceAll('\n', '')).toBe(text.replaceAll('\n', ''));
  for (const page of pages) expect(page.isWellFormed() && Buffer.byteLength(page) <= 80).toBe(true);
});

test('plan names an answer that a summary drops, until it is appended', () => {
  const talk = talkOn(withAnswer());
  talk.open();
  const added = talk.call('plan', {
    op: 'add',
    start: 'a0002',
    end: 'a0005',
    summary: 'Wrote schema.ts for Postgres.',
  });
  expect(added).toMatch(/drops the user's answer in a0002.*Which database.*leave the billing tables alone/);
  expect(talk.call('plan', { op: 'update', range: 'a0003', append: `The user said: "${ANSWER}"` })).not.toContain(
    'drops',
  );
  expect(talk.committed()).toContain(`Wrote schema.ts for Postgres.\nThe user said: "${ANSWER}"`);
});

test('a hint has only the names that survive nowhere', () => {
  const script = sessionAfter((script) => {
    for (const name of ['lost', 'prompted', 'summarised', 'stated']) {
      script.tool('write', { path: `src/${name}.ts`, content: 'x' }, 'Written');
    }
    script.tool('bash', { command: 'cat summarised.ts' }, 'x');
    script.user('Now look at prompted.ts');
  });
  const talk = talkOn(script);
  talk.call('plan', { op: 'add', start: 'a0006', end: 'a0006', summary: 'Looked at summarised.ts' });
  expect(talk.call('plan', { op: 'add', start: 'a0002', end: 'a0005', summary: 'Wrote stated.ts' })).toMatch(
    /named nowhere: lost\.ts$/,
  );
});

test('it trims to the lines that it names, but no answer, open failure or keep rule', () => {
  const script = sessionAfter((script) => {
    script.tool('ask_user', { question: 'Which?' }, `${ANSWER}\n${logOf('answer')}`);
    script.tool('bash', { command: 'make cart' }, logOf('cart'));
    script.tool('bash', { command: 'npm test' }, `${logOf('test')}\nError: the total is 41`, true);
  });
  const talk = talkOn(script, { keep: [{ by: 'text', pattern: 'unit 99 of' }] });
  const trim = (keep) => talk.call('trim', { refs: ['a0002-a0004'], keep, reason: 'Logs' });
  expect(() => trim(['unit 700'])).toThrow('No line there holds');
  trim([]);
  trim(['[cart] compiled UNIT 7 of']);
  const text = talk.committed();
  expect(text.match(/(?<=\[cart\] compiled unit )\d+/g)).toEqual(['7', '99']);
  expect(text).toContain(logOf('answer'));
  expect(text).toContain('Error: the total is 41');
  expect(() => talk.call('deletion', { op: 'add', refs: ['a0002'], reason: 'Old' })).toThrow('answer');
});

test('suggest reaches another size, around its ranges and what must stay whole', () => {
  const talk = talkOn(withAnswer());
  talk.open();
  talk.call('plan', { op: 'add', start: 'a0004', end: 'a0004', summary: 'THE-SUMMARY' });
  expect(talk.call('suggest', { percent: 70, whole: ['a0003'] })).toMatch(/\((6[5-9]|70)%\)/);
  expect(talk.committed()).toContain(logOf('cart'));
  expect(talk.committed()).toContain('THE-SUMMARY');
});

test('any range can be laid over any suggestion, and the draft still commits', () => {
  const script = withAnswer();
  for (const percent of [15, 35, 60]) {
    for (let first = 7; first < 26; first += 3) {
      const talk = talkOn(script);
      talk.call('suggest', { percent });
      talk.call('plan', { op: 'add', start: `a${first}`, end: `a${first + 2}`, summary: 'THE-SUMMARY' });
      expect(talk.committed()).toContain('THE-SUMMARY');
    }
  }
});

test('a range may hold every trim of the draft', () => {
  const talk = talkOn(withAnswer());
  talk.call('trim', { refs: ['a0003'], reason: 'A log' });
  talk.call('plan', { op: 'add', start: 'a0003', end: 'a0004', summary: 'THE-SUMMARY' });
  expect(talk.committed()).toContain('THE-SUMMARY');
});

test.each(['add', 'update'])('%s fills a person’s empty summary', (op) => {
  const script = withAnswer();
  const own = { start: script.entries[3].id, end: script.entries[5].id, topic: '', key: 'k', author: 'person' };
  const talk = talkOn(script, { ranges: [{ ...own, summary: '' }] });
  expect(talk.open()).toContain("the user's range a0003–a0004, with no summary yet");
  talk.call('plan', { op, start: 'a0003', end: 'a0004', summary: 'Built it.' });
  expect(talk.draft.ranges).toEqual([{ ...own, summary: 'Built it.' }]);
});

test.each([
  [
    '400: {"message":"Provider error","metadata":{"raw":"{\\"error\\":{\\"message\\":\\"No \\\\\\"x\\\\\\"\\"}}"}}',
    /failed: No "x"$/,
  ],
  ['503 <html><style>p { top: 0 }</style><body><p>Back soon</p><div cla', /status 503.*said: 503 Back soon$/],
  ['No API key found for anthropic.', /Run \/login/],
  ['You have hit your usage limit.', /limiting requests/],
  ['Connection error: 403 bytes were read', /^The model failed: Connection error: 403 bytes/],
])('the complaint %s', (complaint, told) => {
  expect(format(providerFailure(complaint))).toMatch(told);
});
