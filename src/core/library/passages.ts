import { isDraftData, isStateData } from '../session/midcompact-records.ts';
import { asText, CUSTOM, isRecord, type Entry, type Message } from '../session/entry.ts';
import { blocksOf, blockText, stringsIn, textOf } from '../session/message.ts';

/** In order of rank. The index stores a role by its place here. */
export const ROLES = ['label', 'user', 'summary', 'assistant', 'thinking', 'call', 'result', 'other'] as const;
export type PassageRole = (typeof ROLES)[number];

/** A piece of an entry's text that search finds as one. */
export interface Passage {
  role: PassageRole;
  tool: string;
  text: string;
}

function passage(role: PassageRole, text: string, tool = ''): Passage {
  return { role, tool, text };
}

function messagePassages(message: Message): Passage[] {
  switch (message.role) {
    case 'user':
      return [passage('user', textOf(message))];
    case 'assistant':
      return [
        passage('assistant', `${textOf(message)}\n${asText(message.errorMessage)}`.trim()),
        ...blocksOf(message).flatMap((block) => {
          if (block.type === 'thinking') return passage('thinking', blockText(block));
          return block.type === 'toolCall' ? passage('call', stringsIn(block.arguments).join('\n'), block.name) : [];
        }),
      ];
    case 'toolResult':
      return [passage('result', textOf(message), asText(message.toolName))];
    case 'bashExecution':
      return [passage('result', textOf(message), 'bash')];
    case 'branchSummary':
    case 'compactionSummary':
      return [passage('summary', textOf(message))];
    default:
      return [passage('other', textOf(message))];
  }
}

function summariesIn(customType: string, data: unknown): { topic?: string; summary: string }[] {
  if (customType === CUSTOM.draft && isDraftData(data)) return data.ranges;
  if (customType !== CUSTOM.state || !isStateData(data)) return [];
  // A state repeats the blocks of every commit before it.
  const added = data.lastCommit?.addedBlockIds;
  return Array.isArray(added) ? data.blocks.filter(({ id }) => added.includes(id)) : data.blocks;
}

function allPassages(entry: Entry): Passage[] {
  switch (entry.type) {
    case 'message':
      return isRecord(entry.message) ? messagePassages(entry.message) : [];
    case 'custom_message':
      return [passage('other', textOf({ role: 'user', content: entry.content ?? [] }))];
    case 'compaction':
    case 'branch_summary':
      return [passage('summary', asText(entry.summary))];
    case 'context_edit':
      // Coppice's own edits repeat a block's summary or an original.
      return entry.coppice
        ? []
        : [passage('other', textOf({ role: 'user', content: entry.replacement?.content ?? [] }))];
    case 'label':
      return [passage('label', asText(entry.label))];
    case 'session_info':
      return [passage('label', asText(entry.name))];
    case 'title_change':
      return [passage('label', asText(entry.title))];
    case 'custom':
      return summariesIn(entry.customType, entry.data).map(({ topic, summary }) =>
        passage('summary', `${asText(topic)}\n${asText(summary)}`.trim()),
      );
    default:
      return (entry.type as string) === 'session_summary'
        ? [passage('summary', asText((entry as { summary?: unknown }).summary))]
        : [];
  }
}

export function passagesOf(entry: Entry): Passage[] {
  return allPassages(entry).filter(({ text }) => text);
}

/** Where a hit in an entry leads. A label is shown on the entry that it names. */
export function landingOf(entry: Entry): string {
  return (entry.type === 'label' && asText(entry.targetId)) || entry.id;
}
