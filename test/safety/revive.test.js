// A session that a strict provider refuses is answered, in real Pi, after the doctor's repair.
import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { twoTurns } from '../support/damage.js';
import { Home } from '../support/home.js';
import { ANSWER, ANSWERED, LEGACY_PI, piAnswers } from '../support/pi.js';
import { thinking } from '../support/random-session.js';
import { Script } from '../support/script.js';

const home = new Home();
afterAll(() => home.remove());

const kindsIn = (file) => home.json('doctor', file).map(({ kind }) => kind);
const contextOf = (file) => home.json('context', file).messages;
const imagesIn = (file) => contextOf(file).flatMap(({ content }) => content.filter(({ type }) => type === 'image'));

/** As much of a PNG as states its size, padded to `bytes`. */
function png(height, { bytes = 33, mimeType = 'image/png' } = {}) {
  const data = Buffer.alloc(bytes);
  data.write('89504e470d0a1a0a0000000d4948445200000001', 'hex');
  data.writeUInt32BE(height, 20);
  return { type: 'image', mimeType, data: data.toString('base64') };
}

function showing(images) {
  const script = new Script({ cwd: home.path });
  script.user('Look at the page');
  for (const image of images) script.tool('read', { path: 'shot.png' }, [{ type: 'text', text: 'A SHOT' }, image]);
  script.assistant('Seen.');
  return script;
}

function edited(edit) {
  const script = twoTurns({ cwd: home.path });
  edit(script.entries, script);
  return script;
}

function failing(script, errorMessage, times = 2) {
  for (let left = times; left > 0; left--) {
    script.user('Again');
    script.assistant([], { stopReason: 'error', errorMessage });
  }
  return script;
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const heightsOf = (images) => images.map(({ data }) => Buffer.from(data, 'base64').readUInt32BE(20));

describe.each([
  {
    name: 'a call with no id or name',
    kind: 'empty-call',
    script: () => edited(([, call]) => Object.assign(call.message.content[0], { id: '', name: '' })),
    keeps: 'FIRST output',
  },
  {
    name: 'an argument with no name',
    kind: 'empty-key',
    script: () =>
      failing(
        edited(([, call]) => (call.message.content[0].arguments[''] = '')),
        '400 toolUse.input is invalid',
      ),
    keeps: 'a.ts',
  },
  {
    name: 'a message between a call and its result',
    kind: 'message-between',
    script: () =>
      edited((entries) => {
        const [, call, result] = entries;
        const note = { type: 'custom_message', customType: 'watch', content: 'THE NOTE', display: true };
        entries.splice(2, 0, { ...note, id: 'between', parentId: call.id, timestamp: call.timestamp });
        result.parentId = 'between';
      }),
    keeps: 'FIRST output.*THE NOTE',
  },
  {
    name: 'an image of 8,001 pixels',
    kind: 'oversized-image',
    script: () => showing([png(8000), png(8001)]),
    left: [8000],
  },
  {
    name: 'an image of 2,001 pixels among 21',
    kind: 'oversized-image',
    script: () => showing([png(2001), ...times(20, () => png(2000))]),
    left: times(20, () => 2000),
  },
  {
    name: 'a wrong media type',
    kind: 'wrong-image-type',
    script: () => showing([png(7, { mimeType: 'image/jpeg' })]),
    left: [7],
  },
  {
    name: 'more bytes than a request holds',
    kind: 'oversized-request',
    script: () => showing(times(9, (at) => png(at + 1, { bytes: 3e6 }))),
    left: [3, 4, 5, 6, 7, 8, 9],
  },
])('$name', ({ kind, script, keeps = 'A SHOT', left }) => {
  test('is refused, is answered after a repair that takes the least, and comes back with undo', async () => {
    const file = home.save(script());
    const before = contextOf(file);
    expect((await piAnswers(file)).refusals).not.toEqual([]);
    expect(kindsIn(file)).toContain(kind);

    home.json('doctor', file, '--repair', '--yes');
    expect(kindsIn(file)).toEqual([]);
    const { outcome, requests } = await piAnswers(file);
    expect(outcome).toEqual(ANSWERED);
    expect(JSON.stringify(requests[0].messages, (key, value) => (key === 'data' ? '' : value))).toMatch(RegExp(keeps));
    if (left) expect(heightsOf(imagesIn(file))).toEqual(left);

    home.json('undo', file, '--yes');
    expect(contextOf(file)).toEqual(before);
    expect(kindsIn(file)).toContain(kind);
  }, 60_000);

  test('is mended in a new session for an agent that ignores edits', async () => {
    const file = home.write(`.omp/agent/sessions/shop/${crypto.randomUUID()}.jsonl`, String(script()));
    const { path, notes } = home.json('doctor', file, '--repair');
    expect(notes.join()).toMatch(/^Line \d/);
    const { outcome, requests } = await piAnswers(path, { pi: LEGACY_PI });
    expect(outcome).toEqual(ANSWERED);
    expect(JSON.stringify(requests[0].messages, (key, value) => (key === 'data' ? '' : value))).toMatch(RegExp(keeps));
  }, 60_000);
});

test('of more images than a request holds, the oldest go', () => {
  const file = home.save(showing(times(603, (at) => png(at + 1))));
  home.json('doctor', file, '--repair', '--yes');
  expect(heightsOf(imagesIn(file))).toEqual(times(600, (at) => at + 4));
});

test('a new session keeps a result whose call is gone, and says what a break leaves behind', () => {
  const lines = String(twoTurns()).split('\n');
  const file = home.write('broken.jsonl', lines.with(2, '{"cut').join('\n'));
  const { path, notes } = home.json('continue', file);
  expect(notes[0]).toContain('The history breaks at line 4');
  expect(JSON.stringify(contextOf(path))).toContain('FIRST output');
});

test('a change that does not touch the cause leaves the finding', () => {
  const script = edited(([, call]) => (call.message.content[0].arguments[''] = 1));
  const file = home.save(failing(script, '400 input has an empty key'));
  const plan = { deletions: [{ kind: 'entry', entryId: script.entries[3].id }] };
  home.json('commit', file, home.write('plan.json', JSON.stringify(plan)), '--yes');
  expect(kindsIn(file)).toEqual(['empty-key']);
});

test('a dry run says what the model would lose, and writes nothing', () => {
  const file = home.save(showing([png(9000)]));
  const before = readFileSync(file, 'utf8');
  const { stdout, stderr } = home.run('doctor', file, '--repair', '--dry-run');
  expect(stdout + stderr).toContain('Line 4: The image is left out');
  expect(readFileSync(file, 'utf8')).toBe(before);
});

test('reasoning that another program made stale is left out', async () => {
  const model = { model: 'claude-opus-5-5' };
  const script = new Script({ cwd: home.path });
  script.user('Read');
  const { results } = script.exchange([['read', { path: 'a.ts' }, 'OUTPUT']], [thinking('First.')], model);
  script.assistant([thinking('Second.'), { type: 'text', text: 'Done.' }], model);
  script.add({ type: 'context_edit', targetId: results[0], replacement: { content: 'masked' } });
  const file = home.save(script);
  await piAnswers(file, { prompts: ['One', 'Two'], inPlace: true });
  expect(kindsIn(file)).toEqual(['stale-reasoning']);
  home.json('doctor', file, '--repair', '--yes');
  expect((await piAnswers(file)).outcome).toEqual(ANSWERED);
});

test('a summary that was made for another model is mended for Gemini', async () => {
  const gemini = { api: 'google-generative-ai', provider: 'google', model: 'gemini-3-pro' };
  const script = new Script({ cwd: home.path });
  script.user('Read');
  for (const name of ['a', 'b', 'c']) script.tool('read', { path: name }, `${name} `.repeat(500));
  script.assistant('Done.');
  const file = home.save(script);
  const plan = { ranges: [{ start: 'a0002', end: 'a0003', summary: 'THE SUMMARY' }] };
  home.json('commit', file, home.write('plan.json', JSON.stringify(plan)), '--yes');
  expect((await piAnswers(file, { ...gemini, inPlace: true })).refusals).not.toEqual([]);
  expect(kindsIn(file)).toEqual(['misplaced-call']);
  home.json('doctor', file, '--repair', '--yes');
  const { outcome, requests } = await piAnswers(file, gemini);
  expect(outcome).toEqual(ANSWERED);
  expect(JSON.stringify(requests[0])).toContain('THE SUMMARY');
});

describe('a repeated refusal that no rule explains', () => {
  const message = 'messages.6.content.0: this content is not allowed';
  const answer = (request) =>
    JSON.stringify(request).includes('SECOND output')
      ? { status: 400, error: { type: 'invalid_request_error', message } }
      : { text: ANSWER };

  test.each(['--leave-out', '--go-back'])('is shown with its message, and ended by %s', async (way) => {
    const file = home.save(edited((entries, script) => (script.leaf = entries.splice(-1)[0].parentId)));
    await piAnswers(file, { answer, prompts: ['One', 'Two'], inPlace: true });
    expect(home.run('doctor', file).stdout).toMatch(
      /line 8: refused: .*not allowed.*SECOND output.*--leave-out.*--go-back/s,
    );
    home.json('doctor', file, way, '--yes');
    expect(kindsIn(file)).toEqual([]);
    const { outcome, requests } = await piAnswers(file, { answer });
    expect(outcome).toEqual(ANSWERED);
    expect(JSON.stringify(requests[0])).toContain('FIRST reply');
    if (way === '--go-back') return;
    home.json('undo', file, '--yes');
    expect(kindsIn(file)).toEqual(['refused']);
  });

  test.each([
    ['429 rate limit', /seemingly not for what the session holds/],
    ['400 prompt is too long: 210000 tokens', /Compress the context/],
  ])('is told from %s', (error, words) => {
    expect(home.run('doctor', home.save(failing(twoTurns(), error))).stdout).toMatch(words);
  });
});
