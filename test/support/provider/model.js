import { anthropic } from './anthropic.js';
import { completions } from './completions.js';
import { google } from './google.js';
import { responses } from './responses.js';
import { bindsReasoning, Signatures } from './signatures.js';

/**
 * The wire formats, by Pi's name for them. Each reads a request as its `setup` (system prompt and tools) and a flat list of
 * `parts`, `{ role, type: 'text' | 'thinking' | 'call' | 'image', text, signature?, itemId? }`, and names its `faults`.
 */
export const FORMATS = {
  'anthropic-messages': anthropic,
  'openai-completions': completions,
  'openai-responses': responses,
  'google-generative-ai': google,
};

const IMAGE_TOKENS = 1200;
const STALE = 'Invalid `signature` in `thinking` block. The block is bound to a different conversation.';
const ALTERED = '`thinking` or `redacted_thinking` blocks cannot be modified.';

const newId = (prefix) => `${prefix}_${crypto.randomUUID().replaceAll('-', '')}`;

function replyParts({ thinking, text, calls = [] }) {
  const parts = [];
  if (thinking) parts.push({ type: 'thinking', text: thinking, signature: newId('rs') });
  if (text) parts.push({ type: 'text', text, itemId: newId('msg') });
  for (const [name, input] of calls) {
    parts.push({
      type: 'call',
      text: name + JSON.stringify(input),
      id: newId('call'),
      itemId: newId('fc'),
      name,
      input,
    });
  }
  return parts.map((part) => ({ role: 'assistant', ...part }));
}

/** The start of a reply that fits in `room` characters. A call is sent whole or not at all. */
function cut(parts, room) {
  const kept = [];
  for (const part of parts) {
    if (part.text.length > room) {
      if (room > 0 && part.type !== 'call') kept.push({ ...part, text: part.text.slice(0, room) });
      return { parts: kept, stop: 'length' };
    }
    kept.push(part);
    room -= part.text.length;
  }
  return { parts, stop: parts.some(({ type }) => type === 'call') ? 'calls' : 'stop' };
}

/** A model that judges, counts and cuts as its provider does. It has no words of its own. */
export class StrictModel {
  signatures = new Signatures();

  constructor({ api, window, charsPerToken = 4 }) {
    this.format = FORMATS[api];
    this.window = window;
    this.charsPerToken = charsPerToken;
  }

  #tokens(parts, setup = '') {
    const images = parts.filter(({ type }) => type === 'image').length;
    const chars = parts.reduce((sum, { type, text }) => sum + (type === 'image' ? 0 : text.length), setup.length);
    return Math.ceil(chars / this.charsPerToken) + images * IMAGE_TOKENS;
  }

  /** Takes the signatures in a request as made where they stand. */
  learn(request) {
    this.signatures.learn(this.format.parts(request));
  }

  /** Gives the request's `faults`, its size (`input`), its reply `cap`, and how much stale reasoning was `dropped`. */
  read(request) {
    const { format, signatures, window } = this;
    const [sent, setup, cap] = [format.parts(request), format.setup(request), format.cap(request)];
    const stale = bindsReasoning(request.model) ? signatures.stale(sent, setup) : [];
    const dropped = format.dropsStale?.(request) ? stale : [];
    const parts = sent.filter((part) => !dropped.includes(part));
    const input = this.#tokens(parts, setup);

    const faults = [...format.faults(request, signatures)];
    if (stale.length > dropped.length) faults.push(STALE);
    if (parts.some((part) => signatures.isAltered(part))) faults.push(ALTERED);
    const overflow = format.overflow({ input, cap, window });
    if (overflow) faults.push(overflow);
    if (faults.length === 0) signatures.learn(parts);
    return { faults, input, cap, dropped: dropped.length, parts, setup };
  }

  /** The stream that answers a request which `read` has passed, with as much of `reply` as may be sent. */
  answer({ parts: before, setup, input, cap = Infinity }, reply) {
    const room = Math.floor(Math.min(cap, this.window - input) * this.charsPerToken);
    const { parts, stop } = cut(replyParts(reply), room);
    this.signatures.issue([...before, ...parts], setup);
    return [...this.format.events({ parts, stop, input: reply.inputTokens ?? input, output: this.#tokens(parts) })];
  }
}
