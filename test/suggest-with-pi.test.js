import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Home } from './support/home.js';
import { ANSWER, ANSWERED, LEGACY_PI, oracle, piAnswers, scriptedProvider } from './support/pi.js';
import { COMPANION, RpcPi } from './support/rpc-pi.js';
import { Script } from './support/script.js';
import { codeOf, sessionAfter } from './support/work.js';

vi.setConfig({ testTimeout: 240_000 });

let home, pi, provider;
beforeEach(() => void (home = new Home()));
afterEach(async () => {
  await pi?.stop();
  provider?.close();
  home.remove();
});

const entriesOf = (file) => readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
const sent = (file) => JSON.stringify(home.json('context', file).messages);

function commit(file, ...options) {
  const plan = home.json('suggest', file, ...options);
  home.json('commit', file, home.write('plan.json', JSON.stringify(plan)), '--yes');
  return plan;
}

/** A model that reads a new file at each step, writes one now and then, and answers after every `steps` of them. */
function worker(steps) {
  return (_, count) => {
    if (count % (steps + 1) === steps) return { text: `Answer ${count}: the work is done.` };
    const name = `unit${count}x`;
    home.write(`${name}.ts`, codeOf(name, 60));
    const calls = [['read', { path: `${name}.ts` }]];
    if (count % 5 === 0) calls.push(['write', { path: `${name}.test.ts`, content: codeOf(`${name}Test`, 8) }]);
    return { text: count % 2 ? undefined : `Step ${count} comes next.`, calls };
  };
}

async function startPi(answer, options, script = new Script({ cwd: home.path })) {
  script.user('Keep prices in integer cents.');
  script.assistant('I will.');
  const file = home.save(script);
  provider = await scriptedProvider(home, answer, options);
  pi = await RpcPi.start(home, file, { args: provider.args });
  return file;
}

test.each([
  ['anthropic-messages', 'claude-sonnet-4-5'],
  ['anthropic-messages', 'claude-opus-5-5'],
  ['openai-responses', 'gpt-5.2'],
  ['openai-completions', 'deepseek-v4'],
  ['google-generative-ai', 'gemini-3-pro'],
])('on %s, %s answers after trims, summaries and deletions, one on top of the other', async (api, model) => {
  const file = await startPi(worker(14), { api, model, thinks: true });
  await pi.prompt('Do the work.');
  await pi.stop();
  const answers = async () => expect((await piAnswers(file, { inPlace: true })).outcome).toEqual(ANSWERED);

  expect(commit(file, '--target', '60%').trims).not.toEqual([]);
  await answers();
  expect(commit(file, '--verbatim', '--target', '90%').deletions).not.toEqual([]);
  await answers();
  expect(commit(file, '--target', '12%').ranges).not.toEqual([]);
  await answers();
});

test('a session goes on with Gemini after a plan that was made for another model', async () => {
  const file = home.save(sessionAfter(undefined, 60));
  expect(commit(file, '--target', '3%').ranges.some(({ keepsCall }) => keepsCall)).toBe(true);
  const gemini = { provider: 'scripted', api: 'google-generative-ai', model: 'gemini-3-pro' };
  expect((await piAnswers(file, gemini)).outcome).toEqual(ANSWERED);
});

test('Pi 0.84 sends the trims through the extension', async () => {
  const file = home.save(sessionAfter(undefined, 60));
  commit(file, '--target', '10%');
  const { outcome, requests, readings } = await piAnswers(file, { pi: LEGACY_PI, extensions: [COMPANION] });
  expect(outcome).toEqual(ANSWERED);
  const markers = (text) => text.match(/\[… \d+ \w+ cut[^\]]*\]/g);
  expect(markers(JSON.stringify(requests[0].messages))).toEqual(markers(sent(file)));
  expect(readings[0].input).toBeLessThan(15_000);
});

test('the model and the command line recall what a trim cut', async () => {
  let found;
  const script = sessionAfter((early) => early.tool('read', { path: 'src/tax.ts' }, codeOf('tax')), 4);
  script.header.cwd = home.path;
  const { id } = script.entries[2];
  const replies = [
    { calls: [['coppice_recall', { query: 'src/tax.ts' }]] },
    { calls: [['coppice_recall', { entry: id }]] },
    { text: ANSWER },
  ];
  const file = await startPi((request, count) => ((found = request.messages.slice(-3)), replies[count]), {}, script);
  await pi.command('/coppice compact 70');
  expect(sent(file)).not.toContain(JSON.stringify(codeOf('tax')));
  await pi.prompt('What was in the tax file?');

  expect(JSON.stringify(found[0])).toContain(`entry ${id}, result of read src/tax.ts`);
  expect(JSON.stringify(found[2])).toContain(JSON.stringify(codeOf('tax')).slice(1, -1));
  expect(home.json('recall', file, id).messages).toEqual([script.entries[2].message]);
});

test.each([
  ['anthropic-messages', 'claude-opus-5-5'],
  ['openai-responses', 'gpt-5.2'],
  ['google-generative-ai', 'gemini-3-pro'],
])('on %s, auto takes a run of five windows to its end in few steps, and all can be undone', async (api, model) => {
  const window = 50_000;
  const file = await startPi(worker(59), { api, model, window, maxTokens: 8000, thinks: true });
  home.write(
    `${home.dataDir.slice(home.path.length + 1)}/keep-rules.json`,
    JSON.stringify({ version: 1, rules: [{ by: 'path', pattern: 'unit3x.ts' }] }),
  );
  await pi.command('/coppice auto on');
  const prompts = ['Do the first half.', 'Do the second half.'];
  for (const prompt of prompts) await pi.prompt(prompt);
  await pi.stop();

  const entries = entriesOf(file);
  const stored = entries.filter(({ message }) => message && message.role !== 'system' && !message.coppice);
  expect(JSON.stringify(stored.map(({ message }) => message.content)).length / 4).toBeGreaterThan(5 * window);
  expect([provider.refusals, pi.errors, entries.filter(({ type }) => type === 'compaction')]).toEqual([[], [], []]);
  const steps = pi.notices.filter((text) => text.startsWith('Compacted verbatim'));
  expect(steps.length).toBeLessThanOrEqual(18);

  const last = JSON.stringify(provider.requests.at(-1));
  const said = stored.flatMap(({ message }) => JSON.stringify(message.content).match(/(Step|Answer) \d+[^"]*/g) ?? []);
  for (const words of [...prompts, ...said.slice(0, -1)]) expect(last).toContain(words);
  expect(last).toContain(JSON.stringify(codeOf('unit3x', 60)).slice(1, -1));
  expect(said.at(-1)).toBe('Answer 119: the work is done.');

  for (let left = steps.length; left > 0; left--) home.json('undo', file, '--yes');
  const withoutThinking = (messages) =>
    messages.flatMap(({ role, content }) =>
      role === 'system' ? [] : content.filter(({ type }) => type !== 'thinking'),
    );
  expect(withoutThinking(oracle.buildSessionContext(entriesOf(file).slice(1)).messages)).toEqual(
    withoutThinking(stored.map(({ message }) => message)),
  );
});
