import { callsOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Flag, Kind, noteOf } from '../session/skeleton.ts';
import { pathTo } from '../session/tree.ts';
import type { DraftData, TransactionData } from './records.ts';

/** A pi-midcompact transaction whose planning branch ends at some leaf. */
export interface OpenTransaction {
  data: TransactionData;
  anchor: number;
  /** Its latest draft. */
  draft?: { entry: number; data: DraftData };
  /** The entries from the transaction's own to the leaf. */
  planning: Int32Array;
}

export function transactionAt(session: Session, leaf: number): OpenTransaction | undefined {
  const { skeleton } = session;
  const path = pathTo(skeleton, leaf);
  const depth = path.findLastIndex(
    (entry) => skeleton.kind[entry] === Kind.transaction || skeleton.kind[entry] === Kind.state,
  );
  if (skeleton.kind[path[depth]] !== Kind.transaction) return undefined;
  const { data } = session.read(path[depth]) as { data: TransactionData };
  const anchor = session.find(data.anchorEntryId);
  if (!path.includes(anchor)) return undefined;
  const planning = path.subarray(depth);
  const entry = planning.findLast((at) => noteOf(skeleton, at, 'draft')?.transactionId === data.id);
  const draft = entry === undefined ? undefined : { entry, data: (session.read(entry) as { data: DraftData }).data };
  return { data, anchor, draft, planning };
}

/**
 * A Pi without the extension takes a planning branch for the session, and work goes on there. It shows in changed
 * files, or in talk on a branch that Coppice began and the extension never touched.
 */
export function holdsWork(session: Session, { planning }: OpenTransaction): boolean {
  const { kind, flags } = session.skeleton;
  const tools = new Set(
    [...planning].flatMap((at) => {
      const entry = flags[at] & Flag.calls ? session.read(at) : undefined;
      return entry?.type === 'message' ? callsOf(entry.message).map((call) => call.name) : [];
    }),
  );
  if (tools.has('edit') || tools.has('write')) return true;
  const extensionRan =
    tools.has('midcompact') ||
    planning.some((at) => kind[at] >= Kind.transaction && kind[at] <= Kind.draft && !(flags[at] & Flag.ours));
  return !extensionRan && planning.some((at) => kind[at] === Kind.user);
}
