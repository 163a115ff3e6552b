import { DEFAULT_AGENT, type Agent } from '../agents/agents.ts';
import { refuse } from '../phrase.ts';
import type { Entry, Header } from './entry.ts';
import { SkeletonBuilder } from './skeleton-builder.ts';
import { emptySkeleton, type Skeleton } from './skeleton.ts';

/** A session as the rules see it: its shape in memory, and its text on demand. */
export interface Session {
  header: Header;
  agent: Agent;
  skeleton: Skeleton;
  /** The position of an id, or -1. */
  find(id: string): number;
  /** The entry at a position, in version 3 form. Callers do not change it. */
  read(entry: number): Entry;
  /** A stretch of the file, for lines that are not entries. Absent if there is no file. */
  text?: (offset: number, length: number) => string;
}

export function requireEntry(session: Session, id: string): number {
  const entry = session.find(id);
  return entry >= 0 ? entry : refuse('This session has no entry {id}.', { id });
}

/** The session as it would be with `entries` appended. */
export function extend(session: Session, entries: Entry[]): Session {
  const builder = new SkeletonBuilder(session.skeleton);
  const stored = session.skeleton.count;
  for (const entry of entries) builder.add(entry, { line: 0, offset: 0, length: 0 });
  return {
    header: session.header,
    agent: session.agent,
    skeleton: builder.skeleton,
    find: (id) => builder.find(id),
    read: (entry) => (entry < stored ? session.read(entry) : entries[entry - stored]),
  };
}

/** A session over version 3 entries that are already in memory. */
export function sessionOf(entries: Entry[], agent: Agent = DEFAULT_AGENT): Session {
  const header: Header = { type: 'session', version: 3, id: '' };
  return extend({ header, agent, skeleton: emptySkeleton(), find: () => -1, read: (at) => entries[at] }, entries);
}
