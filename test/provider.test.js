import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { Home } from './support/home.js';
import { ANSWER, ANSWERED, APIS, LEGACY_PI, piAnswers } from './support/pi.js';
import { StrictModel } from './support/provider/model.js';
import { bindsReasoning } from './support/provider/signatures.js';
import { Script } from './support/script.js';

const faultsOf = (api, request) => new StrictModel({ api, window: 1000 }).read(request).faults;
const user = (content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });

function refuses(api, requestOf, valid, cases) {
  test('takes a valid request', () => expect(faultsOf(api, requestOf(valid))).toEqual([]));
  test.each(cases)('refuses: %s', (words, history, fields) => {
    expect(faultsOf(api, { ...requestOf(history), ...fields })).toContainEqual(expect.stringContaining(words));
  });
}

const LONG = 'x'.repeat(4100);

describe('Anthropic', () => {
  const text = { type: 'text', text: 'hi' };
  const call = { type: 'tool_use', id: 'a', name: 'ls', input: {} };
  const result = { type: 'tool_result', tool_use_id: 'a', content: 'out' };
  const thinking = (signature, words = 'hm') => ({ type: 'thinking', thinking: words, signature });
  const exchange = [user('go'), assistant(call), user([result])];
  const manual = (budget_tokens) => ({ thinking: { type: 'enabled', budget_tokens } });
  const requestOf = (messages) => ({ model: 'claude-opus-5-5', max_tokens: 100, messages });

  refuses('anthropic-messages', requestOf, exchange, [
    ['non-empty content', [user([])]],
    ['non-whitespace', [user(' ')]],
    ['5 MB', [user([{ type: 'image', source: { data: 'x'.repeat(6e6) } }])]],
    ['needs a name', [user('go'), assistant({ ...call, name: '' }), user([result])]],
    ['`is_error`', [user('go'), assistant(call), user([{ ...result, content: '', is_error: true }])]],
    ['unexpected `tool_use_id`', [user([result])]],
    ['without `tool_result`', [user('go'), assistant(call), user('and?')]],
    ['must come first', [user('go'), assistant(call), user([text, result])]],
    ['unique', [...exchange, assistant(call), user([result])]],
    ['end with a user', [user('go'), assistant(text)]],
    ['final block', [user('go'), assistant(thinking('s')), user('and?')]],
    ['start with a thinking block', exchange, manual(10)],
    ['budget_tokens', [user('go')], manual(100)],
    ['prompt is too long', [user(LONG)]],
  ]);

  describe('bound thinking', () => {
    const talk = (thoughts, first = 'go') => [
      user(first),
      ...thoughts.flatMap((thought) => [assistant(...thought, text), user('on')]),
    ];
    const [a, b, c] = ['a', 'b', 'c'].map((signature) => [thinking(signature)]);
    function readAfter(original, messages, fields) {
      const model = new StrictModel({ api: 'anthropic-messages', window: 1000 });
      model.learn(requestOf(original));
      return model.read({ ...requestOf(messages), ...fields });
    }

    test.each([
      ['left out from the start', talk([[], b, c]), []],
      ['left out from the end', talk([a, [], []]), []],
      ['left out after a change', talk([[], [], []], 'other'), []],
      ['left out in the middle', talk([a, [], c]), [/different conversation/]],
      ['kept after a change', talk([a, b, c], 'other'), [/different conversation/]],
      ['reworded', talk([a, b, [thinking('c', 'other')]]), [/cannot be modified/]],
    ])('%s', (_, messages, faults) => {
      expect(readAfter(talk([a, b, c]), messages).faults).toEqual(faults.map((fault) => expect.stringMatching(fault)));
    });

    test('put back before thinking that was made without it', () => {
      expect(readAfter(talk([[], b]), talk([a, b])).faults).toHaveLength(1);
    });

    test('is dropped on request, and older models do not bind', () => {
      const [original, changed] = [talk([a, b]), talk([a, b], 'other')];
      const thinking = { block_binding: { prefix_mismatch_behavior: 'drop_block' } };
      expect(readAfter(original, changed, { thinking })).toMatchObject({ faults: [], dropped: 2 });
      expect(readAfter(original, changed, { model: 'claude-opus-5' })).toMatchObject({ faults: [], dropped: 0 });
    });

    test('that it issued is bound to the tools as well', () => {
      const model = new StrictModel({ api: 'anthropic-messages', window: 1000 });
      const events = model.answer(model.read(requestOf([user('go')])), { thinking: 'hm', text: 'hi' });
      const next = requestOf(talk([[thinking(events.find(({ delta }) => delta?.signature).delta.signature)]]));
      expect(model.read(next).faults).toEqual([]);
      expect(model.read({ ...next, tools: [{ name: 'ls' }] }).faults).toHaveLength(1);
    });
  });
});

describe('Chat Completions', () => {
  const call = { id: 'a', function: { name: 'ls', arguments: '{}' } };
  const calling = (...calls) => ({ role: 'assistant', content: null, tool_calls: calls });
  const result = { role: 'tool', tool_call_id: 'a', content: 'out' };
  const exchange = [user('go'), calling(call), result];

  refuses('openai-completions', (messages) => ({ model: 'gpt-4o', messages, tools: [{}] }), exchange, [
    ['must be a response', [user('go'), result]],
    ['must be followed', [user('go'), calling(call)]],
    ['Duplicate', [user('go'), calling(call, call), result]],
    ['empty string', [user('go'), calling({ ...call, id: '' })]],
    ['must not be empty', [user('go'), calling(), user('on')]],
    ['reasoning_content', exchange, { model: 'deepseek-v4-pro' }],
    ['maximum context length', exchange, { max_tokens: 1000 }],
  ]);
});

describe('Responses', () => {
  const reasoning = { type: 'reasoning', id: 'rs_1', summary: [] };
  const call = { type: 'function_call', id: 'fc_1', call_id: 'a', name: 'ls', arguments: '{}' };
  const result = { type: 'function_call_output', call_id: 'a', output: 'out' };
  const exchange = [user('go'), reasoning, call, result];
  const requestOf = (input, model = 'gpt-6.2-sol') => ({ model, input });

  refuses('openai-responses', requestOf, exchange, [
    ['No tool call found', [user('go'), result]],
    ['No tool output found', [user('go'), call]],
    ['Duplicate item', [...exchange, call, result]],
    ['empty string', [user('go'), { ...call, name: '' }, result]],
    ['required following item', [user('go'), reasoning, user('on')]],
    ['max_output_tokens', exchange, { max_output_tokens: 1 }],
    ['exceeds the context window', [user(LONG)]],
  ]);

  test('keeps reasoning with its own items, and drops it after a change from GPT-6.2 on', () => {
    const model = new StrictModel({ api: 'openai-responses', window: 1000 });
    model.learn(requestOf(exchange));
    expect(model.read(requestOf([user('go'), call, result])).faults.join()).toContain("required 'reasoning' item");
    expect(model.read(requestOf(exchange.with(2, { ...call, id: 'fc_2' }))).faults.join()).toContain('following item');
    const changed = exchange.with(0, user('other'));
    expect(model.read(requestOf(changed))).toMatchObject({ faults: [], dropped: 1 });
    expect(model.read(requestOf(changed, 'gpt-6.1-sol'))).toMatchObject({ faults: [], dropped: 0 });
  });
});

describe('Google', () => {
  const [asks, says] = ['user', 'model'].map((role) => (...parts) => ({ role, parts }));
  const text = { text: 'hi' };
  const call = { functionCall: { name: 'ls', args: {} } };
  const signed = { ...call, thoughtSignature: 'c2ln' };
  const result = { functionResponse: { name: 'ls', response: { output: 'out' } } };
  const valid = [asks(text), says(call), asks(result), asks(text), says(signed, call), asks(result, result)];

  refuses('google-generative-ai', (contents) => ({ model: 'gemini-3.1-pro', contents }), valid, [
    ['must not be empty', [asks()]],
    ['text parameter', [asks({ text: '' })]],
    ['function call turn comes', [asks(text), says(text), says(signed), asks(result)]],
    ['function call turn comes', [says(signed), asks(result)]],
    ['function response turn comes', [asks(text), says(text), asks(result)]],
    ['number of function response parts', [asks(text), says(signed, call), asks(result)]],
    ['ending with a model turn', [asks(text), says(text)]],
    ['thought_signature', [asks(text), says(call, signed), asks(result, result)]],
    ['input token count', [asks({ text: LONG })]],
  ]);
});

test('the models that bind are told by their ids', () => {
  const binding = [
    'claude-fable-5-1',
    'us.anthropic.claude-opus-5-5',
    'anthropic/claude-sonnet-5.6:batch',
    'gpt-6.2-sol',
  ];
  const others = ['claude-fable-5', 'claude-opus-5-20260601', 'claude-haiku-4-5', 'gpt-6-sol', 'gemini-4-argon'];
  expect([...binding, ...others].filter(bindsReasoning)).toEqual(binding);
});

describe('with real Pi', () => {
  const MODELS = {
    'anthropic-messages': { provider: 'anthropic', model: 'claude-opus-5-5' },
    'openai-completions': { provider: 'deepseek', model: 'deepseek-v4-pro' },
    'openai-responses': { provider: 'openai', model: 'gpt-6.2-sol' },
    'google-generative-ai': { provider: 'google', model: 'gemini-3.1-pro-preview' },
  };
  let home, script;
  beforeEach(() => {
    home = new Home();
    script = new Script();
    script.user('Start.');
    script.assistant('Started.');
  });
  afterEach(() => home.remove());

  describe.each(APIS)('%s', (api) => {
    const pose = { api, ...MODELS[api] };

    test('a run with thinking and calls is answered, resumed, and counted', async () => {
      const file = home.save(script);
      const calls = [
        ['bash', { command: 'echo one' }],
        ['bash', { command: 'echo two' }],
      ];
      const answer = (_, count) => (count === 0 ? { calls } : { text: ANSWER });
      const first = await piAnswers(file, { ...pose, thinks: true, answer, inPlace: true, charsPerToken: 2 });
      expect(first.outcome).toEqual(ANSWERED);
      const { content, usage } = first.added.at(-1).message;
      expect(content.map(({ type }) => type)).toEqual(['thinking', 'text']);
      expect(usage).toMatchObject({ input: first.readings[1].input, output: Math.ceil((ANSWER.length + 11) / 2) });

      const second = await piAnswers(file);
      expect(second.outcome).toEqual(ANSWERED);
      expect(second.readings).toMatchObject([{ dropped: 0 }]);
      expect(JSON.stringify(second.requests).match(/Let me see/g)).toHaveLength(2);
    });

    test('a reply is cut at its cap', async () => {
      const { outcome, added } = await piAnswers(home.save(script), {
        ...pose,
        maxTokens: 20,
        settings: { compaction: { enabled: false } },
      });
      expect(outcome.unanswered).toHaveLength(1);
      expect(added.at(-1).message).toMatchObject({ stopReason: 'length', content: [{ text: ANSWER.slice(0, 80) }] });
    });

    test('Pi knows its overflow error, and compacts', async () => {
      for (let turn = 0; turn < 6; turn++) {
        script.user('word '.repeat(8000));
        script.assistant('Read.');
      }
      const limits = { window: 55_000, catalogWindow: 200_000, maxTokens: 2000 };
      const { outcome } = await piAnswers(home.save(script), { ...pose, ...limits });
      expect(outcome).toEqual({ unanswered: [], refusals: [expect.any(String)], compacted: true });
    });
  });

  test('stored thinking is judged by the context that it was made in', async () => {
    const think = (thinkingSignature) =>
      script.assistant(
        [
          { type: 'thinking', thinking: 'Hm.', thinkingSignature },
          { type: 'text', text: 'Yes.' },
        ],
        MODELS['anthropic-messages'],
      );
    const edit = (targetId, text) =>
      script.add({ type: 'context_edit', targetId, replacement: { content: [{ type: 'text', text }] } });
    const outcome = async (options) => (await piAnswers(home.save(script), options)).outcome;
    const prompt = script.user('First.');
    const reply = think('one');
    expect(await outcome({ pi: LEGACY_PI })).toEqual(ANSWERED);
    edit(prompt, 'Changed.');
    expect((await outcome()).refusals).toEqual([expect.stringContaining('different conversation')]);
    edit(reply, 'Yes.');
    script.user('Second.');
    think('two');
    expect(await outcome()).toEqual(ANSWERED);
    edit(prompt, 'First.');
    expect((await outcome()).refusals).toEqual([expect.stringContaining('different conversation')]);
  });
});
