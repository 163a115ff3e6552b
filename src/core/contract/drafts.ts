import * as v from 'valibot';
import { Draft } from '../draft/draft.ts';
import { call, Handle } from './define.ts';

/** Any id that a client picks. It comes back in `draftsChanged`, so that the client can pass over its own changes. */
const Client = v.optional(v.pipe(v.string(), v.uuid()));

export const draftCalls = {
  /** The latest changed comes first. */
  drafts: call({ session: Handle }).returns<Draft[]>(),
  /** Stores what has changed from `base` to `draft`. If others have changed the draft too, it gives the merged one. */
  saveDraft: call({ session: Handle, draft: Draft, base: v.optional(Draft), by: Client }).returns<Draft | undefined>(),
  /** The same for an edit that leaves the bulk alone, sent `withoutBulk`. It gives nothing if the draft is gone. */
  rewordDraft: call({ session: Handle, draft: Draft, base: Draft, by: Client }).returns<
    { merged?: Draft } | undefined
  >(),
  /** Also ends its talk. */
  discardDraft: call({ id: v.string(), by: Client }).returns<void>(),
};
