import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { startWorker } from '../system/workers.ts';
import { readSharedListings, type Reading, type SharedJobs, type ListingJob } from './read-listing.ts';

/** Reading this much takes about as long as workers take to start and to get up to speed. */
const OWN_BYTES = 24 << 20;
const MAX_WORKERS = 6;

const share = (jobs: ListingJob[]): SharedJobs => ({ jobs, taken: new Int32Array(new SharedArrayBuffer(4)) });

function unreadBytes({ size, resume }: ListingJob): number {
  const read = resume?.cursor.offset ?? 0;
  return size >= read ? size - read : size;
}

/** Reads the files in order: the first on this thread, while a worker on every core starts on the rest. */
export async function readListings(jobs: ListingJob[], take: (readings: Reading[]) => void): Promise<void> {
  let bytes = 0;
  const own = jobs.filter((job) => (bytes += unreadBytes(job)) < OWN_BYTES);
  const rest = share(jobs.slice(own.length));
  const workers = Array.from({ length: Math.min(availableParallelism(), MAX_WORKERS, rest.jobs.length) }, () =>
    startWorker<{ read(jobs: SharedJobs): void }>('listing-worker', { served: { take } }),
  );
  const readOwn = async (): Promise<void> => {
    for (const readings of readSharedListings(share(own))) {
      take(readings);
      if (workers.length > 0) await setImmediate();
    }
  };
  try {
    await Promise.all([...workers.map(({ remote }) => remote.read(rest)), readOwn()]);
  } finally {
    for (const { stop } of workers) void stop();
  }
}
