import { Script } from './script.js';

/** A reply's fields for a request of `input` tokens, at a dollar for a million. */
export function usageOf(input, output) {
  const [prompt, cost] = [
    Math.round(input),
    { input: input / 1e6, output: 0, cacheRead: 0, cacheWrite: 0, total: input / 1e6 },
  ];
  return { usage: { input: prompt, output, cacheRead: 0, cacheWrite: 0, totalTokens: prompt + output, cost } };
}

/** One prompt and twenty reads, a0002 to a0021, which fill about `tokens`. `lead(at)` starts each reply. */
export function longSession({ tokens = 79_000, lead = () => [], calls = 1, ...model } = {}) {
  const script = new Script();
  const fields = (at) => ({ ...model, ...usageOf(1500 + (at * (tokens - 1500)) / 20, 30) });
  const output = (at) => `OUTPUT-${at} ${'x '.repeat(((tokens - 1500) / 20 - 30) * (2 / calls))}`;
  script.user('Read everything');
  const reads = Array.from({ length: 20 }, (_, at) => {
    const own = Array.from({ length: calls }, (__, call) => ['read', { path: `${at}-${call}.ts` }, output(at)]);
    return script.exchange(own, lead(at), fields(at));
  });
  script.assistant([...lead(20), { type: 'text', text: 'All read.' }], fields(20));
  return { script, reads };
}
