import type { Message } from '../session/entry.ts';
import { stringsIn } from '../session/message.ts';
import type { Block, FileActivity } from '../session/midcompact-records.ts';

type Worded = Pick<Block, 'id' | 'topic' | 'summary' | 'fileActivity'>;

export function filesIn({ fileActivity }: Pick<Block, 'fileActivity'>, field: keyof FileActivity): string[] {
  return stringsIn(fileActivity?.[field]);
}

function filesText(block: Worded): string {
  const list = (title: string, field: keyof FileActivity): string => {
    const paths = filesIn(block, field).map((path) => JSON.stringify(path));
    return paths.length > 0 ? `\n${title}: ${paths.join(', ')}` : '';
  };
  const lists = list('Files read', 'readPaths') + list('Files written or edited', 'writePaths');
  return lists && `\n${lists}`;
}

/** The text that an edited message carries for stock Pi. It names no tool, since none may be installed. */
export function carriedText(block: Worded): string {
  const { id, topic, summary } = block;
  return `[Midcompact summary ${id}${topic ? `: ${topic}` : ''}]\n${summary}${filesText(block)}\n\nOriginal block: ${id}`;
}

/** The block that a carried text stands for. */
export function carriedBlockId(text: string): string | undefined {
  return /^\[Midcompact summary ([^\s:\]]+)[:\]]/.exec(text)?.[1];
}

/** A carried or projected text without its block's id, which would mean another block in another session. */
export function standaloneSummary(text: string): string {
  return text.replace(/^\[Midcompact summary [^\s:\]]+/, '[Summary').replace(/\n\nOriginal block: \S+(\n.*)?$/, '');
}

/** The text that pi-midcompact puts in a block's place. */
export function projectedText(block: Worded): string {
  return `${carriedText(block)}\nUse midcompact(action="recall", ref="${block.id}") if exact details are needed.`;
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
