import { readSync } from 'node:fs';
import { LIMITS } from '../../core/limits.ts';
import { refuse } from '../../core/phrase.ts';
import { assertFewValues } from './nesting.ts';

const LINE_FEED = 0x0a;
const CHUNK_BYTES = 1 << 19;

/**
 * Scans share it, since fresh memory for each of many small files costs more than reading them. There is room after it
 * for `outline-text.ts`, which reads several bytes at once.
 */
export const CHUNK = Buffer.from(new ArrayBuffer(CHUNK_BYTES + 32), 0, CHUNK_BYTES);
let isChunkInUse = false;

/** Gets a line without its line feed. `ended` is false for a last line that has none. The bytes are reused. */
export type LineVisitor = (bytes: Buffer, start: number, end: number, offset: number, ended: boolean) => void;

/** Visits the lines between two offsets of a file, holding no more than the longest of them. */
export function eachLine(fd: number, from: number, to: number, visit: LineVisitor, chunkBytes?: number): void {
  if (chunkBytes || isChunkInUse) return readLines(fd, from, to, visit, Buffer.alloc(chunkBytes ?? CHUNK_BYTES));
  isChunkInUse = true;
  try {
    readLines(fd, from, to, visit, CHUNK);
  } finally {
    isChunkInUse = false;
  }
}

function readLines(fd: number, from: number, to: number, visit: LineVisitor, chunk: Buffer): void {
  let buffer = chunk;
  let offset = from;
  let held = 0;
  for (;;) {
    const read = readSync(fd, buffer, held, Math.min(buffer.length - held, to - offset - held), offset + held);
    if (read === 0) break;
    const bytes = buffer.subarray(0, held + read);
    let start = 0;
    for (let end = bytes.indexOf(LINE_FEED, held); end >= 0; end = bytes.indexOf(LINE_FEED, start)) {
      visit(buffer, start, end, offset + start, true);
      start = end + 1;
    }
    offset += start;
    held = bytes.length - start;
    if (held > LIMITS.lineBytes) {
      refuse('The line at byte {offset} is longer than the limit of {limit} MB.', {
        offset,
        limit: LIMITS.lineBytes >> 20,
      });
    }
    if (held === buffer.length) buffer = Buffer.allocUnsafeSlow(Math.min(held * 4, LIMITS.lineBytes + 1));
    else if (held < chunk.length) buffer = chunk;
    bytes.copy(buffer, 0, start);
  }
  if (held > 0) visit(buffer, 0, held, offset, false);
}

export function readBytes(fd: number, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, offset));
}

export const BLANK = Symbol('blank line');
export const BROKEN = Symbol('broken line');

/** A line's JSON value, `BLANK` or `BROKEN`. Trimming takes a carriage return and a byte-order mark with it. */
export function parseLine(bytes: Buffer, start = 0, end = bytes.length): unknown {
  if (end - start > LIMITS.values) assertFewValues(bytes.subarray(start, end));
  const text = bytes.toString('utf8', start, end).trim();
  if (!text) return BLANK;
  try {
    return JSON.parse(text);
  } catch {
    return BROKEN;
  }
}
