const isInstruction = ({ role }) => role === 'system' || role === 'developer';
const isOutput = (item) => item?.role === 'assistant' || item?.type === 'function_call';
const blocksOf = (content = []) => (typeof content === 'string' ? [{ text: content }] : content);

/** Pi makes up an id for text that came without one. */
const issuedId = ({ id }) => (id?.startsWith('msg_pi_') ? undefined : id);

function partsOf(item) {
  if (item.type === 'reasoning') {
    const text = (item.summary ?? []).map(({ text }) => text).join('');
    return [{ role: 'assistant', type: 'thinking', text, signature: item.id }];
  }
  const itemId = issuedId(item);
  if (item.type === 'function_call')
    return [{ role: 'assistant', type: 'call', text: item.name + item.arguments, itemId }];
  const role = item.role ?? 'tool';
  return blocksOf(item.content ?? item.output).map(({ text, image_url: image }) =>
    image ? { role, type: 'image', text: image } : { role, type: 'text', text, itemId },
  );
}

function itemOf({ type, text, signature, id, itemId, name, input }) {
  if (type === 'thinking') {
    return {
      type: 'reasoning',
      id: signature,
      summary: [{ type: 'summary_text', text }],
      encrypted_content: signature,
    };
  }
  if (type === 'call')
    return { type: 'function_call', id: itemId, call_id: id, name, arguments: JSON.stringify(input) };
  return { type: 'message', id: itemId, role: 'assistant', content: [{ type: 'output_text', text }] };
}

function* reasoningFaults(input, signatures) {
  const sent = new Set(input.map(({ id }) => id));
  for (const [at, item] of input.entries()) {
    const required = signatures.reasoningOf(item.id);
    if (required && !sent.has(required)) {
      yield `Item '${item.id}' of type '${item.type}' was provided without its required 'reasoning' item: '${required}'.`;
    }
    const next = input[at + 1];
    if (item.type !== 'reasoning' || next?.type === 'reasoning') continue;
    const follower = signatures.followerOf(item.id);
    if (!isOutput(next) || (follower && next.id !== follower)) {
      yield `Item '${item.id}' of type 'reasoning' was provided without its required following item.`;
    }
  }
}

/** OpenAI's Responses API. */
export const responses = {
  setup: ({ input, tools }) => JSON.stringify([input.filter(isInstruction), tools]),
  parts: ({ input }) => input.filter((item) => !isInstruction(item)).flatMap(partsOf),
  cap: (request) => request.max_output_tokens,
  dropsStale: () => true,
  error: (message) => ({ error: { message, type: 'invalid_request_error' } }),
  overflow: ({ input, window }) =>
    input > window && 'Your input exceeds the context window of this model. Please adjust your input and try again.',

  *faults({ input, max_output_tokens: cap }, signatures) {
    if (cap < 16) yield "Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16";
    const waiting = new Set();
    const ids = new Set();
    for (const { type, id, call_id: callId, name } of input) {
      if (id && ids.has(id)) yield `Duplicate item found with id ${id}.`;
      ids.add(id);
      if (type === 'function_call' && !(callId && name)) yield "Invalid 'call_id' or 'name': empty string";
      if (type === 'function_call') waiting.add(callId);
      if (type === 'function_call_output' && !waiting.delete(callId)) {
        yield `No tool call found for function call output with call_id ${callId}.`;
      }
    }
    for (const callId of waiting) yield `No tool output found for function call ${callId}.`;
    yield* reasoningFaults(input, signatures);
  },

  *events({ parts, stop, input, output }) {
    yield { type: 'response.created', response: { id: 'resp_1' } };
    const items = parts.map(itemOf);
    for (const [output_index, item] of items.entries()) {
      yield { type: 'response.output_item.added', output_index, item };
      yield { type: 'response.output_item.done', output_index, item };
    }
    const usage = { input_tokens: input, output_tokens: output, total_tokens: input + output };
    const ending =
      stop === 'length'
        ? { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } }
        : { status: 'completed' };
    yield { type: `response.${ending.status}`, response: { id: 'resp_1', output: items, usage, ...ending } };
  },
};
