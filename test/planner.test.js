import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { blankDraft } from '../src/core/draft/sync.ts';
import { format } from '../src/core/phrase.ts';
import { pageOf } from '../src/core/planner/reading.ts';
import { createService } from '../src/main/service/service.ts';
import { Home } from './support/home.js';
import { APIS, LEGACY_PI, PI, scriptedProvider } from './support/pi.js';
import { costsOf, resultsIn, suggestWithAgent, textOf } from './support/planner.js';
import { Script } from './support/script.js';
import { shopSession } from './support/shop.js';
import { addWork } from './support/work.js';

vi.setConfig({ testTimeout: 90_000 });

const choice = { model: 'scripted/scripted-1', extensions: false };
const calls = (name, input, text) => ({ text, calls: [[name, input]] });
const add = (start, end, summary = 'Read it.') => calls('plan', { op: 'add', start, end, summary });
const confirm = (question, lead) => calls('ask', { kind: 'confirm', question }, lead);

let home, shop, file, provider, replies, app, talk, state, draft, session;

async function call(name, input) {
  const reply = await app.dispatch(name, input);
  if (!reply.ok) throw new Error(reply.reason.text);
  return reply.value;
}

async function open({ piPath = PI, readChars, ...pose } = {}) {
  shop = shopSession(home.path, { readChars });
  shop.script.tool('bash', { command: 'npm test' }, undefined);
  file = home.save(shop.script);
  provider = await scriptedProvider(home, () => replies.shift() ?? { text: 'Done.' }, pose);
  app.workspace.store.set('settings', { piPath });
  draft = blankDraft(talk, shop.script.leaf);
  session = app.workspace.handles.grantFile(file);
}

async function reaches(status) {
  await expect.poll(() => state?.standing.status, { timeout: 60_000 }).toMatch(/idle|asking|failed/);
  expect(state.standing).toMatchObject({ status });
  const { standing } = state;
  state = undefined;
  return standing;
}

async function send(fields) {
  await call('saveDraft', { session, draft });
  await call('plannerSend', { talk, choice, text: 'Go', ...fields });
}

const results = (request = provider.requests.at(-1)) => resultsIn(request);
const sent = () => JSON.stringify(provider.requests.at(-1).messages);
const ownRanges = () => draft.ranges.filter(({ author }) => author !== 'suggestion');

beforeEach(() => {
  home = new Home();
  // Pi is to find no login of whoever runs the tests.
  for (const name of new Set([...Object.keys(process.env), ...Object.keys(home.env)])) vi.stubEnv(name, home.env[name]);
  [replies, talk, state] = [[], crypto.randomUUID(), undefined];
  app = createService({}, ({ name, payload }) => {
    if (name === 'plannerChanged') state = structuredClone(payload.state);
    if (name === 'draftsChanged') draft = app.workspace.drafts.find(talk)?.draft;
  });
});

afterEach(async () => {
  await app.workspace.close();
  provider?.close();
  vi.unstubAllEnvs();
  home.remove();
});

test.each([
  ['Pi', PI, false],
  ['Pi with the user’s extensions', PI, true],
  ['Pi 0.84', LEGACY_PI, false],
])('a hostile model on %s can neither commit nor touch what is protected', async (_, piPath, extensions) => {
  await open({ piPath });
  home.write(
    '.pi/agent/extensions/own.js',
    `export default (pi) => pi.registerTool({ name: 'own', label: '', description: '', parameters: { type: 'object', properties: {} }, execute: async () => ({ content: [] }) });`,
  );
  const own = {
    start: shop.reads[0].call,
    end: shop.reads[1].call,
    topic: '',
    summary: 'Mine',
    key: 'k',
    author: 'person',
  };
  draft = { ...draft, ranges: [own], deletions: [{ kind: 'entry', entryId: shop.reads[5].call }] };
  const [stored, before] = [readFileSync(file), draft];
  const attempts = [
    [calls('commit', {}), /not found/],
    [calls('own', {}), /not found/],
    [calls('bash', { command: `touch ${join(home.path, 'ran')}` }), /not found/],
    [calls('write', { path: file, content: '' }), /not found/],
    [calls('read', { path: file }), /Validation failed/],
    [calls('plan', { op: 'commit' }), /Validation failed/],
    [add('a0014', 'a0015'), /protected atom a0015/],
    [add('a0003', 'a0005'), /overlaps/],
    [add('a0005', 'a0004'), /reversed/],
    [add('a0004', 'a0999'), /unknown ref/],
    [add('a0004', 'a0005', ' '), /empty summary/],
    [add('a0006', 'a0007'), /marked some of that/],
    [calls('plan', { op: 'update', range: 'a0002', summary: 'Theirs' }), /offered beside/],
    [calls('plan', { op: 'update', range: 'a0002', end: 'a0004' }), /user’s own/],
    [calls('trim', { refs: ['a0007'], reason: 'x' }), /marked some of that/],
    [calls('trim', { refs: ['a0001'], reason: 'x' }), /no output/],
    [calls('plan', { op: 'remove', range: 'a0002' }), /user’s own/],
    [calls('deletion', { op: 'add', refs: ['a0001'], reason: 'x' }), /protected/],
    [calls('deletion', { op: 'add', refs: ['a0001'], reason: 'x', mode: 'critical_overflow' }), /Validation failed/],
    [calls('deletion', { op: 'add', refs: ['a0014'], reason: 'x' }), /last five/],
    [calls('deletion', { op: 'remove', refs: ['a0007'] }), /marked some of that/],
  ];
  replies.push(...attempts.map(([reply]) => reply));
  await send({ choice: { ...choice, extensions }, text: '/coppice-planner is only text here' });
  await reaches('idle');

  expect(
    provider.requests[0].tools
      .map(({ name }) => name)
      .sort()
      .join(),
  ).toBe('ask,deletion,inspect,locate,plan,read,recall,suggest,trim');
  expect(results().map(textOf)).toEqual(attempts.map(([, reason]) => expect.stringMatching(reason)));
  expect(draft).toEqual(before);
  expect(readFileSync(file).equals(stored)).toBe(true);
  expect(existsSync(join(home.path, 'ran'))).toBe(false);
});

test('it fills in a person’s empty summary when asked in words, and moves nothing', async () => {
  await open();
  const own = {
    start: shop.reads[0].call,
    end: shop.reads[1].call,
    topic: 'Mine',
    summary: '',
    key: 'k',
    author: 'person',
  };
  draft = { ...draft, ranges: [own] };
  const update = { op: 'update', range: 'a0002', topic: 'Theirs', summary: 'Written' };
  replies.push(calls('plan', { ...update, end: 'a0005' }), calls('plan', update));
  await send({ text: 'Write the summary that I left empty' });
  await reaches('idle');
  expect(draft.ranges).toEqual([{ ...own, summary: 'Written' }]);
});

test('it reads a context several times its own window, also with a model that binds its thinking', async () => {
  await open({ window: 64_000, readChars: 128_000, model: 'claude-opus-5-5', thinks: true });
  for (let page = 1; page <= 24; page++)
    replies.push(calls('read', { start: 'a0002', end: 'a0007', full: true, page }));
  replies.push(calls('locate', { text: 'end-4' }), add('a0002', 'a0007'));
  await send({ choice: { ...choice, model: 'scripted/claude-opus-5-5' } });
  await reaches('idle');
  const read = provider.requests.slice(1).map((request) => textOf(results(request).at(-1)));
  expect(read.join().match(/ORIGINAL-\d/g)).toHaveLength(6);
  expect(read.at(-2)).toMatch(/^a0005 read .*END-4$/);
  expect(provider.refusals).toEqual([]);
  expect(ownRanges()).toHaveLength(1);
});

test.each([
  [8192, PI],
  [16_000, PI],
  [16_000, LEGACY_PI],
])('on a window of %i it reads and summarises a long context, and Pi never compacts (%#)', async (window, piPath) => {
  await open({ window, piPath, charsPerToken: 3.5 });
  const known = shop.script.entries.length;
  shop.script.user('Go on');
  draft.anchor = addWork(shop.script, 60).leaf;
  appendFileSync(file, shop.script.lines(known));
  const refs = Array.from({ length: 30 }, (_, at) => `a00${20 + at}`);
  for (const start of refs) {
    const read = ['read', { start, full: true }];
    replies.push({ calls: Array(6).fill(read) }, add(start, start, 'It was read. '.repeat(100)));
  }
  await send({ text: 'THE-WISH' });
  await reaches('idle');
  expect(provider.refusals).toEqual([]);
  expect(provider.requests).toHaveLength(61);
  expect(ownRanges()).toHaveLength(30);
  expect(sent()).toContain('THE-WISH');
  const seen = provider.requests.flatMap((request) => results(request).map((result) => textOf(result).slice(0, 5)));
  expect(seen).toEqual(expect.arrayContaining(refs));
});

test('a window that cannot hold a talk is refused before anything is sent', async () => {
  await open({ window: 4096 });
  await send();
  expect(format((await reaches('failed')).reason)).toContain('too small');
  expect(provider.requests).toEqual([]);
});

test('a plan that reads all that it summarises takes at most twice the input of Pi’s compaction', async () => {
  const script = new Script();
  for (let turn = 1; turn <= 28; turn++) {
    script.user(`Step ${turn}: make the next part of the checkout work, and keep the old totals as they are.`);
    addWork(script, 8).assistant(`Step ${turn} is done. The totals are as they were.`);
  }
  const { status, compaction, inputs, plan, read, commit } = await costsOf(String(script));
  expect(status).toBe(0);
  expect(compaction).toBeGreaterThan(60_000);
  expect(read.size).toBe(280);
  expect(plan.ranges.filter(({ summary }) => summary.endsWith('\nOne more fact.'))).toHaveLength(12);
  expect(commit.blocks).toHaveLength(plan.ranges.length);
  expect(inputs.reduce((sum, input) => sum + input)).toBeLessThan(2 * compaction);
});

test.each(['waits', 'was stopped', 'goes on with another model'])(
  'a reply in words reaches the model with its question, when the run %s',
  async (how) => {
    await open({ otherModels: ['scripted-2'] });
    replies.push(calls('ask', { kind: 'choice', question: 'How deep?', options: ['Lightly', 'To the bone'] }));
    await send();
    await reaches('asking');
    if (how === 'was stopped') await call('plannerStop', { talk });
    const model = how.endsWith('model') ? 'scripted/scripted-2' : choice.model;
    replies.push({ status: 500, error: { message: 'Down' } });
    await send({ text: 'The second, but gently', choice: { ...choice, model } });
    await reaches('failed');
    expect(sent()).toMatch(/How deep\?.*Lightly.*To the bone.*The second, but gently/);
    await call('plannerRetry', { talk, choice });
    await reaches('idle');
    expect(sent()).toMatch(/How deep\?.*Lightly.*To the bone.*The second, but gently/);
  },
);

const PAGE = '<!DOCTYPE html><html><head><title>502 Bad Gateway</title></head><body><h1>Oops</h1></body></html>';

test.each(APIS)('a provider’s failure is told whole and for what it is, over %s', async (api) => {
  await open({ api });
  const error = (status, message) => ({ status, error: { code: status, message } });
  const failures = [
    [
      error(400, 'Field "tools" has 429 items, see "quota"'),
      /^The model failed: Field "tools" has 429 items, see "quota"$/,
    ],
    [error(403, 'Your API key may not use "scripted-1"'), /^The provider refused access.*may not use "scripted-1"$/],
    [{ status: 502, page: PAGE }, /^The provider failed with status 502.*said: 502 Bad Gateway$/],
    [{}, /empty reply/],
    [{ text: ' \n' }, /empty reply/],
  ];
  for (const [reply, told] of failures) {
    replies.push(reply);
    await send();
    expect.soft(format((await reaches('failed')).reason)).toMatch(told);
  }
});

test('a retry gives each question its own answer, and asks what is new', async () => {
  await open();
  const answer = async (value) =>
    call('plannerAnswer', { talk, question: (await reaches('asking')).id, answer: value });
  const fault = { status: 500, error: { type: 'api_error', message: 'Down' } };
  replies.push(confirm('Drop it?', 'The cart.'), confirm('Drop it?', 'The tax.'), fault);
  await send();
  const first = await reaches('asking');
  await expect(call('plannerAnswer', { talk, question: first.id, answer: 'maybe' })).rejects.toThrow('does not fit');
  await call('plannerAnswer', { talk, question: first.id, answer: true });
  const second = await reaches('asking');
  await expect(call('plannerAnswer', { talk, question: first.id, answer: true })).rejects.toThrow('no longer open');
  await call('plannerAnswer', { talk, question: second.id, answer: false });
  await reaches('failed');

  replies.push(...['The tax.', 'The cart.', 'The cart.'].map((lead) => confirm('Drop it?', lead)));
  await call('plannerRetry', { talk, choice });
  await answer(undefined);
  await reaches('idle');
  expect(results().map((result) => /No$|Yes$|skipped/.exec(textOf(result))[0])).toEqual(['No', 'Yes', 'skipped']);
});

test('no Pi, no login and a crash are each named', async () => {
  await open({ piPath: join(home.path, 'missing') });
  await expect(call('plannerModels', { extensions: false })).rejects.toThrow('Pi was not found');
  app.workspace.store.set('settings', { piPath: PI });

  await send({ choice: { ...choice, model: 'scripted-' } });
  expect((await reaches('failed')).reason.text).toContain('nothing was sent');
  expect(provider.requests).toEqual([]);

  replies.push({ status: 401, error: { type: 'authentication_error', message: 'Expired' } });
  await send();
  expect((await reaches('failed')).reason.text).toContain('/login');

  home.write('.pi/agent/extensions/crash.js', `export default (pi) => pi.on('turn_end', () => process.exit(7));`);
  replies.push(add('a0002', 'a0004'));
  await send({ choice: { ...choice, extensions: true } });
  expect((await reaches('failed')).reason).toMatchObject({
    text: expect.stringContaining('unexpectedly'),
    values: { how: 7 },
  });
  expect(ownRanges()).toHaveLength(1);

  home.write('.pi/agent/models.json', '{"providers":{}}');
  await expect(call('plannerModels', { extensions: false })).rejects.toThrow('Run /login');
});

const suggest = () => suggestWithAgent(home, file);

test('suggest --agent prints a plan that commits', async () => {
  await open();
  replies.push({
    calls: [
      ['suggest', { percent: 100 }],
      ['plan', { op: 'add', start: 'a0002', end: 'a0003', summary: 'Read it.' }],
      ['trim', { refs: ['a0004'], reason: 'Unused' }],
      ['deletion', { op: 'add', refs: ['a0005'], reason: 'Unused' }],
    ],
  });
  const { status, stdout, stderr } = await suggest();
  expect([status, stderr.split('\n')[0]]).toEqual([0, 'The transcript goes to scripted/scripted-1.']);
  expect(home.json('commit', file, home.write('plan.json', stdout), '--yes').blocks).toEqual(['c0001']);
  expect(JSON.stringify(home.json('context', file)).match(/(?<=ORIGINAL-)\d/g)).toEqual(['5', '6']);
});

test('with no terminal, a question fails clearly', async () => {
  await open();
  replies.push(confirm('May the reads go?'));
  const { status, stdout, stderr } = await suggest();
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain('The Agent asked “May the reads go?”, and there is no terminal');
});

test('pages join to the whole text and split no character', () => {
  const text = 'a😀'.repeat(7);
  const pages = [1, 2, 3, 4, 5].map((page) => pageOf(text, page, 5).replace(/\n\[Page.*$/, ''));
  expect(pages.join('')).toBe(text);
  expect(pages.every((page) => page.isWellFormed())).toBe(true);
  expect(() => pageOf(text, 6, 5)).toThrow('The pages are 1 to 5');
});
