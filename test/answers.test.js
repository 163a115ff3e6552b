// After a change, real Pi with its default settings must print a strict provider's whole answer.
import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { Home } from './support/home.js';
import { ANSWER, ANSWERED, APIS, LEGACY_PI, PI, piAnswers, scriptedProvider } from './support/pi.js';
import { thinking } from './support/random-session.js';
import { COMPANION, RpcPi } from './support/rpc-pi.js';
import { Script } from './support/script.js';
import { longSession, usageOf } from './support/usage.js';

const home = new Home();
afterAll(() => home.remove());

const commit = (file, plan, ...options) =>
  home.json('commit', file, home.write('plan.json', JSON.stringify(plan)), '--yes', ...options);
const range = (start, end) => ({ start, end, topic: 'Reading', summary: 'THE SUMMARY' });
const contextOf = (file) => home.json('context', file).messages;
const entriesOf = (file) => readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);

describe('a context at 99% of its window', () => {
  const full = (model) => {
    const file = home.save(longSession(model).script);
    commit(file, { ranges: [range('a0002', 'a0017')] });
    return file;
  };

  test.each(APIS)('is answered in full after a commit, in %s', async (api) => {
    const model = api.startsWith('google') ? 'gemini-3-pro' : 'any';
    const { outcome, readings } = await piAnswers(full({ api, model }), { window: 80_000, prompts: ['One', 'Two'] });
    expect(outcome).toEqual(ANSWERED);
    expect(readings[0].cap).toBe(32_000);
  });

  test('can move to a model whose window it never fitted', async () => {
    expect((await piAnswers(full(), { window: 40_000, model: 'small' })).outcome).toEqual(ANSWERED);
  });

  test('can move to Gemini with the extension, though a summary stands before a call', async () => {
    const pose = { api: 'google-generative-ai', model: 'gemini-3-flash', window: 40_000 };
    const { outcome, requests } = await piAnswers(full(), { ...pose, extensions: [COMPANION] });
    expect(outcome).toEqual(ANSWERED);
    expect(JSON.stringify(requests)).toContain('THE SUMMARY');
  });

  test('is not compacted by Pi 0.84 with the extension', async () => {
    const { outcome } = await piAnswers(full(), { pi: LEGACY_PI, extensions: [COMPANION], window: 80_000 });
    expect(outcome).toEqual(ANSWERED);
  });

  test('is not compacted for an overflow that the commit has cured', async () => {
    const { script } = longSession();
    script.user('More');
    script.assistant([], { stopReason: 'error', errorMessage: 'prompt is too long: 81000 tokens > 80000 maximum' });
    const file = home.save(script);
    commit(file, { ranges: [range('a0002', 'a0017')] });
    const pose = { provider: 'anthropic', model: 'claude-sonnet-4-5', window: 80_000 };
    expect((await piAnswers(file, pose)).outcome).toEqual(ANSWERED);
  });

  test.each([
    ['1.11', { pi: PI }],
    ['0.84', { pi: LEGACY_PI, extensions: [COMPANION] }],
  ])('is compacted by Pi %s after an undo, with no request wasted', async (_, options) => {
    const file = full();
    await piAnswers(file, { window: 80_000, inPlace: true });
    home.json('undo', file, '--yes');
    const { outcome, readings } = await piAnswers(file, { window: 100_000, catalogWindow: 84_000, ...options });
    expect(outcome).toEqual({ ...ANSWERED, compacted: true });
    expect(Math.min(...readings.map(({ cap }) => cap))).toBeGreaterThan(1000);
  });

  test('gains no turn, cost or model by the commit, and its undo is exact', () => {
    const { script } = longSession();
    script.add({ type: 'model_change', provider: 'openai', modelId: 'gpt-5' });
    const file = home.save(script, 'counted');
    const look = () => ({
      row: home.json('list').find(({ path }) => path === file),
      context: contextOf(file),
      tokens: home.json('status', file).tokens,
      atoms: home.json('atoms', file),
    });
    const before = look();
    commit(file, { ranges: [range('a0002', 'a0017')] });
    expect(look().row).toEqual(before.row);
    expect(look().atoms).toHaveLength(before.atoms.length - 15);
    const { message } = entriesOf(file).findLast(({ type }) => type === 'message');
    expect(message).toMatchObject({ provider: 'openai', model: 'gpt-5', usage: { totalTokens: look().tokens } });
    home.json('undo', file, '--yes');
    expect(look()).toEqual(before);
  });

  test.each(['/coppice auto on', '/coppice compact 60'])(
    'is answered in full after %s, also once the extension is gone',
    async (command) => {
      const own = new Home();
      const { script } = longSession();
      script.header.cwd = own.path;
      const file = own.save(script);
      const provider = await scriptedProvider(own, () => ({ text: ANSWER }), { window: 80_000 });
      const pi = await RpcPi.start(own, file);
      try {
        await pi.command(command);
        if (command.includes('compact')) expect((await piAnswers(file, { window: 80_000 })).outcome).toEqual(ANSWERED);
        await pi.prompt('Go on');
        expect([provider.refusals, pi.errors]).toEqual([[], []]);
        expect(entriesOf(file).filter(({ type }) => type === 'compaction')).toEqual([]);
        expect(entriesOf(file).at(-1).message.content).toMatchObject([{ text: ANSWER }]);
        expect((await piAnswers(file, { window: 80_000 })).outcome).toEqual(ANSWERED);
      } finally {
        await pi.stop();
        provider.close();
        own.remove();
      }
    },
  );
});

describe('reasoning', () => {
  const signed = (at) => [{ ...thinking(`THOUGHT-${at} ${'hm '.repeat(30)}`), thinkingSignature: `signature-${at}` }];
  const thoughts = (file) =>
    JSON.stringify(contextOf(file))
      .match(/(?<=THOUGHT-)\d+/g)
      ?.map(Number) ?? [];
  const bound = (model = 'claude-opus-5-5') =>
    longSession({ tokens: 20_000, lead: signed, provider: 'gateway', model });

  test.each(['claude-opus-5-5', 'anthropic/claude-fable-5.1'])(
    'that a commit makes stale leaves with it, for %s',
    async (model) => {
      const file = home.save(bound(model).script);
      const before = contextOf(file);
      const { notes, tokensAfter } = commit(file, { ranges: [range('a0004', 'a0008')] });
      expect(notes.join()).toMatch(/refuses its own reasoning.*Replies: 14/);
      expect(home.json('status', file).tokens).toBe(tokensAfter);
      expect(thoughts(file)).toEqual([0, 1]);
      expect((await piAnswers(file)).outcome).toEqual(ANSWERED);
      home.json('undo', file, '--yes');
      expect(contextOf(file)).toEqual(before);
    },
  );

  test('that was made after a commit leaves with its undo, and the earlier comes back', async () => {
    const file = home.save(bound().script);
    commit(file, { ranges: [range('a0004', 'a0008')] });
    expect((await piAnswers(file, { inPlace: true })).outcome).toEqual(ANSWERED);
    home.json('undo', file, '--yes');
    expect(thoughts(file)).toHaveLength(21);
    expect(contextOf(file).at(-1).content).toEqual([{ type: 'text', text: ANSWER }]);
    expect((await piAnswers(file)).outcome).toEqual(ANSWERED);
  });

  test('stays out of a restored block while an earlier one is in force', async () => {
    const file = home.save(bound().script);
    commit(file, { ranges: [range('a0004', 'a0005'), range('a0010', 'a0012')] });
    home.json('restore', file, 'c0002', '--yes');
    expect(thoughts(file)).toEqual([0, 1]);
    expect((await piAnswers(file)).outcome).toEqual(ANSWERED);
    home.json('restore', file, 'c0001', '--yes');
    expect(thoughts(file)).toHaveLength(21);
  });

  test.each(['claude-sonnet-4-5-20250929', 'claude-opus-5', 'deepseek-reasoner', 'gemini-3-pro'])(
    'of %s stays',
    (model) => {
      const file = home.save(bound(model).script);
      commit(file, { ranges: [range('a0004', 'a0008')] });
      expect(thoughts(file)).toHaveLength(16);
    },
  );

  test('that GPT-6.2 drops by itself stays in the file, and leaves the size', () => {
    const saving = (model) => {
      const script = new Script();
      script.user('Think hard');
      for (let at = 0; at < 8; at++) {
        const fields = { api: 'openai-responses', model, ...usageOf(1000 + at * 6000, 5000) };
        script.exchange([['read', { path: 'a' }, 'x'.repeat(4000)]], signed(at), fields);
      }
      const file = home.save(script);
      const { tokensBefore, tokensAfter } = commit(file, { ranges: [range('a0002', 'a0002')] });
      expect(thoughts(file)).toHaveLength(7);
      return tokensBefore - tokensAfter;
    };
    expect(saving('gpt-6.1')).toBeCloseTo(6000, -3);
    expect(saving('gpt-6.2')).toBeCloseTo(6000 + 7 * 5000, -4);
  });
});

/** A session that real Pi made with `pose`: a prompt, six steps of two calls each, and an answer. */
async function madeBy(pose) {
  const script = new Script();
  script.user('Hello');
  const file = home.save(script);
  const step = (at) => ({
    text: at % 2 ? `Step ${at}.` : '',
    calls: [0, 1].map((call) => ['bash', { command: `echo OUT-$((${at}${call}))` }]),
  });
  const answer = (_, at) => (at < 6 ? step(at + 1) : { text: ANSWER });
  expect(
    (await piAnswers(file, { ...pose, answer, prompts: ['Work', 'More', 'Again', 'Last'], inPlace: true })).outcome,
  ).toEqual(ANSWERED);
  return file;
}

test.each([
  ['anthropic-messages', 'claude-opus-5-5'],
  ['anthropic-messages', 'claude-sonnet-4-5'],
  ['openai-responses', 'gpt-5.5'],
  ['openai-completions', 'deepseek-reasoner'],
  ['google-generative-ai', 'gemini-3-pro'],
])(
  '%s with %s answers after a range, single calls deleted from replies that think, and the undo',
  async (api, model) => {
    const pose = { api, model, provider: 'gateway', thinks: true };
    const file = await madeBy(pose);
    const steps = home.json('atoms', file).filter(({ kind }) => kind === 'tool_exchange');
    const results = [steps[2].entryIds[1], steps[2].entryIds[2], steps[3].entryIds[1], steps[4].entryIds[2]];
    commit(file, {
      ranges: [range(steps[0].ref, steps[0].ref)],
      deletions: results.map((entryId) => ({ kind: 'entry', entryId })),
    });
    const { outcome, requests } = await piAnswers(file, { ...pose, inPlace: true });
    expect(outcome).toEqual(ANSWERED);
    const outputs = JSON.stringify(requests[0]).match(/(?<=OUT-)\d+/g);
    // OpenAI's reasoning goes only with the call that follows it, and that call only with its whole reply.
    expect(outputs).toEqual(['20', '21', ...(api === 'openai-responses' ? [] : ['41']), '50', '60', '61']);
    home.json('undo', file, '--yes');
    const undone = await piAnswers(file, pose);
    expect(undone.outcome).toEqual(ANSWERED);
    expect(JSON.stringify(undone.requests[0]).match(/OUT-\d+/g)).toHaveLength(12);
  },
);

test('calls whose ids start anew in each reply are compressed like any other', async () => {
  const script = new Script();
  script.user('Build it');
  for (let at = 0; at < 10; at++) {
    script.assistant([{ type: 'toolCall', id: 'bash:0', name: 'bash', arguments: { command: 'make' } }], {
      stopReason: 'toolUse',
    });
    const content = [{ type: 'text', text: `OUTPUT-${at}` }];
    script.message({ role: 'toolResult', toolCallId: 'bash:0', toolName: 'bash', content, isError: false });
  }
  const file = home.save(script);
  commit(file, { ranges: [range('a0002', 'a0005')], deletions: [{ kind: 'entry', entryId: script.entries[12].id }] });
  const { outcome, requests } = await piAnswers(file, { api: 'openai-completions' });
  expect(outcome).toEqual(ANSWERED);
  expect(JSON.stringify(requests).match(/(?<=OUTPUT-)\d/g)).toEqual(['4', '6', '7', '8', '9']);
});
