import { isRecord, type Message, type ToolCall } from '../session/entry.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { callsOf } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Flag, Kind } from '../session/skeleton.ts';
import { actionsOf, type Action } from '../tools/actions.ts';

/** One call of a branch, with what it and its nested calls did. */
export interface Step {
  /** The latest prompt before it, or -1. */
  prompt: number;
  reply: number;
  /** The call's place among those of its reply. */
  call: number;
  /** -1 if it has none. */
  result: number;
  actions: Action[];
  details: unknown;
}

/** A line longer than this is not parsed for a story. */
const LONGEST_LINE = 24 << 20;

export function messageAt(session: Session, entry: number): Message | undefined {
  const stored = session.skeleton.length[entry] > LONGEST_LINE ? undefined : session.read(entry);
  return stored?.type === 'message' && isRecord(stored.message) ? stored.message : undefined;
}

export type Work = Pick<Step, 'actions' | 'details'>;

function workOf(call: ToolCall, result: Message | undefined): Work {
  const answer = result?.role === 'toolResult' ? result : undefined;
  return { actions: actionsOf(call, answer), details: answer?.details };
}

/** What a step did, from its two messages. */
export function stepOf(reply: Message, call: Step['call'], result: Message): Work | undefined {
  const made = callsOf(reply).at(call);
  return made && workOf(made, result);
}

/** The calls among entries that follow each other. It holds one reply's text at a time. */
export function* stepsIn(session: Session, entries: Int32Array): Generator<Step> {
  const { kind, flags } = session.skeleton;
  let prompt = -1;
  for (let at = 0; at < entries.length; at++) {
    if (kind[entries[at]] === Kind.user) prompt = entries[at];
    if (kind[entries[at]] !== Kind.assistant || !(flags[entries[at]] & Flag.calls)) continue;
    const exchange = [entries[at]];
    for (let next = at + 1; next < entries.length && kind[entries[next]] !== Kind.assistant; next++) {
      if (kind[entries[next]] === Kind.toolResult) exchange.push(entries[next]);
    }
    const items = exchange.flatMap((entry) => {
      const message = messageAt(session, entry);
      return message ? { entry, message } : [];
    });
    for (const [place, { call, reply, result }] of (exchangesOf(items).callsIn.get(items[0]) ?? []).entries()) {
      yield { prompt, reply: reply.entry, call: place, result: result?.entry ?? -1, ...workOf(call, result?.message) };
    }
  }
}
