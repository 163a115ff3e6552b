import * as v from 'valibot';
import { call, Handle } from './define.ts';

/** How a session stands in the Pis that run the companion extension. */
export interface InPi {
  session: string;
  busy: boolean;
  /** A change of this app waits for Pi to finish. */
  waiting: boolean;
  /** Pi could not reload a change, and would go on without it. */
  behind: boolean;
}

export interface CompanionStatus {
  installed: boolean;
  autoCompact: boolean;
}

export const companionCalls = {
  /** Also starts the `inPiChanged` events. */
  sessionsInPi: call({}).returns<InPi[]>(),
  /** Drops the changes that wait for a busy Pi. Nothing of them was written. */
  stopWaiting: call({ session: Handle, only: v.optional(v.literal('commit')) }).returns<void>(),
  companionStatus: call({}).returns<CompanionStatus>(),
  installCompanion: call({ installed: v.boolean() }).returns<void>(),
  setAutoCompact: call({ on: v.boolean() }).returns<void>(),
};
