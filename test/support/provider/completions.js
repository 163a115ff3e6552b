const STOP_REASONS = { stop: 'stop', calls: 'tool_calls', length: 'length' };

const isInstruction = ({ role }) => role === 'system' || role === 'developer';
const blocksOf = (content) => (typeof content === 'string' ? [{ text: content }] : (content ?? []));

function* partsOf({ role, content, reasoning_content: thinking, tool_calls: calls = [] }) {
  if (thinking) yield { role, type: 'thinking', text: thinking };
  for (const { text, image_url: image } of blocksOf(content)) {
    yield image ? { role, type: 'image', text: image.url } : { role, type: 'text', text };
  }
  for (const call of calls) yield { role, type: 'call', text: call.function.name + call.function.arguments };
}

function deltaOf({ type, text, id, name, input }, index) {
  if (type === 'thinking') return { reasoning_content: text };
  if (type === 'text') return { content: text };
  return { tool_calls: [{ index, id, type: 'function', function: { name, arguments: JSON.stringify(input) } }] };
}

/** OpenAI's Chat Completions API, with the rule on reasoning that DeepSeek and Kimi add to it. */
export const completions = {
  setup: ({ messages, tools }) => JSON.stringify([messages.filter(isInstruction), tools]),
  parts: ({ messages }) => messages.flatMap((message) => (isInstruction(message) ? [] : [...partsOf(message)])),
  cap: (request) => request.max_completion_tokens ?? request.max_tokens,
  error: (message) => ({ error: { message, type: 'invalid_request_error' } }),
  overflow: ({ input, cap = 0, window }) =>
    input + cap > window &&
    `This model's maximum context length is ${window} tokens. However, you requested ${input + cap} tokens ` +
      `(${input} in the messages, ${cap} in the completion). Please reduce the length of the messages or completion.`,

  *faults({ messages, model, thinking, tools }) {
    const wantsReasoning = /deepseek|kimi/i.test(model) && thinking?.type !== 'disabled' && tools?.length > 0;
    let waiting = new Set();
    for (const message of [...messages, { role: 'end' }]) {
      const { role, content, tool_calls: calls = [] } = message;
      if (role === 'tool') {
        if (!waiting.delete(message.tool_call_id)) {
          yield "messages with role 'tool' must be a response to a preceding message with 'tool_calls'";
        }
        continue;
      }
      for (const id of waiting) yield `An assistant message with 'tool_calls' must be followed by tool messages: ${id}`;
      waiting = new Set(calls.map(({ id }) => id));
      if (waiting.size < calls.length) yield "Duplicate value for 'tool_call_id'";
      if (calls.some((call) => !call.id || !call.function.name)) yield "Invalid 'tool_calls': empty string";
      if (['user', 'assistant'].includes(role) && !content?.length && calls.length === 0) {
        yield `the message with role '${role}' must not be empty`;
      }
      if (wantsReasoning && calls.length > 0 && message.reasoning_content === undefined) {
        yield 'The `reasoning_content` in the thinking mode must be passed back to the API.';
      }
    }
  },

  *events({ parts, stop, input, output }) {
    const chunk = (choice) => ({ id: 'chatcmpl-1', choices: [{ index: 0, ...choice }] });
    for (const [index, part] of parts.entries()) yield chunk({ delta: deltaOf(part, index) });
    const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
    yield { ...chunk({ delta: {}, finish_reason: STOP_REASONS[stop] }), usage };
  },
};
