/** What providers ask of a reply that is sent back to them. Pi sends reasoning only to the model that wrote it. */
import { phrase, type Phrase } from '../phrase.ts';
import {
  asText,
  isRecord,
  type Content,
  type ContentBlock,
  type Message,
  type ThinkingBlock,
  type ToolCall,
} from './entry.ts';
import { blocksOf, type UnknownBlock } from './message.ts';

/** What becomes of a model's reasoning once anything before it has changed. */
export type StaleReasoning = 'refused' | 'dropped' | 'kept';

const CLAUDE = /claude-(fable|mythos|opus|sonnet|haiku)-(?:(latest)|(\d{1,2})(?!\d)(?:[-.](\d{1,2})(?!\d))?)/;
const GPT = /gpt-(\d+)(?:\.(\d+))?/;

function isAtLeast(major: string, minor = '0', [leastMajor, leastMinor]: [number, number]): boolean {
  return Number(major) > leastMajor || (Number(major) === leastMajor && Number(minor) >= leastMinor);
}

/** Judged by the model's id, which gateways only put a prefix or a suffix on. */
export function staleReasoningOf(model: string): StaleReasoning {
  const claude = CLAUDE.exec(model);
  if (claude) {
    const [, family, isLatest, major, minor] = claude;
    const firstToBind: [number, number] = family === 'fable' || family === 'mythos' ? [5, 1] : [5, 5];
    return isLatest || isAtLeast(major, minor, firstToBind) ? 'refused' : 'kept';
  }
  const gpt = GPT.exec(model);
  return gpt && isAtLeast(gpt[1], gpt[2], [6, 2]) ? 'dropped' : 'kept';
}

/** Gemini refuses a reply with a call unless a prompt or a tool result comes directly before it. */
export function needsAlternatingTurns(model: string): boolean {
  return model.includes('gemini');
}

export function isThinking(block: ContentBlock | UnknownBlock): boolean {
  if (block.type !== 'unknown') return block.type === 'thinking';
  return isRecord(block.raw) && asText(block.raw.type).includes('thinking');
}

/** Chat Completions keeps in a signature's place the name of the field that the text goes back in. */
const NO_SIGNATURE = /^(|reasoning|reasoning_content|reasoning_text)$/;

/** Whether thinking is sent as the text that it shows. A provider refuses or ignores a change to signed thinking. */
export function isPlainThinking(block: ThinkingBlock): boolean {
  return !block.redacted && NO_SIGNATURE.test(block.thinkingSignature ?? '');
}

/** OpenAI's Responses API takes a reasoning item only together with the item that followed it. */
export function pairsReasoning(message: Message): boolean {
  return message.role === 'assistant' && asText(message.api).includes('responses');
}

/** A reply's content without the thinking that its provider would refuse in a changed context. */
export function withSoundThinking(
  reply: Message,
  content: Content,
  hasChanged: (block: ThinkingBlock) => boolean,
): Content {
  if (reply.role !== 'assistant' || pairsReasoning(reply) || !Array.isArray(content)) return content;
  const isBound = staleReasoningOf(asText(reply.model)) === 'refused';
  const isSpoilt = content.some((block) => block?.type === 'thinking' && !isPlainThinking(block) && hasChanged(block));
  return isBound || isSpoilt ? content.filter((block) => !block || !isThinking(block)) : content;
}

/** Why a reply's thinking cannot go while the rest of it stays, if it cannot. */
export function obstacleToThinking(message: Message): Phrase | undefined {
  const isOptional = message.role === 'assistant' && /claude|gemini/.test(asText(message.model));
  const hasCalls = blocksOf(message).some(({ type }) => type === 'toolCall');
  const isNeeded = pairsReasoning(message) || (hasCalls && !isOptional);
  return isNeeded ? phrase('its provider needs this reasoning with the rest of the reply') : undefined;
}

/** The blocks of a message that leave if those at `positions` do. It is all of them if the rest would be refused. */
export function blocksLeavingWith(message: Message, positions: ReadonlySet<number>): Set<number> {
  const blocks = blocksOf(message);
  const all = [...blocks.keys()];
  const thinking = all.filter((at) => isThinking(blocks[at]));
  const staying = all.filter((at) => !positions.has(at));
  if (staying.every((at) => isThinking(blocks[at]))) return new Set(all);
  if (pairsReasoning(message)) {
    return new Set(thinking.some((at) => positions.has(at) || positions.has(at + 1)) ? all : positions);
  }
  // Claude takes all of a reply's thinking or none, and no reply that ends in it.
  const losesThinking = thinking.some((at) => positions.has(at)) || isThinking(blocks[staying[staying.length - 1]]);
  return new Set(losesThinking ? [...positions, ...thinking] : positions);
}

/** Content less some blocks. Gemini signs only a reply's first call, so that signature moves to the first that stays. */
export function contentWithout(content: ContentBlock[], positions: ReadonlySet<number>): ContentBlock[] {
  const isCall = (block: ContentBlock): block is ToolCall => block?.type === 'toolCall';
  const thoughtSignature = content.find(isCall)?.thoughtSignature;
  const kept = content.filter((_, position) => !positions.has(position));
  const first = kept.find(isCall);
  return kept.map((block) => (block === first && thoughtSignature ? { thoughtSignature, ...first } : block));
}
