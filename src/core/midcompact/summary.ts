import type { Message } from '../session/entry.ts';
import type { Block } from './records.ts';

type Worded = Pick<Block, 'id' | 'topic' | 'summary'>;

function opening({ id, topic, summary }: Worded): string {
  return `[Midcompact summary ${id}${topic ? `: ${topic}` : ''}]\n${summary}\n\nOriginal block: ${id}`;
}

/** The text that an edited message carries for stock Pi. It names no tool, since none may be installed. */
export const carriedText = opening;

/** The block that a carried text stands for. */
export function carriedBlockId(text: string): string | undefined {
  return /^\[Midcompact summary ([^\s:\]]+)[:\]]/.exec(text)?.[1];
}

/** The text that pi-midcompact puts in a block's place. */
export function projectedText(block: Worded): string {
  return `${opening(block)}\nUse midcompact(action="recall", ref="${block.id}") if exact details are needed.`;
}

export function summaryMessage(block: Block, timestamp: number | undefined, content = projectedText(block)): Message {
  return {
    role: 'custom',
    customType: 'midcompact-summary',
    content,
    display: true,
    details: { blockId: block.id, originalApproxTokens: block.originalApproxTokens, topic: block.topic },
    timestamp,
  };
}
