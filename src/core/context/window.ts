import type { Agent } from '../session/session.ts';
import { Kind, noteOf, type Skeleton } from '../session/skeleton.ts';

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

/** Atomic obeys only its own line boundaries, so the history behind a plain compaction comes back. */
export function isBoundary(skeleton: Skeleton, entry: number, agent: Agent): boolean {
  if (skeleton.kind[entry] !== Kind.compaction) return false;
  return agent === 'pi' || noteOf(skeleton, entry, 'compaction')?.verbatimLines === true;
}

export function contextWindow(skeleton: Skeleton, path: Int32Array, agent: Agent): ContextWindow {
  const { ids, kind } = skeleton;
  const last = path.findLastIndex((entry) => isBoundary(skeleton, entry, agent));
  const boundary = path[last] ?? -1;
  const firstKeptId = noteOf(skeleton, boundary, 'compaction')?.firstKeptId;
  const firstKept = last > 0 ? path.subarray(0, last).findLastIndex((entry) => ids[entry] === firstKeptId) : -1;
  const cut = firstKept >= 0 ? firstKept : Math.max(last, 0);

  const entries = last >= 0 ? [boundary] : [];
  for (let depth = cut; depth < path.length; depth++) {
    const entry = path[depth];
    if (kind[entry] !== Kind.compaction && !(depth < last && kind[entry] === Kind.system)) entries.push(entry);
  }
  return { boundary, cut, entries };
}
