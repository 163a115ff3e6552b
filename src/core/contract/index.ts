import type * as v from 'valibot';
import { appCalls, type AppEvents } from './app.ts';
import { carryCalls, type CarryEvents } from './carry.ts';
import { companionCalls, type CompanionEvents } from './companion.ts';
import { compressCalls } from './compress.ts';
import type { OutputOf } from './define.ts';
import { doctorCalls } from './doctor.ts';
import { draftCalls, type DraftEvents } from './drafts.ts';
import { exportCalls } from './export.ts';
import { libraryCalls, type LibraryEvents } from './library.ts';
import { menuCalls } from './menu.ts';
import { plannerCalls, type PlannerEvents } from './planner.ts';
import type { Reply } from './reply.ts';
import { sessionCalls, type SessionEvents } from './session.ts';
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
export interface Events
  extends AppEvents, CarryEvents, CompanionEvents, DraftEvents, LibraryEvents, PlannerEvents, SessionEvents {}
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
