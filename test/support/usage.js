/** A reply's fields for a request of `input` tokens, at a dollar for a million. */
export function usageOf(input, output) {
  const [prompt, cost] = [
    Math.round(input),
    { input: input / 1e6, output: 0, cacheRead: 0, cacheWrite: 0, total: input / 1e6 },
  ];
  return { usage: { input: prompt, output, cacheRead: 0, cacheWrite: 0, totalTokens: prompt + output, cost } };
}
