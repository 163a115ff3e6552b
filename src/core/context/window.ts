import { PROFILES, type Agent } from '../agents/agents.ts';
import { Flag, Kind, noteOf, type Skeleton } from '../session/skeleton.ts';

/** The part of a path that its latest compaction leaves to the model. */
export interface ContextWindow {
  /** The compaction in force, or -1. Its summary comes before everything else. */
  boundary: number;
  /** How many entries at the start of the path the boundary replaced. */
  cut: number;
  entries: number[];
}

/** The kinds of entry that can give the context a message are the first in `Kind`. */
export function bearsMessage(kind: number): boolean {
  return kind <= Kind.compaction;
}

export function isBoundary(skeleton: Skeleton, entry: number, agent: Agent): boolean {
  if (skeleton.kind[entry] !== Kind.compaction) return false;
  const form = noteOf(skeleton, entry, 'compaction')?.form;
  return form !== undefined && PROFILES[agent].reading.boundaries.includes(form);
}

/** Leaves out the messages that `agent` drops when it builds a context, and that Pi would keep. */
function withoutDropped({ kind, flags }: Skeleton, entries: number[], agent: Agent): number[] {
  const { drops } = PROFILES[agent].reading;
  const isUnsent = (entry: number): boolean => (flags[entry] & Flag.unsent) !== 0;
  if (drops === 'excluded-messages')
    return entries.filter((entry) => kind[entry] !== Kind.customMessage || !isUnsent(entry));
  if (drops !== 'failed-turns') return entries;
  let hasFailed = false;
  return entries.filter((entry) => {
    if (kind[entry] === Kind.assistant) hasFailed = isUnsent(entry);
    return !hasFailed || (kind[entry] !== Kind.assistant && kind[entry] !== Kind.toolResult);
  });
}

export function contextWindow(skeleton: Skeleton, path: Int32Array, agent: Agent): ContextWindow {
  const { ids, kind } = skeleton;
  const last = path.findLastIndex((entry) => isBoundary(skeleton, entry, agent));
  const boundary = path[last] ?? -1;
  const firstKeptId = noteOf(skeleton, boundary, 'compaction')?.firstKeptId;
  const firstKept = firstKeptId ? path.subarray(0, last).findLastIndex((entry) => ids.is(entry, firstKeptId)) : -1;
  const cut = firstKept >= 0 ? firstKept : Math.max(last, 0);

  const entries = last >= 0 ? [boundary] : [];
  for (let depth = cut; depth < path.length; depth++) {
    const entry = path[depth];
    if (kind[entry] !== Kind.compaction && !(depth < last && kind[entry] === Kind.system)) entries.push(entry);
  }
  return { boundary, cut, entries: withoutDropped(skeleton, entries, agent) };
}
