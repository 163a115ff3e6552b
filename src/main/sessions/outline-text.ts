/** Reads the strings and numbers of the lines in `CHUNK`. A line feed ends each loop here, so none checks a length. */
import { isUtf8 } from 'node:buffer';
import { CHUNK } from './lines.ts';

const words = new DataView(CHUNK.buffer);
const [QUOTE, BACKSLASH, U, DOT, ZERO, SPACE] = Buffer.from('"\\u.0 ');

function tableOf(characters: string): Uint8Array {
  const table = new Uint8Array(256);
  for (const byte of Buffer.from(characters)) table[byte] = 1;
  return table;
}
const ESCAPES = tableOf('"\\/bfnrt');
const HEX_DIGITS = tableOf('0123456789abcdefABCDEF');
const NUMERALS = tableOf('0123456789+-.eE');

/** The bits of a step over two bytes of a string. `IN_ESCAPE` is also the shift that selects the next step. */
const BEGINS_ESCAPE = 1;
const IN_ESCAPE = 4;
const NEEDS_A_LOOK = 8;

function stepOver(byte: number, step: number): number {
  if (step & IN_ESCAPE) return (step ^ IN_ESCAPE) | (ESCAPES[byte] ? 0 : NEEDS_A_LOOK);
  if (byte === BACKSLASH) return step | IN_ESCAPE | BEGINS_ESCAPE;
  return byte === QUOTE ? step | NEEDS_A_LOOK : step;
}

/** By two bytes: the step from outside an escape, and above it the step from inside one. */
const STEPS = new Uint8Array(1 << 16).fill(NEEDS_A_LOOK | (NEEDS_A_LOOK << IN_ESCAPE));
for (let first = SPACE; first < 0x80; first++) {
  const [outside, inside] = [stepOver(first, 0), stepOver(first, IN_ESCAPE)];
  for (let second = SPACE; second < 0x80; second++) {
    STEPS[first | (second << 8)] = stepOver(second, outside) | (stepOver(second, inside) << IN_ESCAPE);
  }
}

/** Of the value that was passed last: a string's length and whether each of its bytes is a character, or a number. */
export const passed = { length: 0, isPlain: true, number: 0 };

/** Checks a string by JSON's rules, from after its opening quote. Gives the place of the closing one, or -1. */
export function passString(start: number): number {
  let at = start;
  let surplusBytes = 0;
  let isAscii = true;
  for (;;) {
    // Sixteen bytes at a time with no branch on an escape, which comes too irregularly for the processor to foresee.
    let state = 0;
    for (;;) {
      const a = words.getInt32(at, true);
      const b = words.getInt32(at + 4, true);
      const c = words.getInt32(at + 8, true);
      const d = words.getInt32(at + 12, true);
      const a1 = STEPS[a & 0xffff] >> state;
      const a2 = STEPS[a >>> 16] >> (a1 & IN_ESCAPE);
      const b1 = STEPS[b & 0xffff] >> (a2 & IN_ESCAPE);
      const b2 = STEPS[b >>> 16] >> (b1 & IN_ESCAPE);
      const c1 = STEPS[c & 0xffff] >> (b2 & IN_ESCAPE);
      const c2 = STEPS[c >>> 16] >> (c1 & IN_ESCAPE);
      const d1 = STEPS[d & 0xffff] >> (c2 & IN_ESCAPE);
      const d2 = STEPS[d >>> 16] >> (d1 & IN_ESCAPE);
      if ((a1 | a2 | b1 | b2 | c1 | c2 | d1 | d2) & NEEDS_A_LOOK) break;
      surplusBytes += ((a1 + a2 + b1) & 3) + ((b2 + c1 + c2) & 3) + ((d1 + d2) & 3);
      state = d2 & IN_ESCAPE;
      at += 16;
    }
    if (state === IN_ESCAPE) {
      at--;
      surplusBytes--;
    }
    for (const until = at + 17; at < until; at++) {
      const byte = CHUNK[at];
      if (byte === QUOTE) {
        passed.length = at - start - surplusBytes;
        passed.isPlain = surplusBytes === 0;
        return isAscii || isUtf8(CHUNK.subarray(start, at)) ? at : -1;
      } else if (byte === BACKSLASH) {
        const surplus = ESCAPES[CHUNK[at + 1]] || (isCodeEscape(at) ? 5 : 0);
        if (surplus === 0) return -1;
        surplusBytes += surplus;
        at += surplus;
      } else if (byte >= 0x80) {
        isAscii = false;
        // A character of four bytes counts as two.
        surplusBytes += byte < 0xc0 ? 1 : byte >= 0xf0 ? -1 : 0;
      } else if (byte < SPACE) return -1;
    }
  }
}

function isCodeEscape(at: number): boolean {
  const isHex = (digit: number): boolean => HEX_DIGITS[CHUNK[at + 2 + digit]] === 1;
  return CHUNK[at + 1] === U && isHex(0) && isHex(1) && isHex(2) && isHex(3);
}

const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

/** Reads a number by JSON's rules. Gives the place after it, or -1. */
export function passNumber(start: number): number {
  let at = start;
  let digits = 0;
  let decimals = 0;
  while (isDigit(CHUNK[at])) digits = digits * 10 + (CHUNK[at++] - ZERO);
  const hasWholePart = CHUNK[start] === ZERO ? at === start + 1 : at > start;
  if (CHUNK[at] === DOT && isDigit(CHUNK[at + 1])) {
    for (at++; isDigit(CHUNK[at]); decimals++) digits = digits * 10 + (CHUNK[at++] - ZERO);
  }
  // A quotient of two exact numbers is rounded as the decimal is.
  if (hasWholePart && !NUMERALS[CHUNK[at]] && digits <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length) {
    passed.number = digits / POWERS_OF_TEN[decimals];
    return at;
  }
  while (NUMERALS[CHUNK[at]]) at++;
  const written = CHUNK.toString('latin1', start, at);
  passed.number = Number(written);
  return NUMBER.test(written) ? at : -1;
}

/** A stretch of JSON that is told again eight bytes at a step. As numbers, no two such steps of text are equal. */
export class Literal {
  readonly text: string;
  readonly bytes: number;
  readonly #utf8: Buffer;
  /** From the end, where the literals that may follow one value differ soonest. */
  readonly #steps: number[] = [];

  constructor(text: string) {
    this.text = text;
    this.#utf8 = Buffer.from(text);
    this.bytes = this.#utf8.length;
    for (let end = this.bytes; this.bytes >= 8 && end > 0; end -= 8) {
      this.#steps.push(this.#utf8.readDoubleLE(Math.max(end - 8, 0)));
    }
  }

  isAt(start: number, lineEnd: number): boolean {
    const { bytes } = this;
    if (start + bytes > lineEnd) return false;
    if (bytes < 8) {
      for (let at = 0; at < bytes; at++) if (this.#utf8[at] !== CHUNK[start + at]) return false;
      return true;
    }
    const steps = this.#steps;
    let step = 0;
    for (let at = start + bytes - 8; at > start; at -= 8)
      if (steps[step++] !== words.getFloat64(at, true)) return false;
    return steps[step] === words.getFloat64(start, true);
  }
}
