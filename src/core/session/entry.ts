/**
 * The shapes that Pi and its forks write. Files hold other things too, so code reads content through
 * `message.ts` and tells entries apart by the skeleton's `kind`.
 */

export interface TextBlock {
  type: 'text';
  text: string;
}
export interface ImageBlock {
  type: 'image';
  data: string;
  mimeType: string;
}
export interface ThinkingBlock {
  type: 'thinking';
  thinking: string;
  thinkingSignature?: string;
  redacted?: boolean;
}
export interface ToolCall {
  type: 'toolCall';
  id: string;
  name: string;
  arguments: Record<string, unknown>;
  thoughtSignature?: string;
}
export type ContentBlock = TextBlock | ImageBlock | ThinkingBlock | ToolCall;
export type Content = string | ContentBlock[];

export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  totalTokens?: number;
  /** Marks figures that Coppice worked out for a continued session. Nobody paid for them. */
  coppice?: { version: 1 };
  cost?: { input: number; output: number; cacheRead: number; cacheWrite: number; total: number };
}

export interface SystemMessage {
  role: 'system';
  content: Content;
  sections?: Record<string, string | null>;
  toolsAdded?: { name: string }[];
  toolsRemoved?: { name: string }[];
}
export interface UserMessage {
  role: 'user';
  content: Content;
}
export interface AssistantMessage {
  role: 'assistant';
  content: Content;
  api?: string;
  provider?: string;
  model?: string;
  usage?: Usage;
  stopReason?: string;
  errorMessage?: string;
  /** Marks the empty reply by which Coppice tells Pi the size of a changed context. */
  coppice?: { version: 1 };
}
export interface ToolResultMessage {
  role: 'toolResult';
  toolCallId: string;
  toolName: string;
  content: Content;
  details?: unknown;
  usage?: Usage;
  isError?: boolean;
  /** The calls that the tool made to other tools. */
  nestedCalls?: { calls?: unknown };
}
export interface BashMessage {
  role: 'bashExecution';
  command: string;
  output: string;
  exitCode?: number | null;
  cancelled?: boolean;
  truncated?: boolean;
  fullOutputPath?: string;
  fullOutputError?: string;
  excludeFromContext?: boolean;
}
export interface CustomMessage {
  role: 'custom';
  customType: string;
  content: Content;
  display?: boolean;
  excludeFromContext?: boolean;
  details?: unknown;
}
export interface BranchSummaryMessage {
  role: 'branchSummary';
  summary: string;
  fromId?: string | null;
}
export interface CompactionSummaryMessage {
  role: 'compactionSummary';
  summary: string;
  tokensBefore?: number;
}
export type Message = { timestamp?: number } & (
  | SystemMessage
  | UserMessage
  | AssistantMessage
  | ToolResultMessage
  | BashMessage
  | CustomMessage
  | BranchSummaryMessage
  | CompactionSummaryMessage
);
export type Role = Message['role'];

export interface Header {
  type: 'session';
  version?: number;
  id: string;
  timestamp?: string;
  cwd?: string;
  parentSession?: string;
  /** Version 1's name for `parentSession`. */
  branchedFrom?: string;
  /** The file is an excerpt, and this header stands in for the one that it lacks. */
  isMissing?: boolean;
  /** oh-my-pi's name for the session, and who gave it. */
  title?: string;
  titleSource?: string;
}

/** What a `context_edit` puts in a message's place. `null` omits the message. */
export type Replacement = { content: Content } | null;

export type DeletionTarget =
  { kind: 'entry'; entryId: string } | { kind: 'content_block'; entryId: string; blockIndex: number };

/** What a deletion may not touch. */
export type DeletionMode = 'standard' | 'critical_overflow';

export interface DeletionStats {
  objectsBefore: number;
  objectsAfter: number;
  objectsDeleted: number;
  tokensBefore: number;
  tokensAfter: number;
  percentReduction: number;
}

export interface DeletionRecord {
  deletedTargets: DeletionTarget[];
  protectedEntryIds: string[];
  stats: DeletionStats;
}

export type EntryBody =
  | { type: 'message'; message: Message }
  | {
      type: 'custom_message';
      customType: string;
      content?: Content;
      display?: boolean;
      details?: unknown;
      excludeFromContext?: boolean;
    }
  | { type: 'branch_summary'; summary: string; fromId?: string; usage?: Usage; fromHook?: boolean }
  | {
      type: 'compaction';
      summary: string;
      firstKeptEntryId?: string | null;
      /** Version 1 counts parsed lines, the header included. */
      firstKeptEntryIndex?: number;
      tokensBefore?: number;
      systemMessage?: Message;
      details?: { strategy?: string };
      usage?: Usage;
    }
  | { type: 'context_edit'; targetId: string; replacement: Replacement }
  | ({ type: 'context_compaction'; promptVersion: 1; backupPath?: string } & DeletionRecord)
  | { type: 'label'; targetId: string; label?: string }
  | { type: 'session_info'; name?: string }
  | { type: 'title_change'; title?: string }
  | { type: 'reset_boundary' }
  | { type: 'model_change'; provider?: string; modelId?: string; model?: string }
  | { type: 'thinking_level_change'; thinkingLevel: string }
  | { type: 'usage' | 'model_usage'; usage: Usage; model?: string }
  | { type: 'custom'; customType: string; data?: unknown };

/** On every line that Coppice writes: which append it belongs to, so that one cut short can be recognised. */
export interface BatchStamp {
  version: 1;
  batch: string;
  step: number;
  /** On step 0, how many lines complete the batch. A closing label is not counted, since forks drop labels. */
  steps?: number;
  /** On step 0, the last entry of the file as the writer saw it. */
  after?: string | null;
  /** On step 0, what the user asked for. */
  change?: { kind: string };
  /** On step 0, an earlier batch that this one finishes, undoes or applies again. */
  settles?: string;
  /** On step 0 of an undo, that its change was the latest in force. 0.1.0 could undo a commit under later changes. */
  inOrder?: boolean;
  /**
   * On step 0, the replies that the batch leaves without their stale reasoning, each with the entry or the edit that
   * holds its content whole.
   */
  withheld?: Record<string, string>;
  /** On step 0 of a repair, the entry that Pi's history began with before. */
  rejoined?: string;
  /** On a line that repeats an entry of another branch, that entry. */
  copyOf?: string;
}

export type Entry = EntryBody & { id: string; parentId: string | null; timestamp: string; coppice?: BatchStamp };

/** The `customType` of the `custom` entries that Coppice understands. */
export const CUSTOM = {
  transaction: 'midcompact-transaction',
  draft: 'midcompact-draft',
  state: 'midcompact-state',
  deletion: 'coppice-deletion',
  marker: 'coppice-marker',
} as const;

/** Adds nothing to any context. Being the last line, it is where Pi resumes. */
export const MARKER: EntryBody = { type: 'custom', customType: CUSTOM.marker, data: { version: 1 } };

const NONE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
export const NO_USAGE = { ...NONE, totalTokens: 0, cost: { ...NONE, total: 0 } } satisfies Usage;

export const NEWEST_VERSION = 3;

/** Pi compares loosely, so to it "3" is version 3. */
export function versionOf({ version }: Pick<Header, 'version'>): number {
  return typeof version === 'number' ? version : Number(asText(version)) || 1;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** The size of the request that a reply answered. */
export function promptTokensOf(usage: Usage): number {
  const parts = asCount(usage.input) + asCount(usage.cacheRead) + asCount(usage.cacheWrite);
  return parts || Math.max(asCount(usage.totalTokens) - asCount(usage.output), 0);
}

/** Pi lets an extension add no field to a line, so a batch written inside Pi opens with a marker that holds its stamp. */
export function stampOf(entry: Entry): BatchStamp | undefined {
  const isMarker = entry.type === 'custom' && entry.customType === CUSTOM.marker && isRecord(entry.data);
  const stamp = entry.coppice ?? (isMarker ? (entry.data as { coppice?: unknown }).coppice : undefined);
  return isRecord(stamp) ? (stamp as unknown as BatchStamp) : undefined;
}

export function asCount(value: unknown): number {
  return typeof value === 'number' && value > 0 && value < Infinity ? value : 0;
}
