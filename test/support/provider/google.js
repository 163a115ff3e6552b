const having = (turn, field) => turn?.parts.filter((part) => field in part) ?? [];

function partsOf(role, { text, thought, inlineData, functionCall: call, functionResponse: result }) {
  if (inlineData) return [{ role, type: 'image', text: inlineData.data }];
  if (call) return [{ role, type: 'call', text: call.name + JSON.stringify(call.args) }];
  if (!result) return [{ role, type: thought ? 'thinking' : 'text', text }];
  const images = (result.parts ?? []).flatMap((part) => partsOf('tool', part));
  return [{ role: 'tool', type: 'text', text: Object.values(result.response).join('') }, ...images];
}

function* orderFaults(contents) {
  for (const [at, turn] of contents.entries()) {
    const [calls, results] = [having(turn, 'functionCall'), having(turn, 'functionResponse')];
    if (calls.length > 0 && contents[at - 1]?.role !== 'user') {
      yield 'Please ensure that function call turn comes immediately after a user turn or after a function response turn.';
    }
    if (results.length > 0 && having(contents[at - 1], 'functionCall').length === 0) {
      yield 'Please ensure that function response turn comes immediately after a function call turn.';
    }
    if (calls.length > 0 && calls.length !== having(contents[at + 1], 'functionResponse').length) {
      yield 'Please ensure that the number of function response parts is equal to the number of function call parts.';
    }
  }
  if (contents.at(-1)?.role !== 'user') yield 'Requests ending with a model turn are not supported.';
}

/** Only the current turn is checked: the steps since the user last wrote. */
function* signatureFaults(contents) {
  const prompt = contents.findLastIndex((turn) => turn.role === 'user' && having(turn, 'text').length > 0);
  for (const step of contents.slice(prompt + 1)) {
    const [first] = having(step, 'functionCall');
    if (first && !first.thoughtSignature) yield 'Function call is missing a thought_signature in functionCall parts.';
  }
}

/** Google's generateContent API. */
export const google = {
  setup: ({ systemInstruction, tools }) => JSON.stringify([systemInstruction, tools]),
  parts: ({ contents }) =>
    contents.flatMap(({ role, parts }) =>
      parts.flatMap((part) => partsOf(role === 'model' ? 'assistant' : role, part)),
    ),
  cap: (request) => request.generationConfig?.maxOutputTokens,
  error: (message) => ({ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }),
  overflow: ({ input, window }) =>
    input > window && `The input token count (${input}) exceeds the maximum number of tokens allowed (${window}).`,

  *faults({ contents, model }) {
    if (contents.some(({ parts }) => parts.length === 0)) yield 'contents.parts must not be empty.';
    if (contents.some(({ parts }) => parts.some((part) => part.text === '' && !part.thoughtSignature))) {
      yield 'Unable to submit request because it must have a text parameter.';
    }
    yield* orderFaults(contents);
    if (!/gemini-[12]\b/.test(model)) yield* signatureFaults(contents);
  },

  *events({ parts, stop, input, output }) {
    const signed = parts.find(({ type }) => type === 'call') ?? parts.at(-1);
    const sent = parts.map((part) => ({
      ...(part.type === 'call'
        ? { functionCall: { id: part.id, name: part.name, args: part.input } }
        : { text: part.text }),
      ...(part.type === 'thinking' && { thought: true }),
      ...(part === signed && { thoughtSignature: btoa(crypto.randomUUID()) }),
    }));
    yield {
      candidates: [
        { content: { role: 'model', parts: sent }, finishReason: stop === 'length' ? 'MAX_TOKENS' : 'STOP' },
      ],
      usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
    };
  },
};
