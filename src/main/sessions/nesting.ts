import { LIMITS } from '../../core/limits.ts';
import { refuse } from '../../core/phrase.ts';

/** `JSON.parse` takes any depth, but writing or sending the value again would overflow the stack. */
export function assertShallow(value: object, line: number): void {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > LIMITS.nesting) {
      refuse('Line {line} is nested deeper than the limit of {limit} levels.', { line, limit: LIMITS.nesting });
    }
    const next: object[] = [];
    for (const outer of level) {
      for (const inner of Object.values(outer)) if (typeof inner === 'object' && inner) next.push(inner as object);
    }
    level = next;
  }
}
