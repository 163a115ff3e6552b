import { authorOf, headerFieldsIn, strongerAuthor, type Author } from '../../core/agents/agents.ts';
import { LIMITS } from '../../core/limits.ts';
import { refuse } from '../../core/phrase.ts';
import { isRecord, versionOf, type Entry, type Header } from '../../core/session/entry.ts';
import { migrate } from '../../core/session/migrate.ts';
import type { Place } from '../../core/session/skeleton-builder.ts';
import { describe } from '../../core/session/describe.ts';
import { Kind, type LineFault } from '../../core/session/skeleton.ts';
import { changeSince, markOf, type FileMark } from './file-mark.ts';
import { BLANK, BROKEN, eachLine, parseLine, readBytes } from './lines.ts';
import { parseOutline } from './outline.ts';

/** How many records, such as a title, may stand above the header of a file that is still a session. */
const LINES_ABOVE_HEADER = 10;

/** How far a file has been read. Plain data, so that it can be stored and a later scan can go on from it. */
export interface Cursor {
  header?: Header;
  /** What a line above the header adds to it. */
  headerFields?: object;
  /** Whom the lines so far give away. */
  author?: Author;
  mark?: FileMark;
  offset: number;
  /** The line that `offset` is in, from 1. */
  line: number;
  entries: number;
  /** The lines that were neither the header nor an entry. */
  faults: number;
  /** The last line was taken as a whole entry, as Pi takes it, although no line feed follows. */
  unterminated: boolean;
}

export interface ScanSink {
  add(entry: Entry, place: Place): void;
  fault(fault: LineFault): void;
  /** Whether the outline of a message in this role is not enough. */
  needsTextOf?(role: unknown): boolean;
}

export function startCursor(): Cursor {
  return { offset: 0, line: 1, entries: 0, faults: 0, unterminated: false };
}

/** What it takes to bring a cursor up to date. After `restart`, what was read before no longer holds. */
export function scanNeeded({ mark, offset, unterminated }: Cursor, fd: number): 'none' | 'continue' | 'restart' {
  const change = mark ? changeSince(mark, fd) : 'replaced';
  if (change === 'none') return 'none';
  if (change === 'replaced') return 'restart';
  const fused = unterminated && !/^\s*$/.test(readBytes(fd, offset, 4096).toString().split('\n')[0]);
  return fused ? 'restart' : 'continue';
}

/** Whether the file ends in a line that is not whole yet. */
export function hasUnfinishedLine({ mark, offset }: Cursor): boolean {
  return mark !== undefined && offset < mark.size;
}

/** Whether a line that has no header above it is one of Pi's entries all the same. */
function startsExcerpt(value: unknown): boolean {
  if (!isRecord(value) || typeof value.id !== 'string' || !('parentId' in value)) return false;
  return describe(value as unknown as Entry).kind !== Kind.unknown;
}

function takeLine(value: unknown, cursor: Cursor, place: Place, sink: ScanSink): void {
  const fault = (kind: LineFault['kind']): void => {
    if (++cursor.faults > LINES_ABOVE_HEADER && !cursor.header) refuseHeaderless();
    if (cursor.faults > LIMITS.unreadableLines) {
      refuse('This file has more unreadable lines than the limit of {limit}.', { limit: LIMITS.unreadableLines });
    }
    sink.fault({ ...place, kind });
  };
  const isHeader = isRecord(value) && value.type === 'session' && typeof value.id === 'string';
  if (!cursor.header && startsExcerpt(value)) cursor.header = { type: 'session', version: 3, id: '', isMissing: true };
  if (!cursor.header) {
    const fields = isRecord(value) && place.offset === 0 && headerFieldsIn(value);
    if (isHeader) {
      const header = { ...value, ...cursor.headerFields };
      cursor.header = header as unknown as Header;
      cursor.author = authorOf(header);
    } else if (fields) cursor.headerFields = fields;
    else fault('before-header');
    return;
  }
  const version = versionOf(cursor.header);
  if (value === BROKEN) fault('broken-line');
  else if (isHeader) fault('second-header');
  else if (!isRecord(value) || (version > 1 && typeof value.id !== 'string')) fault('not-an-entry');
  else {
    cursor.author = strongerAuthor(cursor.author, authorOf(value));
    sink.add(migrate(value as unknown as Entry, version, cursor.entries++), place);
  }
}

function refuseHeaderless(): never {
  refuse('This is not a Pi session: it has no session header on a line of its own.', {}, 'not-a-session');
}

/** Less than this is parsed whole before the code for outlines would be compiled. */
export const OUTLINE_BYTES = 24 << 20;

export interface ScanOptions {
  /** The offset to stop at, for reading a long file in steps. */
  until?: number;
  chunkBytes?: number;
  /** Whether the sink may get outlines. */
  outlines?: boolean;
}

function readLine(bytes: Buffer, start: number, end: number, sink: ScanSink): unknown {
  const outline = parseOutline(bytes, start, end);
  const needsText = isRecord(outline) && isRecord(outline.message) && sink.needsTextOf?.(outline.message.role);
  return needsText ? parseLine(bytes, start, end) : outline;
}

/** Reads a session from `from` to its present end. A line that is not whole yet is left for the next scan. */
export function scan(
  fd: number,
  from: Cursor,
  sink: ScanSink,
  { until, chunkBytes, outlines }: ScanOptions = {},
): Cursor & { header: Header } {
  const cursor = { ...from, mark: markOf(fd, until) };
  if (cursor.mark.size === 0) refuse('This is not a Pi session: the file is empty.', {}, 'not-a-session');
  eachLine(
    fd,
    cursor.offset,
    cursor.mark.size,
    (bytes, start, end, offset, ended) => {
      // An older version's entries are changed as they are taken in.
      const mayOutline = outlines && ended && cursor.header && versionOf(cursor.header) >= 3;
      const value = mayOutline ? readLine(bytes, start, end, sink) : parseLine(bytes, start, end);
      if (!ended && value !== BLANK && !isRecord(value)) return;
      const length = end - start;
      if (value !== BLANK) takeLine(value, cursor, { line: cursor.line, offset, length }, sink);
      cursor.offset = offset + length + Number(ended);
      cursor.line += Number(ended);
      cursor.unterminated = !ended;
    },
    chunkBytes,
  );
  return { ...cursor, header: cursor.header ?? refuseHeaderless() };
}
