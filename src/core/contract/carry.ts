import * as v from 'valibot';
import type { TrayItem } from '../carry/tray.ts';
import { CarriedText, Commit, Secrets, Title } from '../change/change.ts';
import type { SizeChange } from '../change/outcome.ts';
import { LIMITS } from '../limits.ts';
import type { Phrase } from '../phrase.ts';
import { EntryId } from '../schemas.ts';
import type { Secret } from '../session/masker.ts';
import { call, Handle, Path, View } from './define.ts';

/** An item with its text as the session gives it now, or with the reason why it does not. */
export type ReadItem = TrayItem & ({ text: string; session: string } | { failure: Phrase });

export interface SentSecret extends Secret {
  /** Whether an edit can mask it somewhere. None reaches a shell command, a summary of Pi's or the system prompt. */
  isInReach: boolean;
}

const Stretches = v.pipe(
  v.array(v.strictObject({ firstId: EntryId, lastId: EntryId, leafId: EntryId })),
  v.maxLength(LIMITS.trayItems),
);

const continuing = {
  view: View,
  leafId: EntryId,
  plan: v.optional(Commit),
  /** In place of a plan, the share of the messages that a suggestion is to leave. */
  share: v.optional(v.pipe(v.number(), v.minValue(0))),
  secrets: v.optional(Secrets),
};

export const carryCalls = {
  tray: call({}).returns<TrayItem[]>(),
  readTray: call({}).returns<ReadItem[]>(),
  /** Gives the items that were not there yet. */
  addToTray: call({ view: View, stretches: Stretches }).returns<TrayItem[]>(),
  removeFromTray: call({ keys: v.pipe(v.array(Title), v.maxLength(LIMITS.trayItems)) }).returns<void>(),
  moveInTray: call({ key: Title, by: v.picklist([-1, 1]) }).returns<void>(),
  /**
   * Writes a Pi session that opens with `text`, in the project of the session `beside`, or else in a folder that the
   * user picks or, in a browser, has typed.
   */
  startSession: call({ text: CarriedText, name: Title, beside: v.optional(Handle), typed: v.optional(Path) }).returns<
    { session: string } | undefined
  >(),
  previewContinuation: call(continuing).returns<SizeChange & { notes: Phrase[] }>(),
  /** Writes the context as plain messages, in a new session beside this one. */
  continueSession: call(continuing).returns<{ session: string }>(),
  sentSecrets: call({ view: View, leafId: EntryId }).returns<SentSecret[]>(),
};
