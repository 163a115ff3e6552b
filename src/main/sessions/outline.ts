import { LIMITS } from '../../core/limits.ts';
import { BROKEN, parseLine } from './lines.ts';

/** An entry is level 1 and its message level 2, so this spares ids, names and models. */
const SHALLOWEST_CUT = 3;
/** No key that Coppice reads is longer, even with every letter escaped. */
const LONGEST_KEPT = 64;
/** A longer line has its values counted before it is parsed. */
const LONGEST_LINE = LIMITS.values;

const [QUOTE, BACKSLASH, U, OPEN_BRACE, CLOSE_BRACE] = Buffer.from('"\\u{}');

function tableOf(characters: string): Uint8Array {
  const table = new Uint8Array(256);
  for (const byte of Buffer.from(characters)) table[byte] = 1;
  return table;
}
const ESCAPES = tableOf('"\\/bfnrt');
const HEX_DIGITS = tableOf('0123456789abcdefABCDEF');

/** The line being cut. Zeros follow it, so that a search for the end of a string needs no bounds check. */
const line = Buffer.alloc(LONGEST_LINE + 16);
const words = new DataView(line.buffer);

/** The quote that closes the string whose text starts at `at`, or -1 if the string is not valid. */
function closingQuote(at: number): number {
  for (;;) {
    // Four bytes at a step: the lowest set bit marks the first quote, backslash or control character among them.
    const word = words.getInt32(at, true);
    const stops = (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
    if (stops === 0) {
      at += 4;
      continue;
    }
    at += (31 - Math.clz32(stops & -stops)) >> 3;
    if (line[at] !== BACKSLASH) return line[at] === QUOTE ? at : -1;
    const escaped = line[at + 1];
    at += 2;
    if (ESCAPES[escaped]) continue;
    const isHex = HEX_DIGITS[line[at]] & HEX_DIGITS[line[at + 1]] & HEX_DIGITS[line[at + 2]] & HEX_DIGITS[line[at + 3]];
    if (escaped !== U || !isHex) return -1;
  }
}

/** Empties the long, deep strings of `line`, and gives its new length, or -1 if one of its strings is not valid. */
function cut(length: number): number {
  let [depth, from, to] = [0, 0, 0];
  for (let at = 0; at < length; at++) {
    const byte = line[at];
    if (byte === QUOTE) {
      const opening = at;
      at = closingQuote(at + 1);
      if (at < 0) return -1;
      if (depth < SHALLOWEST_CUT || at - opening <= LONGEST_KEPT + 1) continue;
      line.copyWithin(to, from, opening + 1);
      to += opening + 1 - from;
      from = at;
    }
    // A bracket differs from its brace in one bit.
    else if ((byte | 0x20) === OPEN_BRACE) depth++;
    else if ((byte | 0x20) === CLOSE_BRACE) depth--;
  }
  line.copyWithin(to, from, length);
  return to + length - from;
}

/**
 * What `parseLine` gives, except that long strings deep inside the value may be empty. Most of a session is such
 * strings, and `JSON.parse` spends its time copying them. They are checked by JSON's rules before they are emptied,
 * and all else is left for `JSON.parse` to judge, so a line is valid after the cut exactly if it was before.
 */
export function parseOutline(bytes: Buffer, start = 0, end = bytes.length): unknown {
  if (end - start > LONGEST_LINE) return parseLine(bytes, start, end);
  words.setInt32(bytes.copy(line, 0, start, end), 0);
  const length = cut(end - start);
  return length < 0 ? BROKEN : parseLine(line, 0, length);
}
