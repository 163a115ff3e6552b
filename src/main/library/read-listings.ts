import { availableParallelism } from 'node:os';
import { startWorker } from '../system/workers.ts';
import { readSharedListings, type Reading, type SharedJobs, type ListingJob } from './read-listing.ts';

/** Reading this much takes about as long as a worker takes to start. */
const WORKER_BYTES = 16 << 20;
const MAX_WORKERS = 6;

/** Reads the files in order, on every core if they are worth it. */
export async function readListings(jobs: ListingJob[], take: (readings: Reading[]) => void): Promise<void> {
  const shared: SharedJobs = { jobs, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const unread = jobs.reduce((sum, { size, resume }) => {
    const read = resume?.cursor.offset ?? 0;
    return sum + (size >= read ? size - read : size);
  }, 0);
  if (unread < WORKER_BYTES) {
    for (const readings of readSharedListings(shared)) take(readings);
    return;
  }

  const workers = Array.from({ length: Math.min(availableParallelism(), MAX_WORKERS, jobs.length) }, () =>
    startWorker<{ read(jobs: SharedJobs): void }>('listing-worker', { served: { take } }),
  );
  try {
    await Promise.all(workers.map(({ remote }) => remote.read(shared)));
  } finally {
    for (const { stop } of workers) void stop();
  }
}
