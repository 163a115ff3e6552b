/**
 * Pi takes a context's size from the last reply's usage, and by it caps the next reply and decides when to compact.
 * After a change that figure is wrong, so an empty reply gives the right one. No provider is sent an empty reply.
 */
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { isMeasured } from '../context/sizes.ts';
import { NO_USAGE, type Message } from '../session/entry.ts';
import { Flag, Kind } from '../session/skeleton.ts';
import type { Contents } from './contents.ts';
import { modelAt } from '../context/model.ts';

/** What Pi keeps free of the window by default. */
export const PI_RESERVE_TOKENS = 16_384;

/** Whether Pi would go by a recorded size, or by an overflow error, that no longer holds. */
function isMisinformed(context: Context): boolean {
  const { session, path, window, items } = context;
  const { skeleton } = session;
  const { kind, flags } = skeleton;
  const replies = path.subarray(path.lastIndexOf(window.boundary) + 1).filter((at) => kind[at] === Kind.assistant);
  const endsInError = (flags[replies.at(-1) ?? -1] & Flag.failure) > 0;
  if (!endsInError && !replies.some((reply) => isMeasured(skeleton, reply))) return false;
  const { estimator } = analysisOf(context);
  const isAsRecorded = estimator.isAsRecorded && !items.some(({ origin }) => origin === 'projected');
  // Pi also distrusts usage from before an edit, which matters only for a context that it may have to compact.
  return !isAsRecorded || estimator.size >= PI_RESERVE_TOKENS;
}

/** The reply that a changed context needs, if any. */
export function sizeReplyFor(context: Context, now: string): Message | undefined {
  if (!isMisinformed(context)) return undefined;
  // Pi passes over a reply that is older than a message before it.
  const times = context.unprojected.map(({ message }) =>
    typeof message.timestamp === 'number' ? message.timestamp : 0,
  );
  return {
    role: 'assistant',
    content: [],
    // Pi resumes with the model of the last reply.
    ...modelAt(context),
    usage: { ...NO_USAGE, totalTokens: Math.max(analysisOf(context).size, 1) },
    stopReason: 'stop',
    timestamp: times.reduce((latest, time) => Math.max(latest, time + 1), Date.parse(now)),
    coppice: { version: 1 },
  };
}

/** Omits the replies that told of earlier sizes. One that pi-midcompact took into a block must stay for it to match. */
export function omitSizeReplies({ session, sizeReplies, state }: Context, contents: Contents): void {
  const inBlocks = new Set(state?.blocks.flatMap((block) => block.entryIds));
  for (const entry of sizeReplies) if (!inBlocks.has(session.skeleton.ids.of(entry))) contents.set(entry, null);
}

/** Whether the context has changed since Pi last learned its size. */
export function hasUntoldChange({ session: { skeleton }, path }: Context): boolean {
  const { kind, flags } = skeleton;
  const isChange = (entry: number): boolean => kind[entry] === Kind.contextEdit && (flags[entry] & Flag.ours) > 0;
  const tellsSize = (entry: number): boolean =>
    isMeasured(skeleton, entry) || kind[entry] === Kind.sizeReply || kind[entry] === Kind.compaction;
  return isChange(path.findLast((entry) => isChange(entry) || tellsSize(entry)) ?? -1);
}
