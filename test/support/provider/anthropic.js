import { imageSize } from 'image-size';

const MAX_IMAGE_BYTES = 5 * 1024 * 1024;
const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
const STOP_REASONS = { stop: 'end_turn', calls: 'tool_use', length: 'max_tokens' };

const blocksOf = (content = []) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const isThinking = ({ type }) => type === 'thinking' || type === 'redacted_thinking';
const ofType = (turn, wanted) => turn?.blocks.filter(({ type }) => type === wanted) ?? [];

function partsOf(role, block) {
  if (isThinking(block)) {
    return [{ role, type: 'thinking', text: block.thinking ?? '', signature: block.signature ?? block.data }];
  }
  if (block.type === 'image') return [{ role, type: 'image', text: block.source.data }];
  if (block.type === 'tool_use') return [{ role, type: 'call', text: block.name + JSON.stringify(block.input) }];
  if (block.type === 'tool_result') return blocksOf(block.content).flatMap((inner) => partsOf('tool', inner));
  return [{ role, type: 'text', text: block.text ?? JSON.stringify(block) }];
}

/** The API joins neighbouring messages of one role. */
function turnsOf(messages) {
  const turns = [];
  for (const { role, content } of messages.filter(({ role }) => role !== 'system')) {
    if (turns.at(-1)?.role !== role) turns.push({ role, blocks: [] });
    turns.at(-1).blocks.push(...blocksOf(content));
  }
  return turns;
}

function* blockFaults(block) {
  if (block.type === 'text' && !block.text.trim()) yield 'text content blocks must contain non-whitespace text';
  if (block.type === 'tool_use' && JSON.stringify(block.input).includes('"":')) yield 'input has an empty key';
  if (block.type === 'tool_use' && !(/^[\w-]+$/.test(block.id ?? '') && block.name)) {
    yield '`tool_use` needs a name, and an id that matches ^[a-zA-Z0-9_-]+$';
  }
  if (block.type === 'tool_result' && block.is_error && !block.content?.length) {
    yield 'tool_result: content cannot be empty if `is_error` is true';
  }
}

function* imageFaults(turns) {
  const images = turns
    .flatMap(({ blocks }) => blocks)
    .flatMap((block) => (block.type === 'tool_result' ? blocksOf(block.content) : block))
    .filter(({ type }) => type === 'image');
  if (images.length > 600) yield 'Too much media: more than 600 images';
  const longest = images.length > 20 ? 2000 : 8000;
  for (const { source } of images) {
    if (source.data.length > MAX_IMAGE_BYTES) {
      yield 'image exceeds 5 MB maximum';
      continue;
    }
    const { width, height, type } = imageSize(Buffer.from(source.data, 'base64'));
    if (Math.max(width, height) > longest) yield `image dimensions exceed max allowed size: ${longest} pixels`;
    if (source.media_type !== `image/${type.replace('jpg', 'jpeg')}`) yield 'Image does not match the media type';
  }
}

function* pairingFaults(turns) {
  const seen = new Set();
  for (const [at, turn] of turns.entries()) {
    const called = new Set(ofType(turns[at - 1], 'tool_use').map(({ id }) => id));
    const results = ofType(turn, 'tool_result');
    for (const { tool_use_id: id } of results) {
      if (!called.delete(id)) yield `unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${id}`;
    }
    for (const id of called)
      yield `\`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${id}`;
    if (results.some((result, place) => turn.blocks[place] !== result)) yield '`tool_result` blocks must come first';
    for (const { id } of ofType(turn, 'tool_use')) {
      if (seen.has(id)) yield `\`tool_use\` ids must be unique: ${id}`;
      seen.add(id);
    }
  }
}

function* manualThinkingFaults({ thinking, max_tokens: cap }, turns) {
  if (thinking.budget_tokens >= cap) yield '`max_tokens` must be greater than `thinking.budget_tokens`';
  const prompt = turns.findLastIndex((turn) => turn.role === 'user' && ofType(turn, 'tool_result').length === 0);
  const opening = turns[prompt + 1]?.blocks[0];
  const endsInResult = turns.at(-1)?.blocks.at(-1)?.type === 'tool_result';
  if (endsInResult && opening && !isThinking(opening)) {
    yield 'When `thinking` is enabled, a final `assistant` message must start with a thinking block';
  }
}

function eventsOfPart({ type, text, signature, id, name, input }) {
  if (type === 'text')
    return [
      { type, text: '' },
      { type: 'text_delta', text },
    ];
  if (type === 'call') {
    return [
      { type: 'tool_use', id, name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    ];
  }
  return [
    { type, thinking: '' },
    { type: 'thinking_delta', thinking: text },
    { type: 'signature_delta', signature },
  ];
}

/** Anthropic's Messages API. */
export const anthropic = {
  setup: ({ system, tools }) => blocksOf(system).map(({ text }) => text) + JSON.stringify(tools ?? []),
  parts: ({ messages }) =>
    messages.flatMap(({ role, content }) => blocksOf(content).flatMap((block) => partsOf(role, block))),
  cap: (request) => request.max_tokens,
  dropsStale: ({ thinking }) => thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block',
  error: (message) => ({ type: 'error', error: { type: 'invalid_request_error', message } }),
  overflow: ({ input, window }) => input > window && `prompt is too long: ${input} tokens > ${window} maximum`,

  *faults(request) {
    for (const { role, content } of request.messages) {
      if (role !== 'system' && content.length === 0) yield 'all messages must have non-empty content';
      for (const block of blocksOf(content)) yield* blockFaults(block);
    }
    const turns = turnsOf(request.messages);
    if (turns.at(-1)?.role !== 'user') yield 'The conversation must end with a user message';
    if (turns.some(({ blocks }) => isThinking(blocks.at(-1) ?? {}))) {
      yield 'The final block in an assistant message cannot be `thinking`';
    }
    if (JSON.stringify(request).length > MAX_REQUEST_BYTES) yield 'Request exceeds the maximum size';
    yield* pairingFaults(turns);
    yield* imageFaults(turns);
    if (request.thinking?.type === 'enabled') yield* manualThinkingFaults(request, turns);
  },

  *events({ parts, stop, input, output }) {
    const usage = { input_tokens: input, output_tokens: 0 };
    yield { type: 'message_start', message: { id: 'msg_1', role: 'assistant', content: [], usage } };
    for (const [index, part] of parts.entries()) {
      const [content_block, ...deltas] = eventsOfPart(part);
      yield { type: 'content_block_start', index, content_block };
      for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
      yield { type: 'content_block_stop', index };
    }
    yield { type: 'message_delta', delta: { stop_reason: STOP_REASONS[stop] }, usage: { output_tokens: output } };
    yield { type: 'message_stop' };
  },
};
