import * as v from 'valibot';
import type { Draft } from '../draft/draft.ts';
import type { Phrase } from '../phrase.ts';
import { call, Handle, Path } from './define.ts';

/** The marks that a user sets on a session. */
export const MARKS = ['pins', 'archived', 'dismissed'] as const;
export type Mark = (typeof MARKS)[number];

/** Handles. */
export interface LibraryMarks {
  pins: string[];
  archived: string[];
  drafts: string[];
  /** When each was dismissed. That holds until something more is said in it. */
  dismissed: Record<string, number | undefined>;
}

/** What came of doing something to each of several sessions. */
export interface Outcomes {
  done: string[];
  refused: { session: string; reason: Phrase }[];
}

/** A draft whose session file is missing. */
export interface LostDraft {
  path: string;
  draft: Draft;
}

const Handles = v.array(Handle);

export const housekeepingCalls = {
  libraryMarks: call({}).returns<LibraryMarks>(),
  markSessions: call({ sessions: Handles, mark: v.picklist(MARKS), on: v.boolean() }).returns<void>(),
  /** Moves the files to the system's trash. */
  trashSessions: call({ sessions: Handles }).returns<Outcomes>(),
  /** Copies sessions to a project folder that is picked, or typed in a browser. It gives nothing if none was. */
  moveSessions: call({ sessions: Handles, typed: v.optional(Path) }).returns<Outcomes | undefined>(),
  lostDrafts: call({}).returns<LostDraft[]>(),
};
