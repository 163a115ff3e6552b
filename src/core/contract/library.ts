import * as v from 'valibot';
import type { ModelWindows } from '../library/attention.ts';
import type { FileTurn } from '../library/file-turns.ts';
import type { PassageRole } from '../library/passages.ts';
import { SEARCH_LIMITS } from '../library/query.ts';
import type { Snippet } from '../library/snippet.ts';
import type { Phrase } from '../phrase.ts';
import { Count } from '../schemas.ts';
import { call, Handle, Path, View } from './define.ts';
import { housekeepingCalls } from './housekeeping.ts';

export interface Root {
  path: string;
  /** The user added it, and may remove it. */
  added: boolean;
  exists: boolean;
}

export interface LibraryStatus {
  /** `listing` reads the rows, and `indexing` makes them searchable. */
  phase: 'listing' | 'indexing' | 'current';
  /** How much of the phase is done, from 0 to 1. */
  progress: number;
  /** Counts the updates of the search index. */
  indexed: number;
  roots: Root[];
  sample: boolean;
  /** The first few folders and files that could not be listed. */
  skipped: { path: string; reason: Phrase }[];
  /** How many folders could not be read. */
  barred: number;
  /** The folders that sessions were run in, and that are no longer there. */
  missing: string[];
  failure?: Phrase;
}

export const STARTING: LibraryStatus = {
  phase: 'listing',
  progress: 0,
  indexed: 0,
  roots: [],
  sample: false,
  skipped: [],
  barred: 0,
  missing: [],
};

export interface LibraryChanges {
  revision: number;
  /** The new and changed `LibraryRow`s as JSON, since crossing a process boundary costs by the object. */
  rows: string;
  /** Each session that left, with its new handle if it was moved. */
  gone: [handle: string, movedTo?: string][];
  status: LibraryStatus;
}

export interface Hit extends Snippet {
  session: string;
  path: string;
  entryId: string;
  /** The entry to show. For a label, that is the one that it names. */
  landingId: string;
  role: PassageRole;
  tool: string;
  time: number;
}

/** What one session did to one file. */
export interface FileUse {
  session: string;
  path: string;
  /** The file, from the project's folder if it is inside it. */
  name: string;
  edits: number;
  reads: number;
  /** Of the latest of them. */
  time: number;
}

/** A file that the sessions of a project have touched. */
export interface KnownFile {
  name: string;
  project: string;
  sessions: number;
  edits: number;
}

const QueryText = v.pipe(v.string(), v.maxLength(SEARCH_LIMITS.queryChars));
const HitCount = v.pipe(Count, v.minValue(1), v.maxValue(SEARCH_LIMITS.most));

export const libraryCalls = {
  ...housekeepingCalls,
  /** The rows as the last run left them, as JSON, to show until the disk has been looked at. None once it is being. */
  rememberedRows: call({}).returns<string>(),
  /** Waits until the library is past a revision, then tells what changed since. From 0, that is everything. */
  library: call({ since: Count }).returns<LibraryChanges>(),
  modelWindows: call({}).returns<ModelWindows>(),
  /** Shows the folder picker. The web host has none, and takes a typed path instead. It gives the folder. */
  addFolder: call({ typed: v.optional(Path) }).returns<string | undefined>(),
  /** Takes an added folder out of the library and the index. Its files stay. */
  removeFolder: call({ folder: Path }).returns<void>(),
  showSample: call({ shown: v.boolean() }).returns<void>(),
  /** The best hits in the library, or those of one session in file order. An overtaken search gives none. */
  search: call({
    query: QueryText,
    session: v.optional(Handle),
    limit: v.optional(HitCount, SEARCH_LIMITS.library),
    perSession: v.optional(HitCount),
  }).returns<Hit[]>(),
  /** Every session that read or changed a file that the query names, the latest first. */
  fileHistory: call({ query: QueryText }).returns<FileUse[]>(),
  fileTurns: call({ view: View, name: Path }).returns<FileTurn[]>(),
  filesLike: call({ text: QueryText }).returns<KnownFile[]>(),
  /** The `Spend`s of the whole library, as JSON, by the days of the page's time zone. */
  spending: call({ timeZone: v.pipe(v.string(), v.maxLength(100)) }).returns<string>(),
};
