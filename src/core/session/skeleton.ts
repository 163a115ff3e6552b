import type { BoundaryForm } from '../agents/profile.ts';
import { Ids, type PackedIds } from './ids.ts';

export const Kind = {
  user: 0,
  assistant: 1,
  toolResult: 2,
  bash: 3,
  system: 4,
  customMessage: 5,
  /** A `message` entry with a role that Pi does not store. It still takes a place in the context. */
  otherMessage: 6,
  branchSummary: 7,
  compaction: 8,
  contextEdit: 9,
  /** Atomic's `context_compaction`, or the record that closes a deletion in a Pi session. */
  deletion: 10,
  label: 11,
  name: 12,
  model: 13,
  thinkingLevel: 14,
  usage: 15,
  transaction: 16,
  draft: 17,
  state: 18,
  /** Written by Coppice to move the resume point or to close a batch. */
  marker: 19,
  custom: 20,
  unknown: 21,
  /** An empty reply by which Coppice tells Pi the size of a changed context. It is no turn. */
  sizeReply: 22,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

export const Flag = {
  text: 1,
  calls: 2,
  thinking: 4,
  image: 8,
  failure: 16,
  /** It is never sent: an aborted or failed reply, a `!!` command, or another message with `excludeFromContext`. */
  unsent: 32,
  /** Its parent is not in the file, so it stands as a root. */
  orphan: 64,
  /** It is its own ancestor, and stands as a root. */
  cycle: 128,
  repeatedId: 256,
  /** Coppice wrote it. */
  ours: 512,
  /** It repeats an entry of another branch, whose cost is counted there. */
  copy: 1024,
  /** Once anything before it changes, the provider refuses its thinking, or drops it unasked. */
  boundThinking: 2048,
  droppedThinking: 4096,
  /** A reply without the usage that Pi reads of each. */
  noUsage: 32768,
  /** Its thinking is sent as the text that is stored, so it weighs no more than it reads. */
  plainThinking: 8192,
} as const;

/** A block of a state: the ids of its ends, and the rough tokens of its summary. */
export interface BlockSpan {
  id: string;
  firstId: string;
  lastId: string;
  tokens: number;
}

/** What the tree and the context need from an entry that is not a message, so that neither has to read it. */
export type Note =
  | { type: 'compaction'; firstKeptId: string | null; tokensBefore: number; form: BoundaryForm }
  | { type: 'edit'; targetId: string; omits: boolean; tokens: number; thinks: boolean }
  /** Atomic's entry is the deletion itself: of whole entries, of parts of others, and of so many rough tokens. */
  | { type: 'deletion'; targets: number; atomic?: { whole: string[]; partial: string[]; tokens: number } }
  | { type: 'label'; targetId: string; label: string }
  | { type: 'name'; name: string }
  | { type: 'setting'; value: string }
  | { type: 'transaction'; id: string; anchorId: string }
  | { type: 'draft'; transactionId: string; revision: number; ranges: number }
  | { type: 'state'; transactionId: string; spans: BlockSpan[]; addedBlockIds: string[] }
  | { type: 'custom'; customType: string };

/** One append by Coppice: entries `first` to `last`, without its closing label. */
export interface Batch {
  id: string;
  change: string;
  /** A few words that tell it from others of its kind: a commit's topics, or the ids of its blocks. */
  subject?: string;
  /** For an undo, an entry of the change that it takes back. */
  undoes?: string;
  first: number;
  last: number;
  steps: number;
  complete: boolean;
  after: string | null;
  settles?: string;
  /** The extension wrote it through Pi, so its later lines have no stamp. */
  inPi?: boolean;
}

export interface LineFault {
  line: number;
  offset: number;
  length: number;
  kind: 'broken-line' | 'not-an-entry' | 'before-header' | 'second-header';
}

export const COLUMNS = {
  /** The parent's position, or -1 for a root. In a damaged file a parent can come after its child. */
  parent: Int32Array,
  kind: Uint8Array,
  flags: Uint16Array,
  time: Float64Array,
  /** About characters ÷ 4 of what the entry adds to the context. */
  tokens: Uint32Array,
  /** For a reply, the size of the request as the provider recorded it; else 0. */
  prompt: Uint32Array,
  output: Uint32Array,
  /** The part of `prompt` that came from the provider's cache. */
  cached: Uint32Array,
  cost: Float32Array,
  /** The parts of `cost` that are for cached input and for output. */
  cachedCost: Float32Array,
  outputCost: Float32Array,
  line: Uint32Array,
  offset: Float64Array,
  length: Uint32Array,
} as const;
export type Columns = { -readonly [Name in keyof typeof COLUMNS]: (typeof COLUMNS)[Name]['prototype'] };
const COLUMN_NAMES = Object.keys(COLUMNS) as (keyof Columns)[];
const ENTRY_BYTES = COLUMN_NAMES.reduce((sum, name) => sum + COLUMNS[name].BYTES_PER_ELEMENT, 0);
/** The share of entries that a whole packed skeleton has room to grow by, so that an append copies nothing. */
const SPARE = 1 / 64;

/** A session without its text. An entry is known by its position in the file, from 0; Pi resumes at the last. */
export interface Skeleton extends Columns {
  count: number;
  ids: Ids;
  notes: Record<number, Note>;
  batches: Batch[];
  faults: LineFault[];
  /** The parent id that each orphan and each cut cycle names. */
  unlinked: Record<number, string>;
}

/** The entries from `from` on, in few objects, since crossing a process boundary costs by the object. */
export interface PackedSkeleton {
  from: number;
  columns: Uint8Array;
  ids: PackedIds;
  json: string;
}

/** The columns of a skeleton lie one after another in memory, each with room for as many entries. */
export function roomOf({ parent, kind }: Columns): number {
  return (kind.byteOffset - parent.byteOffset) / parent.BYTES_PER_ELEMENT;
}

function bytesOf(columns: Columns): Uint8Array {
  return new Uint8Array(columns.parent.buffer, columns.parent.byteOffset, roomOf(columns) * ENTRY_BYTES);
}

function columnsIn(bytes: Uint8Array, count: number): Columns {
  const room = bytes.length / ENTRY_BYTES;
  let offset = bytes.byteOffset;
  const columns = COLUMN_NAMES.map((name) => {
    const column = new COLUMNS[name](bytes.buffer as ArrayBuffer, offset, count);
    offset += room * column.BYTES_PER_ELEMENT;
    return [name, column];
  });
  return Object.fromEntries(columns) as Columns;
}

/** The same memory, as columns of `count` entries. */
export function viewColumns(columns: Columns, count: number): Columns {
  return columnsIn(bytesOf(columns), count);
}

export function blankColumns(count: number): Columns {
  // In eights, so that each column is aligned.
  return columnsIn(new Uint8Array(Math.ceil(count / 8) * 8 * ENTRY_BYTES), count);
}

/** Copies the entries of `source` from `from` on to position `at` of `target`, and gives that. */
export function copyColumns(source: Columns, target: Columns, { from = 0, at = 0 } = {}): Columns {
  for (const name of COLUMN_NAMES) target[name].set(source[name].subarray(from), at);
  return target;
}

export function emptySkeleton(): Skeleton {
  return { ...blankColumns(0), count: 0, ids: new Ids(), notes: {}, batches: [], faults: [], unlinked: {} };
}

function withSpare(columns: Columns, count: number): Columns {
  return copyColumns(columns, blankColumns(Math.ceil(count * (1 + SPARE))));
}

/** A whole one may share its memory with `skeleton`. */
export function packSkeleton(skeleton: Skeleton, from = 0): PackedSkeleton {
  const { count, batches, faults, unlinked } = skeleton;
  const noted = Object.entries(skeleton.notes).filter(([key]) => Number(key) >= from && Number(key) < count);
  let columns: Columns = skeleton;
  if (from > 0) columns = copyColumns(skeleton, blankColumns(count - from), { from });
  else if (roomOf(skeleton) > count * (1 + 2 * SPARE)) columns = withSpare(skeleton, count);
  return {
    from,
    columns: bytesOf(columns),
    ids: skeleton.ids.pack(from, count),
    json: JSON.stringify({ count, notes: Object.fromEntries(noted), batches, faults, unlinked }),
  };
}

/** It takes over the memory of `packed`, and the spare room of `earlier`, which stays valid. */
export function unpackSkeleton({ from, ...packed }: PackedSkeleton, earlier = emptySkeleton()): Skeleton {
  const { count, notes, ...rest } = JSON.parse(packed.json) as Omit<Skeleton, keyof Columns | 'ids'>;
  let [columns, ids] = [columnsIn(packed.columns, count - from), new Ids(packed.ids)];
  if (from > 0) {
    const grown = viewColumns(roomOf(earlier) < count ? withSpare(earlier, count) : earlier, count);
    columns = copyColumns(columns, grown, { at: from });
    for (const id of ids.slice()) earlier.ids.push(id);
    ids = earlier.ids;
    Object.assign(notes, earlier.notes);
  }
  return { ...columns, count, ids, notes, ...rest };
}

export function noteOf<Type extends Note['type']>(
  skeleton: Skeleton,
  entry: number,
  type: Type,
): Extract<Note, { type: Type }> | undefined {
  const note = skeleton.notes[entry];
  return note?.type === type ? (note as Extract<Note, { type: Type }>) : undefined;
}

/** Every note of a type with its entry, in file order. */
export function notesOf<Type extends Note['type']>(
  skeleton: Skeleton,
  type: Type,
): [entry: number, note: Extract<Note, { type: Type }>][] {
  return Object.keys(skeleton.notes).flatMap((key) => {
    const note = noteOf(skeleton, Number(key), type);
    return note ? [[Number(key), note]] : [];
  });
}
