import { isDraftData, isStateData, isTransactionData } from '../midcompact/records.ts';
import { asCount, asText, CUSTOM, isRecord } from './entry.ts';
import type { DeletionRecord, Entry, Message, Role, Usage } from './entry.ts';
import { blocksOf, isFailure, isUnsent, roughTokens, stringsIn } from './message.ts';
import { Flag, Kind, type Note } from './skeleton.ts';

/** An entry's row in the skeleton. */
export interface Description {
  kind: Kind;
  flags?: number;
  tokens?: number;
  usage?: Usage;
  note?: Note;
}

const KIND_OF_ROLE = new Map<string, Kind>(
  Object.entries({
    user: Kind.user,
    assistant: Kind.assistant,
    toolResult: Kind.toolResult,
    bashExecution: Kind.bash,
    system: Kind.system,
    custom: Kind.customMessage,
    branchSummary: Kind.otherMessage,
    compactionSummary: Kind.otherMessage,
  } satisfies Record<Role, Kind>),
);

const FLAG_OF_BLOCK = { text: Flag.text, toolCall: Flag.calls, thinking: Flag.thinking, image: Flag.image, unknown: 0 };

/** Close to the length of the JSON, without the cost of writing it for every call in a file. */
function stringChars(value: unknown): number {
  let chars = 0;
  for (const text of stringsIn(value)) chars += text.length + 12;
  return chars;
}

function describeMessage(message: Message): Description {
  let flags = (isFailure(message) ? Flag.failure : 0) | (isUnsent(message) ? Flag.unsent : 0);
  for (const block of blocksOf(message)) if (block.type !== 'text' || block.text) flags |= FLAG_OF_BLOCK[block.type];
  const kind = KIND_OF_ROLE.get(message.role) ?? Kind.otherMessage;
  return { kind, flags, tokens: roughTokens(message, stringChars), usage: (message as { usage?: Usage }).usage };
}

function describeDeletion({ deletedTargets, stats }: Partial<DeletionRecord>, atomic: boolean): Description {
  if (!Array.isArray(deletedTargets)) return { kind: Kind.unknown };
  const counted = isRecord(stats) && Object.values(stats).every((value) => typeof value === 'number');
  const note: Note = { type: 'deletion', atomic, targets: deletedTargets.length, stats: counted ? stats : undefined };
  return { kind: Kind.deletion, note };
}

function describeCustom(customType: string, data: unknown): Description {
  if (customType === CUSTOM.transaction && isTransactionData(data)) {
    return { kind: Kind.transaction, note: { type: 'transaction', id: data.id, anchorId: data.anchorEntryId } };
  }
  if (customType === CUSTOM.draft && isDraftData(data)) {
    const { transactionId, revision, ranges } = data;
    return { kind: Kind.draft, note: { type: 'draft', transactionId, revision, ranges: ranges.length } };
  }
  if (customType === CUSTOM.state && isStateData(data)) {
    const note: Note = {
      type: 'state',
      transactionId: asText(data.lastCommit?.transactionId),
      blocks: data.blocks.length,
      addedBlockIds: stringsIn(data.lastCommit?.addedBlockIds),
      savedTokens: asCount(data.lastCommit?.estimatedSavedTokens),
    };
    return { kind: Kind.state, note };
  }
  if (customType === CUSTOM.deletion && isRecord(data)) return describeDeletion(data, false);
  if (customType === CUSTOM.marker) return { kind: Kind.marker };
  return { kind: Kind.custom, note: { type: 'custom', customType } };
}

export function describe(entry: Entry): Description {
  switch (entry.type) {
    case 'message':
      return isRecord(entry.message) ? describeMessage(entry.message) : { kind: Kind.unknown };
    case 'custom_message':
      return describeMessage({ role: 'custom', customType: entry.customType, content: entry.content ?? [] });
    case 'branch_summary':
      return { kind: Kind.branchSummary, tokens: Math.ceil(asText(entry.summary).length / 4), usage: entry.usage };
    case 'compaction': {
      const note: Note = {
        type: 'compaction',
        firstKeptId: asText(entry.firstKeptEntryId) || null,
        tokensBefore: asCount(entry.tokensBefore),
        verbatimLines: entry.details?.strategy === 'verbatim-lines',
      };
      return { kind: Kind.compaction, tokens: Math.ceil(asText(entry.summary).length / 4), usage: entry.usage, note };
    }
    case 'context_edit': {
      if (entry.replacement === undefined) return { kind: Kind.unknown };
      const note: Note = { type: 'edit', targetId: asText(entry.targetId), omits: entry.replacement === null };
      return { kind: Kind.contextEdit, note };
    }
    case 'context_compaction':
      return describeDeletion(entry, true);
    case 'label':
      return {
        kind: Kind.label,
        note: { type: 'label', targetId: asText(entry.targetId), label: asText(entry.label) },
      };
    case 'session_info':
      return { kind: Kind.name, note: { type: 'name', name: asText(entry.name).trim() } };
    case 'model_change':
      return { kind: Kind.model, note: { type: 'setting', value: asText(entry.modelId) || asText(entry.model) } };
    case 'thinking_level_change':
      return { kind: Kind.thinkingLevel, note: { type: 'setting', value: asText(entry.thinkingLevel) } };
    case 'usage':
      return { kind: Kind.usage, usage: entry.usage };
    case 'custom':
      return describeCustom(asText(entry.customType), entry.data);
    default:
      entry satisfies never;
      return { kind: Kind.unknown };
  }
}
