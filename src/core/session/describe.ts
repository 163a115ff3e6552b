import { isDraftData, isStateData, isTransactionData, type Block } from './midcompact-records.ts';
import { asCount, asText, CUSTOM, isRecord } from './entry.ts';
import type { DeletionRecord, Entry, Message, Replacement, Role, Usage } from './entry.ts';
import { blocksOf, isFailure, isUnsent, roughTokens, stringsIn } from './message.ts';
import { isPlainThinking, staleReasoningOf } from './providers.ts';
import { Flag, Kind, type BlockSpan, type Note } from './skeleton.ts';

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
export function stringChars(value: unknown): number {
  let chars = 0;
  for (const text of stringsIn(value)) chars += text.length + 12;
  return chars;
}

const FLAG_OF_REASONING = { refused: Flag.boundThinking, dropped: Flag.droppedThinking, kept: 0 };

/** The words around a block's summary, in characters. */
const SUMMARY_FRAME = 120;

/** The rough tokens of a message, as the skeleton counts them. */
export function textTokens(message: Message): number {
  return roughTokens(message, stringChars);
}

function describeMessage(message: Message): Description {
  if (message.role === 'assistant' && message.coppice) return { kind: Kind.sizeReply };
  let flags = (isFailure(message) ? Flag.failure : 0) | (isUnsent(message) ? Flag.unsent : 0);
  const blocks = blocksOf(message);
  for (const block of blocks) if (block.type !== 'text' || block.text) flags |= FLAG_OF_BLOCK[block.type];
  if (flags & Flag.thinking && message.role === 'assistant') {
    flags |= FLAG_OF_REASONING[staleReasoningOf(asText(message.model))];
    if (blocks.every((block) => block.type !== 'thinking' || isPlainThinking(block))) flags |= Flag.plainThinking;
  }
  if (message.role === 'assistant' && !isRecord(message.usage?.cost)) flags |= Flag.noUsage;
  const kind = KIND_OF_ROLE.get(message.role) ?? Kind.otherMessage;
  return { kind, flags, tokens: textTokens(message), usage: (message as { usage?: Usage }).usage };
}

function describeEdit(targetId: unknown, replacement: Replacement): Description {
  const { tokens = 0, flags = 0 } = describeMessage({ role: 'user', content: replacement?.content ?? [] });
  const thinks = (flags & Flag.thinking) !== 0;
  const note: Note = { type: 'edit', targetId: asText(targetId), omits: replacement === null, tokens, thinks };
  return { kind: Kind.contextEdit, note };
}

function describeDeletion({ deletedTargets, stats }: Partial<DeletionRecord>, isOwnEntry: boolean): Description {
  if (!Array.isArray(deletedTargets)) return { kind: Kind.unknown };
  const idsOf = (isWhole: boolean): string[] => {
    const targets = deletedTargets.filter((target) => isRecord(target) && (target.kind === 'entry') === isWhole);
    return [...new Set(targets.map(({ entryId }) => asText(entryId)))];
  };
  const tokens = asCount(stats?.tokensBefore) - asCount(stats?.tokensAfter);
  const atomic = isOwnEntry ? { whole: idsOf(true), partial: idsOf(false), tokens } : undefined;
  return { kind: Kind.deletion, note: { type: 'deletion', targets: deletedTargets.length, atomic } };
}

export function spanOf({ id, entryIds, topic, summary }: Block): BlockSpan {
  const tokens = Math.ceil((SUMMARY_FRAME + asText(topic).length + summary.length) / 4);
  return { id, firstId: asText(entryIds[0]), lastId: asText(entryIds.at(-1)), tokens };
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
      spans: data.blocks.map(spanOf),
      addedBlockIds: stringsIn(data.lastCommit?.addedBlockIds),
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
    case 'custom_message': {
      const { customType, content, excludeFromContext } = entry;
      return describeMessage({ role: 'custom', customType, content: content ?? [], excludeFromContext });
    }
    case 'branch_summary':
      return { kind: Kind.branchSummary, tokens: Math.ceil(asText(entry.summary).length / 4), usage: entry.usage };
    case 'compaction': {
      const note: Note = {
        type: 'compaction',
        firstKeptId: asText(entry.firstKeptEntryId) || null,
        tokensBefore: asCount(entry.tokensBefore),
        form: entry.details?.strategy === 'verbatim-lines' ? 'lines' : 'summary',
      };
      const system = isRecord(entry.systemMessage) ? textTokens(entry.systemMessage) : 0;
      const tokens = system + Math.ceil(asText(entry.summary).length / 4);
      return { kind: Kind.compaction, tokens, usage: entry.usage, note };
    }
    case 'reset_boundary':
      return { kind: Kind.compaction, note: { type: 'compaction', firstKeptId: null, tokensBefore: 0, form: 'reset' } };
    case 'context_edit':
      return entry.replacement === undefined ? { kind: Kind.unknown } : describeEdit(entry.targetId, entry.replacement);
    case 'context_compaction':
      return describeDeletion(entry, true);
    case 'label':
      return {
        kind: Kind.label,
        note: { type: 'label', targetId: asText(entry.targetId), label: asText(entry.label) },
      };
    case 'session_info':
      return { kind: Kind.name, note: { type: 'name', name: asText(entry.name).trim() } };
    case 'title_change':
      return { kind: Kind.name, note: { type: 'name', name: asText(entry.title).trim() } };
    case 'model_change':
      return {
        kind: Kind.model,
        note: { type: 'setting', value: asText(entry.modelId) || asText(entry.model).replace(/^[^/]*\//, '') },
      };
    case 'thinking_level_change':
      return { kind: Kind.thinkingLevel, note: { type: 'setting', value: asText(entry.thinkingLevel) } };
    case 'usage':
    case 'model_usage':
      return { kind: Kind.usage, usage: entry.usage };
    case 'custom':
      return describeCustom(asText(entry.customType), entry.data);
    default:
      entry satisfies never;
      return { kind: Kind.unknown };
  }
}
