/**
 * Nearly all lines of a session have one of a few shapes, which differ only in their strings and numbers. A shape is
 * learned from a line that `JSON.parse` has read. A later line of that shape is valid JSON if its strings and numbers
 * are, so only those are read, and no long text is copied.
 */
import { isRecord, type Entry } from '../../core/session/entry.ts';
import { CHUNK, parseLine } from './lines.ts';
import { Literal, passed, passNumber, passString } from './outline-text.ts';

/** The fields of an entry are at depth 1, those of its message at 2 and those of a block at 3. */
const BLOCK_DEPTH = 3;
/** These have few values, each of which makes a shape of its own. */
const NAMES = new Set(['type', 'role', 'api', 'provider', 'model', 'stopReason', 'toolName', 'name']);
/** In characters. Nothing in a block that an outline is read for is longer, but for a call's `id`. */
const LONGEST_KEPT = 64;
/** Lines that are too varied to gain from shapes cost little more than `JSON.parse` does. */
const LIMIT = { lessons: 4000, values: 200, choices: 32, literalChars: 1000 };

/** What follows a literal: a number, a string that is given whole, if short or as blanks, or the end of the line. */
type Gap = 'number' | 'text' | 'short text' | 'blanks' | 'end';

/** Where a value of a line goes in the outline. */
interface Slot {
  holder: Record<string, unknown>;
  key: string;
}

/** Shapes that start alike share their first parts. */
interface Part {
  literal: Literal;
  gap: Gap;
  /** The longest first, since a literal before a number may be the start of another. */
  next: Part[];
  shape: { outline: Entry; slots: Slot[] } | undefined;
}

const firstParts: Part[] = [];
let lessons = 0;

function gapFor(value: unknown, key: string, depth: number): Gap | undefined {
  if (typeof value === 'number') return 'number';
  if (typeof value !== 'string' || (depth <= BLOCK_DEPTH && NAMES.has(key))) return undefined;
  if (depth === BLOCK_DEPTH) return key === 'id' ? 'text' : 'short text';
  return depth < BLOCK_DEPTH ? 'text' : 'blanks';
}

/** Cuts an entry's JSON at its strings and numbers. Gives nothing if it has too many values. */
function piecesOf(entry: Entry): { pieces: { text: string; gap: Gap }[]; slots: Slot[] } | undefined {
  const pieces: { text: string; gap: Gap }[] = [];
  const slots: Slot[] = [];
  let text = '';
  let values = 0;
  const write = (holder: Slot['holder'], depth: number): void => {
    const isList = Array.isArray(holder);
    text += isList ? '[' : '{';
    for (const [at, [key, value]] of Object.entries(holder).entries()) {
      if (++values > LIMIT.values) return;
      text += (at > 0 ? ',' : '') + (isList ? '' : `${JSON.stringify(key)}:`);
      const gap = gapFor(value, key, depth);
      if (gap) {
        const quote = gap === 'number' ? '' : '"';
        pieces.push({ text: text + quote, gap });
        slots.push({ holder, key });
        text = quote;
      } else if (typeof value !== 'object' || !value) text += JSON.stringify(value);
      else write(value as Slot['holder'], Array.isArray(value) ? depth : depth + 1);
    }
    text += isList ? ']' : '}';
  };
  write(entry as unknown as Slot['holder'], 1);
  pieces.push({ text, gap: 'end' });
  const isSmall = values <= LIMIT.values && pieces.every((piece) => piece.text.length <= LIMIT.literalChars);
  return isSmall ? { pieces, slots } : undefined;
}

function learn(outline: Entry): void {
  const { pieces = [], slots = [] } = piecesOf(outline) ?? {};
  let choices = firstParts;
  for (const { text, gap } of pieces) {
    let part = choices.find(({ literal }) => literal.text === text);
    if (!part) {
      if (choices.length === LIMIT.choices) return;
      part = { literal: new Literal(text), gap, next: [], shape: gap === 'end' ? { outline, slots } : undefined };
      choices.push(part);
      choices.sort((a, b) => b.literal.bytes - a.literal.bytes);
    }
    choices = part.next;
  }
}

const BLANKS = ' '.repeat(CHUNK.length);
/** The short strings of a line stand close together, and one decoding of them all is quicker than one of each. */
const NEARBY_BYTES = 200;

const values: unknown[] = [];

function readByShape(start: number, end: number): Entry | undefined {
  let nearby = '';
  let nearbyStart = start;
  let count = 0;
  let at = start;
  for (let choices = firstParts; ;) {
    let choice = 0;
    while (choice < choices.length && !choices[choice].literal.isAt(at, end)) choice++;
    if (choice === choices.length) return undefined;
    const { literal, gap, next, shape } = choices[choice];
    const from = at + literal.bytes;
    if (shape) {
      if (from !== end) return undefined;
      for (let slot = 0; slot < count; slot++) shape.slots[slot].holder[shape.slots[slot].key] = values[slot];
      return shape.outline;
    }
    at = gap === 'number' ? passNumber(from) : passString(from);
    if (at < 0) return undefined;
    choices = next;
    if (gap === 'number') values[count++] = passed.number;
    else if (gap === 'blanks' || (gap === 'short text' && passed.length > LONGEST_KEPT)) {
      values[count++] = BLANKS.slice(0, passed.length);
    } else if (!passed.isPlain) values[count++] = JSON.parse(CHUNK.toString('utf8', from - 1, at + 1));
    else {
      if (at > nearbyStart + nearby.length) {
        nearbyStart = from;
        nearby = CHUNK.toString('latin1', from, Math.max(at, from + NEARBY_BYTES));
      }
      values[count++] = nearby.slice(from - nearbyStart, at - nearbyStart);
    }
  }
}

function isPlainMessage(value: unknown): value is Entry {
  return isRecord(value) && value.type === 'message' && isRecord(value.message) && !value.coppice;
}

/**
 * What `parseLine` gives for a line that a line feed follows, except that in a message the strings of a block may be
 * blanks of the same length if they are long or nested. The result holds only until the next call, and must not be changed.
 */
export function parseOutline(bytes: Buffer, start: number, end: number): unknown {
  if (bytes !== CHUNK) return parseLine(bytes, start, end);
  const outline = readByShape(start, end);
  if (outline) return outline;
  const value = parseLine(bytes, start, end);
  if (isPlainMessage(value) && lessons++ < LIMIT.lessons) learn(value);
  return value;
}
