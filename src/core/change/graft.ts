import { batchOf } from '../context/ownership.ts';
import type { EntryBody } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { Kind } from '../session/skeleton.ts';
import { tipOf } from '../session/tree.ts';
import type { ChangeOf } from './change.ts';
import type { Outcome, Writer } from './outcome.ts';

/** A prompt, unlike an extension's message, is a turn of the story and can be summarised later. */
export function promptOf(text: string, now: string): EntryBody {
  return { type: 'message', message: { role: 'user', content: [{ type: 'text', text }], timestamp: Date.parse(now) } };
}

/** Nothing before it changes, so Pi's recorded size and the model's reasoning both stay good. */
export function graft({ skeleton }: Session, { text }: ChangeOf<'graft'>, { now }: Writer): Outcome {
  return { parent: tipOf(skeleton), records: [promptOf(text, now)] };
}

export function isGraft(session: Session, entry: number): boolean {
  return session.skeleton.kind[entry] === Kind.user && batchOf(session, entry)?.change === 'graft';
}

const TREE_WIDE = new Set<number>([Kind.label, Kind.name, Kind.marker]);

/** The graft that a branch ends in, or -1. Resuming from before it takes it back for agents that ignore edits too. */
export function closingGraftOf(session: Session, leaf: number): number {
  const { kind, parent } = session.skeleton;
  let last = leaf;
  while (TREE_WIDE.has(kind[last])) last = parent[last];
  return isGraft(session, last) ? last : -1;
}
