import type { Phrase } from '../phrase.ts';
import type { Entry, EntryBody } from '../session/entry.ts';
import type { Block, CommitData } from '../session/midcompact-records.ts';
import type { ChangeOf } from './change.ts';
import type { Contents } from './contents.ts';

/** The size of a request on either side of a change. */
export interface SizeChange {
  before: number;
  after: number;
}

/** What a change comes to, before it is put in order as lines. */
export interface Outcome {
  /** The entry that the batch goes under. */
  parent: number;
  /** What each entry is to give the context afterwards. */
  contents?: Contents;
  /** The blocks afterwards, if they change. */
  blocks?: Block[];
  commitData?: (sizes: SizeChange) => CommitData;
  /** The entries that follow the edits. */
  records?: Line[];
  /** A label for the last record, so that `/tree` shows it. */
  label?: string;
  addedBlockIds?: string[];
  /** What the user should know before agreeing. */
  notes?: Phrase[];
  /** The prompt that a resume hands back. */
  editorText?: string;
  /** An undone repair gives the context back as it was, with whatever providers refuse in it. */
  restoresDamage?: boolean;
  /** The plan of the commit that an undo takes back. */
  undonePlan?: ChangeOf<'commit'>;
}

/** A line of a batch. It goes under the line before it unless it names a parent. */
export type Line = EntryBody & Partial<Pick<Entry, 'id' | 'parentId' | 'timestamp'>> & { copyOf?: string };

/** What only the program that writes a batch knows. */
export interface Writer {
  batch: string;
  now: string;
  newId(): string;
  /** Where the copy that Atomic expects before a deletion will be. */
  backupPath?: string;
  /** Pi takes only edits and records from an extension, and only under its leaf. */
  inPi?: boolean;
}
