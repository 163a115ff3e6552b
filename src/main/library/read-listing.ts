import { agentFor, PROFILES } from '../../core/agents/agents.ts';
import type { Summary } from '../../core/library/row.ts';
import { Counter, type Tally } from '../../core/library/tally.ts';
import { reasonOf, type Phrase } from '../../core/phrase.ts';
import { asText } from '../../core/session/entry.ts';
import { checksumOf } from '../sessions/file-mark.ts';
import { readBytes } from '../sessions/lines.ts';
import { withFile } from '../sessions/read-file.ts';
import { scan, scanNeeded, startCursor, type Cursor } from '../sessions/scan.ts';
import type { Found } from './discover.ts';
import { hasHarm, standingOf } from './inspect.ts';
import { projectFolderOf } from './projects.ts';

/** Where the last reading of a file stopped. */
export interface Resume {
  cursor: Cursor;
  tally: Tally;
  /** A checksum of the lines that the tally quotes. */
  quotes: number;
  isDamaged: boolean;
  project: string;
}

export interface ListingJob extends Found {
  resume?: Resume;
}

/** What the list keeps of a file: a session's summary, or why there is none. */
export interface Listing {
  path: string;
  stamp: string;
  summary?: Summary;
  problem?: Phrase;
}

export interface Reading extends Listing {
  /** A `Resume` as the JSON that is stored, which crosses from a worker far quicker than objects. */
  resume?: string;
  /** The charges of the entries from `from` on. */
  charges: Uint8Array;
  from: number;
}

function checksumOfQuotes(fd: number, { quoted }: Tally): number {
  return Object.values(quoted).reduce((sum, { offset, length }) => checksumOf(fd, offset, offset + length, sum), 0);
}

/** Whether the file has only grown. Text that was changed in place must not live on in a title. */
function stillHolds({ cursor, tally, quotes }: Resume, fd: number): boolean {
  return scanNeeded(cursor, fd) !== 'restart' && checksumOfQuotes(fd, tally) === quotes;
}

/** Reads what a file has gained since `resume`, or all of it if it was replaced. */
export function readListing({ path, stamp, modified: written, resume }: ListingJob, outlines = false): Reading {
  try {
    return withFile(path, (fd) => {
      const earlier = resume && stillHolds(resume, fd) ? resume : undefined;
      const counter = new Counter(earlier?.tally);
      const cursor = scan(fd, earlier?.cursor ?? startCursor(), counter, { outlines });
      const { header } = cursor;
      const { tally } = counter;
      const { counts, leaves, active, mayBeBroken } = tally;
      const { isBroken = false, ...standing }: ReturnType<typeof standingOf> =
        tally.standing && !mayBeBroken ? tally.standing : standingOf(path);
      tally.mayBeBroken = isBroken;
      const startsOddly = header.isMissing === true || readBytes(fd, 0, 1).toString() !== '{';
      const isSuspect =
        counter.isSuspect || isBroken || startsOddly || standing.ending === 'error' || earlier?.isDamaged === true;
      const isDamaged = isSuspect && hasHarm(path);
      const cwd = asText(header.cwd);
      const project = projectFolderOf(cwd) ?? earlier?.project ?? cwd;
      const { reading } = PROFILES[agentFor(cursor.author)];
      const created = Date.parse(asText(header.timestamp));
      const summary: Summary = {
        ...counts,
        ...standing,
        isDamaged,
        name: reading.name === 'header' ? asText(header.title) : counts.name,
        id: header.id,
        cwd,
        project,
        parentSession: asText(header.parentSession ?? header.branchedFrom),
        created: created || 0,
        modified: new Date(active).getTime() || (Number.isNaN(created) ? Math.round(written) : created),
        branches: leaves.length,
      };
      const reached: Resume = { cursor, tally, quotes: checksumOfQuotes(fd, tally), isDamaged, project };
      return {
        path,
        stamp,
        summary,
        resume: JSON.stringify(reached),
        charges: counter.charges.bytes,
        from: earlier?.cursor.entries ?? 0,
      };
    });
  } catch (error) {
    return { path, stamp, problem: reasonOf(error), charges: new Uint8Array(), from: 0 };
  }
}

export interface SharedJobs {
  jobs: ListingJob[];
  /** How many of them have been taken, by any thread. */
  taken: Int32Array;
  outlines: boolean;
}

export function unreadBytes({ size, resume }: ListingJob): number {
  const read = resume?.cursor.offset ?? 0;
  return size >= read ? size - read : size;
}

/** A batch takes a share of the time so far, so that the first rows come soon and the rest in few writes. */
const BATCH = { share: 0.2, mostMs: 80 };

/** Takes jobs until none is left, and gives their readings a batch at a time. */
export function* readSharedListings({ jobs, taken, outlines }: SharedJobs): Generator<Reading[]> {
  const started = performance.now();
  let batch: Reading[] = [];
  let due = 0;
  for (let at = Atomics.add(taken, 0, 1); at < jobs.length; at = Atomics.add(taken, 0, 1)) {
    batch.push(readListing(jobs[at], outlines));
    if (performance.now() < due) continue;
    yield batch;
    const now = performance.now();
    [batch, due] = [[], now + Math.min((now - started) * BATCH.share, BATCH.mostMs)];
  }
  if (batch.length > 0) yield batch;
}
