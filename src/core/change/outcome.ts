import type { Phrase } from '../phrase.ts';
import type { EntryBody, Replacement } from '../session/entry.ts';

/** What a change comes to, before it is put in order as lines. */
export interface Outcome {
  /** The entry that the batch goes under. */
  parent: number;
  /** What each entry is to give the context afterwards. */
  contents?: Map<number, Replacement>;
  /** The entries that follow the edits. */
  records?: EntryBody[];
  /** A label for the last record, so that `/tree` shows it. */
  label?: string;
  addedBlockIds?: string[];
  /** What the user should know before agreeing. */
  notes?: Phrase[];
  /** The prompt that a resume hands back. */
  editorText?: string;
}

/** What only the writer knows. */
export interface Occasion {
  batch: string;
  now: string;
  newId(): string;

  /** Where the copy that Atomic expects before a deletion will be. */
  backupPath?: string;
}
