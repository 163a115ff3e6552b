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

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

/** A parsed value takes up to fifty times the room of its text, so those of a long JSON text are counted first. */
export function assertFewValues(bytes: Buffer): void {
  let values = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = closingQuote(bytes, at);
    else if ((byte === COMMA || byte === BRACKET || byte === BRACE) && ++values > LIMITS.values) {
      refuse('One piece of JSON here has more values than the limit of {limit}.', { limit: LIMITS.values });
    }
  }
}

function closingQuote(bytes: Buffer, opening: number): number {
  for (let at = bytes.indexOf(QUOTE, opening + 1); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
    let escapes = 0;
    while (bytes[at - escapes - 1] === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return at;
  }
  return bytes.length;
}
