import { parseLine } from './lines.ts';
import { line, LONGEST_LINE, passedAsBlanks, passedText, passString, Spelling, UNUSUAL } from './outline-text.ts';

/** An entry is level 1 and its message level 2, so this spares names and models. */
const SHALLOWEST_BLANK = 3;
const DEEPEST = 32;
/** In bytes. Nothing that an outline is read for is longer, but for a call's `id`. */
const LONGEST_KEPT = 64;
/** How many keys are remembered in all, and how many keys and values for one place. */
const REMEMBERED = { keys: 4000, choices: 16, values: 5 };

const [QUOTE, COMMA, COLON, DOT, ZERO] = Buffer.from('",:.0');
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = Buffer.from('{}[]');
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** Lines repeat their keys in the same order, so each key remembers what came after it, and little is decoded twice. */
class Key {
  readonly name: Spelling;
  readonly values: Spelling[] = [];
  readonly firstInside: Key[] = [];
  readonly next: Key[] = [];

  constructor(name: Spelling) {
    this.name = name;
  }
}

const ROOT = new Key(new Spelling('', 0, 0));
const reading = { at: 0, keys: 0 };

function readKey(known: Key[], at: number): Key {
  for (const key of known) if (key.name.isAt(at)) return key;
  if (line[at] !== QUOTE) throw UNUSUAL;
  const end = passString(at);
  const name = passedText(at, end);
  if (line[end] !== COLON || name === '__proto__' || end - at > LONGEST_KEPT) throw UNUSUAL;
  const key = new Key(new Spelling(name, at, end + 1));
  if (known.length < REMEMBERED.choices && reading.keys++ < REMEMBERED.keys) known.push(key);
  return key;
}

function readString({ name, values }: Key, at: number, depth: number): string {
  for (const value of values) {
    if (!value.isAt(at)) continue;
    reading.at = at + value.bytes;
    return value.text;
  }
  const end = (reading.at = passString(at));
  const isLong = end - at > LONGEST_KEPT;
  if (isLong && depth >= SHALLOWEST_BLANK && name.text !== 'id') return passedAsBlanks(at, end);
  const text = passedText(at, end);
  if (!isLong && values.length < REMEMBERED.values) values.push(new Spelling(text, at, end));
  return text;
}

function readObject(outer: Key, opening: number, depth: number): object {
  const object: Record<string, unknown> = {};
  reading.at = opening + 1;
  if (line[reading.at] !== CLOSE_BRACE) {
    for (let key = readKey(outer.firstInside, reading.at); ; key = readKey(key.next, ++reading.at)) {
      object[key.name.text] = readValue(key, reading.at + key.name.bytes, depth + 1);
      if (line[reading.at] !== COMMA) break;
    }
  }
  if (line[reading.at++] !== CLOSE_BRACE) throw UNUSUAL;
  return object;
}

function readArray(key: Key, opening: number, depth: number): unknown[] {
  reading.at = opening + 1;
  const array = line[reading.at] === CLOSE_BRACKET ? [] : [readValue(key, reading.at, depth + 1)];
  while (line[reading.at] === COMMA) array.push(readValue(key, reading.at + 1, depth + 1));
  if (line[reading.at++] !== CLOSE_BRACKET) throw UNUSUAL;
  return array;
}

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;
const isLetterOrSign = (byte: number): boolean => (byte >= 0x61 && byte <= 0x7a) || byte === 0x2b || byte === 0x2d;

/** A quotient of two exact numbers is rounded as the decimal is. Any other number is left to `JSON.parse`. */
function readNumber(from: number): unknown {
  let [at, digits, decimals] = [from, 0, 0];
  while (isDigit(line[at])) digits = digits * 10 + (line[at++] - ZERO);
  if (line[from] === ZERO && at > from + 1) throw UNUSUAL;
  if (at > from && line[at] === DOT && isDigit(line[at + 1])) {
    for (at++; isDigit(line[at]); decimals++) digits = digits * 10 + (line[at++] - ZERO);
  }
  const isPlain = at > from && !isLetterOrSign(line[at]) && Number.isSafeInteger(digits);
  reading.at = at;
  if (isPlain && decimals < POWERS_OF_TEN.length) return decimals === 0 ? digits : digits / POWERS_OF_TEN[decimals];
  while (isDigit(line[reading.at]) || isLetterOrSign(line[reading.at]) || line[reading.at] === DOT) reading.at++;
  return JSON.parse(line.toString('latin1', from, reading.at));
}

const LITERALS = [false, true, null].map((value) => ({
  value,
  spelling: new Spelling('', 0, line.write(String(value))),
}));

function readValue(key: Key, at: number, depth: number): unknown {
  const byte = line[at];
  if (byte === QUOTE) return readString(key, at, depth);
  if (isDigit(byte)) return readNumber(at);
  if (depth > DEEPEST) throw UNUSUAL;
  if (byte === OPEN_BRACE) return readObject(key, at, depth);
  if (byte === OPEN_BRACKET) return readArray(key, at, depth);
  for (const { value, spelling } of LITERALS) {
    if (!spelling.isAt(at)) continue;
    reading.at = at + spelling.bytes;
    return value;
  }
  return readNumber(at);
}

/**
 * What `parseLine` gives, except that a long string deep inside the value may be blanks of the same length. Most of a
 * session is such strings, and `JSON.parse` spends its time copying them. Only compact, valid JSON is read here, and
 * `parseLine` judges all else.
 */
export function parseOutline(bytes: Buffer, start = 0, end = bytes.length): unknown {
  if (end - start > LONGEST_LINE) return parseLine(bytes, start, end);
  line[bytes.copy(line, 0, start, end)] = 0;
  try {
    const value = readValue(ROOT, 0, 0);
    return reading.at === end - start ? value : parseLine(bytes, start, end);
  } catch {
    return parseLine(bytes, start, end);
  }
}
