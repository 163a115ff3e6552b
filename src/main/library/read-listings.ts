import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { sumOf } from '../../core/figures.ts';
import { startWorker } from '../system/workers.ts';
import { readSharedListings, unreadBytes, type Reading, type SharedJobs, type ListingJob } from './read-listing.ts';

/** Reading this much takes about as long as a worker takes to start, and is the most that this thread stops for. */
const WORKER_BYTES = 24 << 20;
const MAX_WORKERS = 5;

/** Reads the files in order, on every core if they are worth it. The largest are left to the workers. */
export async function readListings(jobs: ListingJob[], take: (readings: Reading[]) => void): Promise<void> {
  const isLong = sumOf(jobs, unreadBytes) >= WORKER_BYTES;
  const share = (some: ListingJob[]): SharedJobs => ({
    jobs: some,
    taken: new Int32Array(new SharedArrayBuffer(4)),
    outlines: isLong,
  });
  const small = share(jobs.filter((job) => unreadBytes(job) < WORKER_BYTES));
  const large = share(jobs.filter((job) => unreadBytes(job) >= WORKER_BYTES));
  const cores = Math.max(availableParallelism() - 1, Math.min(availableParallelism(), large.jobs.length), 1);
  const workers = Array.from({ length: isLong ? Math.min(cores, MAX_WORKERS, jobs.length) : 0 }, () =>
    startWorker<{ read(queues: SharedJobs[]): void }>('listing-worker', { served: { take } }),
  );
  const readHere = async (): Promise<void> => {
    for (const readings of readSharedListings(small)) {
      take(readings);
      if (isLong) await setImmediate();
    }
  };
  try {
    await Promise.all([...workers.map(({ remote }) => remote.read([large, small])), setImmediate().then(readHere)]);
  } finally {
    for (const { stop } of workers) void stop();
  }
}
