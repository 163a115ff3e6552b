import { isRecord, type Entry, type Message } from './entry.ts';

/** The messages that an entry gives the context before any edit, as Pi makes them. */
export function storedMessages(entry: Entry): Message[] {
  const timestamp = entry.type === 'message' ? 0 : new Date(entry.timestamp).getTime();
  switch (entry.type) {
    case 'message': {
      const { message } = entry;
      if (!isRecord(message)) return [];
      if (message.role === 'system') return [message.content == null ? { ...message, content: '' } : message];
      const needsContent = message.role === 'user' || message.role === 'assistant' || message.role === 'toolResult';
      return [needsContent && message.content == null ? { ...message, content: [] } : message];
    }
    case 'custom_message': {
      const { customType, content, display, details } = entry;
      return [{ role: 'custom', customType, content: content ?? [], display, details, timestamp }];
    }
    case 'branch_summary':
      return entry.summary ? [{ role: 'branchSummary', summary: entry.summary, fromId: entry.fromId, timestamp }] : [];
    case 'compaction': {
      const { summary, tokensBefore, systemMessage } = entry;
      const message: Message = { role: 'compactionSummary', summary, tokensBefore, timestamp };
      return isRecord(systemMessage) ? [systemMessage, message] : [message];
    }
    case 'context_edit':
    case 'context_compaction':
    case 'label':
    case 'session_info':
    case 'model_change':
    case 'thinking_level_change':
    case 'usage':
    case 'model_usage':
    case 'title_change':
    case 'reset_boundary':
    case 'custom':
      return [];
    default:
      entry satisfies never;
      return [];
  }
}
