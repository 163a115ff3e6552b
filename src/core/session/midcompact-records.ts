import { isRecord } from './entry.ts';

/** The `data` of pi-midcompact's three entries. Fields not named here are carried along untouched. */

export interface AnchorUsage {
  tokens: number | null;
  contextWindow: number;
  percent: number | null;
  capturedAt: string;
}

export interface TransactionData {
  version: 1;
  id: string;
  anchorEntryId: string;
  startedAt: string;
  startMode?: 'agent' | 'user';
  anchorUsage?: AnchorUsage;
}

/** The files that a range's calls named, which pi-midcompact adds to its summary. */
export interface FileActivity {
  readPaths: string[];
  writePaths: string[];
}

/** What a range and a block share. */
export interface Selection {
  topic?: string;
  summary: string;
  fileActivity?: FileActivity;
  entryIds: string[];
  messageKeys: string[];
  originalContentChars?: number;
  originalImageCount?: number;
  originalImagePayloadBytes?: number;
  replacementContentChars?: number;
  originalApproxTokens?: number;
  compressedApproxTokens?: number;
}

export interface RangeData extends Selection {
  id: string;
  startRef: string;
  endRef: string;
  startIndex: number;
  endIndex: number;
  startPreview: string;
  endPreview: string;
}

export interface DraftData {
  version: 1;
  transactionId: string;
  revision: number;
  ranges: RangeData[];
}

export interface Block extends Selection {
  id: string;
  createdAt?: string;
  /** Coppice's own: the reply that carries the summary keeps one call. */
  keepsCall?: boolean;
}

export interface CommitData {
  transactionId: string;
  committedAt: string;
  addedBlockIds: string[];
  addedRangeCount: number;
  anchorUsage?: AnchorUsage;
  selectedOriginalContentChars: number;
  selectedReplacementContentChars: number;
  selectedImageCount: number;
  selectedImagePayloadBytes: number;
  selectedOriginalApproxTokens: number;
  selectedCompressedApproxTokens: number;
  estimatedSavedTokens: number;
  projectedTokens: number | null;
  projectedPercent: number | null;
}

export interface StateData {
  version: 1;
  createdAt: string;
  blocks: Block[];
  lastCommit?: CommitData;
}

function hasStrings(data: unknown, ...fields: string[]): data is Record<string, unknown> {
  return isRecord(data) && fields.every((field) => typeof data[field] === 'string');
}

export function isTransactionData(data: unknown): data is TransactionData {
  return hasStrings(data, 'id', 'anchorEntryId', 'startedAt') && data.version === 1;
}

export function isSelection(data: unknown): data is Selection {
  return hasStrings(data, 'id', 'summary') && Array.isArray(data.entryIds) && Array.isArray(data.messageKeys);
}

export function isDraftData(data: unknown): data is DraftData {
  if (!hasStrings(data, 'transactionId')) return false;
  return data.version === 1 && typeof data.revision === 'number' && Array.isArray(data.ranges);
}

export function isStateData(data: unknown): data is StateData {
  if (!hasStrings(data, 'createdAt')) return false;
  return data.version === 1 && Array.isArray(data.blocks) && data.blocks.every(isSelection);
}
