import { fstatSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { strongerAuthor } from '../../core/agents/agents.ts';
import { LIMITS } from '../../core/limits.ts';
import { Refusal } from '../../core/phrase.ts';
import { versionOf, type Header } from '../../core/session/entry.ts';
import { joinStretches } from '../../core/session/join.ts';
import { SkeletonBuilder } from '../../core/session/skeleton-builder.ts';
import { unpackSkeleton } from '../../core/session/skeleton.ts';
import { runInWorker } from '../system/workers.ts';
import { changeSince } from './file-mark.ts';
import { readBytes } from './lines.ts';
import { withFile } from './read-file.ts';
import { scanNeeded, startCursor } from './scan.ts';
import { catchUp, type PackedScan, type Scanned } from './scanned.ts';
import { scanStretch, type StretchJob } from './stretch.ts';

/** With less than this for each, workers add more to the memory than they take from the time. */
const STRETCH_BYTES = 192 << 20;
const MOST_WORKERS = 4;
/** How far the start of a line is looked for. */
const SEARCH_BYTES = 1 << 20;

/** The start of a line soon after `offset`, but of a message that Coppice did not write: a batch must be read in one piece. */
function seamAfter(fd: number, offset: number): number | undefined {
  const bytes = readBytes(fd, offset, SEARCH_BYTES);
  for (
    let start = bytes.indexOf('\n') + 1, end;
    start > 0 && (end = bytes.indexOf('\n', start)) >= 0;
    start = end + 1
  ) {
    const line = bytes.subarray(start, end);
    if (line.includes('"message"') && !line.includes('"coppice"')) return offset + start;
  }
  return undefined;
}

/** Reads a file from its start as `count` stretches at once. It gives nothing if the file does not lend itself to that. */
export async function scanInStretches(
  path: string,
  count: number,
  run: (job: StretchJob) => PackedScan | Promise<PackedScan>,
): Promise<Scanned | undefined> {
  const found = withFile(path, (fd) => {
    const { size } = fstatSync(fd);
    return Array.from({ length: count }, (_, at) => seamAfter(fd, Math.floor((size * at) / count)) ?? []).flat();
  });
  const seams = [...new Set(found)];
  if (seams.length < 2 || seams[0] > SEARCH_BYTES) return undefined;
  let head: PackedScan;
  try {
    head = scanStretch({ path, from: startCursor(), until: seams[0] });
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
  // The ids of version 1 are counted from the start.
  const header = head.cursor.header as Header;
  if (versionOf(header) < 2) return undefined;

  const jobs = seams.map((offset, at) => ({ path, from: { ...startCursor(), header, offset }, until: seams[at + 1] }));
  const parts = [head, ...(await Promise.all(jobs.map(async (job) => run(job))))];
  const cursor = { ...parts[parts.length - 1].cursor, line: 1, entries: 0, faults: 0 };
  cursor.author = parts.map((part) => part.cursor.author).reduce(strongerAuthor);
  const stretches = parts.map((part) => {
    const linesBefore = cursor.line - 1;
    cursor.line += part.cursor.line - 1;
    cursor.entries += part.cursor.entries;
    cursor.faults += part.cursor.faults;
    return { skeleton: unpackSkeleton(part.skeleton), linesBefore };
  });
  const isOneFile = withFile(path, (fd) =>
    parts.every(({ cursor: { mark } }) => mark && changeSince(mark, fd) !== 'replaced'),
  );
  if (!isOneFile || cursor.faults > LIMITS.unreadableLines) return undefined;
  return { cursor, builder: SkeletonBuilder.linking(joinStretches(stretches)) };
}

/** Brings a scan up to date, on several cores if a large file must be read from its start. */
export async function catchUpInParallel(path: string, earlier: Scanned): Promise<Scanned> {
  const bytes = withFile(path, (fd) => (scanNeeded(earlier.cursor, fd) === 'restart' ? fstatSync(fd).size : 0));
  const workers = Math.min(Math.floor(bytes / STRETCH_BYTES), availableParallelism(), MOST_WORKERS);

  const run = (job: StretchJob): Promise<PackedScan> => runInWorker('stretch-worker', job);
  return (workers > 1 && (await scanInStretches(path, workers, run))) || catchUp(path, earlier);
}
