import type * as v from 'valibot';
import type { TrayItem } from '../carry/tray.ts';
import type { Draft } from '../draft/draft.ts';
import type { Talk } from '../planner/talk.ts';
import { appCalls } from './app.ts';
import { carryCalls } from './carry.ts';
import { companionCalls, type InPi } from './companion.ts';
import { compressCalls } from './compress.ts';
import type { OutputOf } from './define.ts';
import { doctorCalls } from './doctor.ts';
import { draftCalls } from './drafts.ts';
import { exportCalls } from './export.ts';
import { libraryCalls } from './library.ts';
import { menuCalls } from './menu.ts';
import { plannerCalls } from './planner.ts';
import type { Reply } from './reply.ts';
import { sessionCalls } from './session.ts';
import { storyCalls } from './story.ts';
import { transcriptCalls } from './transcript.ts';
import { treeCalls } from './tree.ts';
import { writeCalls } from './write.ts';

/** Every call that the window can make. Both hosts dispatch from this table. */
export const contract = {
  ...appCalls,
  ...carryCalls,
  ...companionCalls,
  ...plannerCalls,
  ...compressCalls,
  ...doctorCalls,
  ...draftCalls,
  ...exportCalls,
  ...sessionCalls,
  ...libraryCalls,
  ...storyCalls,
  ...transcriptCalls,
  ...treeCalls,
  ...menuCalls,
  ...writeCalls,
};
export type Contract = typeof contract;
export type CallName = keyof Contract;
export const CALL_NAMES = Object.keys(contract) as CallName[];

/** Everything that the service tells the window unasked. */
export interface Events {
  /** The connection broke and is back. Events were missed, and the service may be a new one. */
  reconnected: object;
  /** In Electron, the service's process has died. */
  serviceStopped: object;
  /** A second `coppice FILE`, or the system, asks for a session. */
  openRequested: { session: string };
  /** A native menu item was chosen. */
  commandRequested: { id: string };
  sessionChanged: { session: string };
  draftsChanged: { session: string; by?: string };
  /** What `libraryMarks` gives has changed. */
  marksChanged: object;
  trayChanged: TrayItem[];
  inPiChanged: InPi[];
  plannerChanged: { talk: string; state: Talk; isDraft: boolean };
  /** One step of the planner, so that the user can undo it. */
  plannerEdited: { before: Draft; after: Draft };
}
export type Event = { [Name in keyof Events]: { name: Name; payload: Events[Name] } }[keyof Events];

export type Api = {
  [Name in CallName]: (input: v.InferInput<Contract[Name]['input']>) => Promise<OutputOf<Contract[Name]>>;
};

/** What a host hands to the window. */
export interface Bridge {
  calls: Record<CallName, (input: unknown) => Promise<Reply<unknown>>>;
  listen: (listener: (event: Event) => void) => void;
  /** Opens a file that the user dropped and gives its handle. Only Electron can tell where such a file is. */
  openDropped?: (file: object) => Promise<Reply<string>>;
}
