import { LIMITS } from '../limits.ts';
import { refuse } from '../phrase.ts';

export function refuseLargeRequest(): never {
  refuse('The request is larger than the limit of {limit} MB.', { limit: LIMITS.requestBytes >> 20 });
}

/** Electron hands over values, not bytes, so they are weighed. Each one counts, so a cycle reaches the limit too. */
export function assertSmallRequest(input: unknown): void {
  let size = 0;
  for (const pending = [input]; pending.length > 0;) {
    const value = pending.pop();
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    size += 8 + (typeof value === 'string' || isList ? (value as string).length : 0);
    if (size > LIMITS.requestBytes) refuseLargeRequest();
    if (typeof value !== 'object' || !value || ArrayBuffer.isView(value)) continue;
    for (const inner of Object.values(value)) pending.push(inner);
  }
}
