/** The line that `outline.ts` is reading, and the strings in it. */

/** A longer line is mostly an image, which `JSON.parse` reads as fast. */
export const LONGEST_LINE = 1 << 20;

/** A zero follows the line, so that no loop over it needs a bounds check. */
export const line = Buffer.alloc(LONGEST_LINE + 128);
export const words = new DataView(line.buffer);

/** Thrown at anything but compact, valid JSON. Made once, since a stack trace costs more than reading a line. */
export const UNUSUAL = new Error('This line is left to JSON.parse.');

const [QUOTE, BACKSLASH, U] = Buffer.from('"\\u');

function tableOf(characters: string): Uint8Array {
  const table = new Uint8Array(256);
  for (const byte of Buffer.from(characters)) table[byte] = 1;
  return table;
}
const ESCAPES = tableOf('"\\/bfnrt');
const HEX_DIGITS = tableOf('0123456789abcdefABCDEF');
const HIGH_BITS = 0x80808080;

/** Of the string that was passed last: how many more bytes its escapes have than characters, and whether it is ASCII. */
const passed = { escapeBytes: 0, isAscii: true };

/** Checks the string that opens at `opening` by JSON's rules, and gives the place after it. */
export function passString(opening: number): number {
  let escapeBytes = 0;
  let bits = 0;
  for (let at = opening + 1; ;) {
    // Four bytes at a step: the lowest set bit marks the first quote, backslash or control character among them.
    const word = words.getInt32(at, true);
    const stops = (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & HIGH_BITS;
    bits |= word;
    if (stops === 0) {
      at += 4;
      continue;
    }
    at += (31 - Math.clz32(stops & -stops)) >> 3;
    if (line[at] !== BACKSLASH) {
      if (line[at] !== QUOTE) throw UNUSUAL;
      passed.escapeBytes = escapeBytes;
      passed.isAscii = (bits & HIGH_BITS) === 0;
      return at + 1;
    }
    const escaped = line[at + 1];
    at += 2;
    escapeBytes++;
    if (ESCAPES[escaped]) continue;
    const isHex = HEX_DIGITS[line[at]] & HEX_DIGITS[line[at + 1]] & HEX_DIGITS[line[at + 2]] & HEX_DIGITS[line[at + 3]];
    if (escaped !== U || !isHex) throw UNUSUAL;
    escapeBytes += 4;
  }
}

/** The text of the string that was passed last. */
export function passedText(from: number, to: number): string {
  if (passed.escapeBytes > 0) return JSON.parse(line.toString('utf8', from, to)) as string;
  return line.toString(passed.isAscii ? 'latin1' : 'utf8', from + 1, to - 1);
}

const BLANKS = ' '.repeat(LONGEST_LINE);

/** As many blanks as the string that was passed last has characters. A slice copies nothing. */
export function passedAsBlanks(from: number, to: number): string {
  const written = passed.isAscii ? to - from : line.toString('utf8', from, to).length;
  return BLANKS.slice(0, written - passed.escapeBytes - 2);
}

/** A piece of JSON that was met before, and can be told again four bytes at a step. */
export class Spelling {
  readonly text: string;
  readonly bytes: number;
  readonly #whole: Int32Array;
  readonly #last: number;
  readonly #lastMask: number;

  constructor(text: string, from: number, to: number) {
    // A property's name is interned, and so compares by reference.
    [this.text] = Object.keys({ [text]: true });
    this.bytes = to - from;
    this.#whole = Int32Array.from({ length: this.bytes >> 2 }, (_, word) => words.getInt32(from + 4 * word, true));
    this.#lastMask = (1 << (8 * (this.bytes & 3))) - 1;
    this.#last = words.getInt32(to - (this.bytes & 3), true) & this.#lastMask;
  }

  isAt(from: number): boolean {
    const whole = this.#whole;
    let at = from;
    for (let word = 0; word < whole.length; word++, at += 4) if (whole[word] !== words.getInt32(at, true)) return false;
    return this.#last === (words.getInt32(at, true) & this.#lastMask);
  }
}
