/** A suggestion can put thousands of trims and deletions into a draft: too many to send with each keystroke. */
import type { Draft } from './draft.ts';

const NO_BULK = { trims: [], deletions: [], reasons: {}, attention: {} } satisfies Partial<Draft>;

export function withoutBulk(draft: Draft): Draft {
  return { ...draft, ...NO_BULK };
}

export function sharesBulk(one: Draft, other: Draft): boolean {
  return (Object.keys(NO_BULK) as (keyof typeof NO_BULK)[]).every((field) => one[field] === other[field]);
}
