import { serve } from '../system/workers.ts';
import { readSharedListings, type Reading, type SharedJobs } from './read-listing.ts';

const catalog = serve<{ take(readings: Reading[]): void }>({
  async read(queues: SharedJobs[]): Promise<void> {
    const send = (jobs: SharedJobs): Promise<void>[] =>
      Array.from(readSharedListings(jobs), (readings) => catalog.take(readings));
    await Promise.all(queues.flatMap(send));
  },
});
