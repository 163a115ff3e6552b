import { reasonOf, Refusal, type Phrase, type RefusalCode } from '../phrase.ts';

/** A result as it crosses a process or a thread, where a thrown error would lose its fields. */
export type Reply<Value> = { ok: true; value: Value } | Failure;
export type Failure = { ok: false; reason: Phrase; code?: RefusalCode };

export function failed(error: unknown): Failure {
  return { ok: false, reason: reasonOf(error), code: error instanceof Refusal ? error.code : undefined };
}

export function unwrap<Value>(reply: Reply<Value>): Value {
  if (reply.ok) return reply.value;
  throw new Refusal(reply.reason, reply.code);
}
