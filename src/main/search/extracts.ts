/** Reads from session files what the search index takes in. It needs no database, so it can run ahead in a worker. */
import { passagesOf, ROLES } from '../../core/library/passages.ts';
import { indexable } from '../../core/library/words.ts';
import type { Entry, Header } from '../../core/session/entry.ts';
import type { Found } from '../library/discover.ts';
import { checksumOf } from '../sessions/file-mark.ts';
import { parseLine, readBytes } from '../sessions/lines.ts';
import { withFile } from '../sessions/read-file.ts';
import { scan, scanNeeded, startCursor, type Cursor, type ScanSink } from '../sessions/scan.ts';
import { catchUp } from '../sessions/scanned.ts';
import { SkeletonCache, WORTH_CACHING_BYTES } from '../sessions/skeleton-cache.ts';
import { TouchReader, type ReplyPlace, type Touch } from './touches.ts';

/** About how much is read for one transaction. It bounds the log, the work that a crash loses and another's wait. */
const STEP_BYTES = 16 << 20;
/** A header stands within the first few lines. */
const HEADER_BYTES = 16 << 10;

/** How far a file has been read, as its row in `files` has it. */
export interface Reach {
  cursor: string | null;
  reply: string | null;
  size: number;
  checksum: number;
}

const UNREAD: Reach = { cursor: null, reply: null, size: 0, checksum: 0 };

export interface ExtractJob {
  found: Found;
  reach?: Reach;
}

/** A row of `passages` from `entry` on. As a list it crosses from a worker in half the time. */
type PassageRow = [entry: number, offset: number, length: number, part: number, role: number, tool: string];

/** One step through a file. */
export interface Extract {
  found: Found;
  /** The cursor that it goes on from, which the index must still hold. */
  after: string | null;
  /** Whether it replaces all that the index has of the file. */
  restarts: boolean;
  isLast: boolean;
  bytes: number;
  reach: Reach;
  passages: PassageRow[];
  /** For each passage. */
  words: string[];
  touches: Touch[];
}

type Reading = Omit<Extract, 'found' | 'after' | 'restarts'>;

function headerOf(fd: number): Header | undefined {
  try {
    return scan(fd, startCursor(), { add: () => {}, fault: () => {} }, { until: HEADER_BYTES }).header;
  } catch {
    return undefined;
  }
}

function readOn(fd: number, from: Reach): Reading {
  const start = from.cursor ? (JSON.parse(from.cursor) as Cursor) : startCursor();
  const touched = new TouchReader((start.header ?? headerOf(fd))?.cwd);
  if (from.reply) {
    const reply = JSON.parse(from.reply) as ReplyPlace;
    touched.add(parseLine(readBytes(fd, reply.offset, reply.length)) as Entry, reply);
  }
  const passages: PassageRow[] = [];
  const words: string[] = [];
  let position = start.entries;
  const sink: ScanSink = {
    fault: () => {},
    add: (entry, { offset, length }) => {
      passagesOf(entry).forEach(({ role, tool, text }, part) => {
        passages.push([position, offset, length, part, ROLES.indexOf(role), tool.toLowerCase()]);
        words.push(indexable(text));
      });
      touched.add(entry, { entry: position++, offset, length });
    },
  };
  const cursor = scan(fd, start, sink, { until: from.size + STEP_BYTES });
  const size = cursor.mark?.size ?? 0;
  const bytes = size - from.size;
  const reach = {
    cursor: JSON.stringify(cursor),
    reply: JSON.stringify(touched.reply) ?? null,
    size,
    checksum: checksumOf(fd, from.size, size, from.checksum),
  };
  return { isLast: bytes < STEP_BYTES, bytes, reach, passages, words, touches: touched.touches };
}

function extractOf(found: Found, from: Reach): Extract {
  const origin = { found, after: from.cursor };
  try {
    return withFile(found.path, (fd) => {
      const restarts = from.cursor !== null && scanNeeded(JSON.parse(from.cursor) as Cursor, fd) === 'restart';
      return { ...origin, restarts, ...readOn(fd, restarts ? UNREAD : from) };
    });
  } catch {
    // The list says why the file cannot be read.
    return { ...origin, restarts: true, isLast: true, bytes: 0, reach: UNREAD, passages: [], words: [], touches: [] };
  }
}

/** So that the first click on a large session is as quick as the second. */
function saveSkeleton(skeletons: SkeletonCache, path: string): void {
  try {
    skeletons.save(path, catchUp(path, skeletons.load(path)));
  } catch {
    // Opening the session will say what is wrong with it.
  }
}

/** Reads the files in order, and gives a transaction's worth at a time. */
export function* extractsOf(jobs: ExtractJob[], dataDir: string): Generator<Extract[], undefined> {
  const skeletons = new SkeletonCache(dataDir);
  let batch: Extract[] = [];
  let bytes = 0;
  for (const { found, reach = UNREAD } of jobs) {
    let extract: Extract | undefined;
    let isLarge = false;
    while (!extract?.isLast) {
      extract = extractOf(found, extract?.reach ?? reach);
      if (extract.restarts) skeletons.forget(found.path);
      isLarge ||= extract.bytes > WORTH_CACHING_BYTES;
      batch.push(extract);
      bytes += extract.bytes;
      if (bytes < STEP_BYTES) continue;
      yield batch;
      [batch, bytes] = [[], 0];
    }
    if (isLarge) saveSkeleton(skeletons, found.path);
  }
  if (batch.length > 0) yield batch;
}
