import { serve } from '../system/workers.ts';
import { readSharedListings, type Reading, type SharedJobs } from './read-listing.ts';

const catalog = serve<{ take(readings: Reading[]): void }>({
  async read(jobs: SharedJobs): Promise<void> {
    await Promise.all(Array.from(readSharedListings(jobs, true), (readings) => catalog.take(readings)));
  },
});
