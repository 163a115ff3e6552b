import * as v from 'valibot';
import type { Agent } from '../agents/agents.ts';
import type { ModelView } from '../context/model-view.ts';
import type { Header } from '../session/entry.ts';
import type { PackedSkeleton } from '../session/skeleton.ts';
import { Count } from '../schemas.ts';
import { call, Handle, Position, View } from './define.ts';

export interface SessionShape {
  epoch: string;
  path: string;
  header: Header;
  agent: Agent;
  unfinishedLine: boolean;
  skeleton: PackedSkeleton;
}

export const sessionCalls = {
  /** Also starts following the file. With `known`, only the entries after those are sent, if the epoch still holds. */
  shape: call({
    session: Handle,
    known: v.optional(v.strictObject({ epoch: v.string(), count: Count })),
    /** The checksum of a cached skeleton that the page reads itself. If the file still starts so, the rest is sent. */
    stored: v.optional(v.number()),
    /** Only looks at the file, and does not follow it. */
    once: v.optional(v.boolean()),
  }).returns<SessionShape>(),
  /** Where the page can fetch the session's cached skeleton, once, if that is sooner than to be sent it. */
  storedSkeleton: call({ session: Handle }).returns<{ url: string; checksum: number } | undefined>(),
  /** Reads the entries of a context into memory, between other calls, for the views that need all of them. */
  readAhead: call({ view: View, leaf: Position }).returns<void>(),
  modelView: call({ view: View, leaf: Position }).returns<ModelView>(),
};
