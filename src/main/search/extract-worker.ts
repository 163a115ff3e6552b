import { workerData } from 'node:worker_threads';
import { serve } from '../system/workers.ts';
import { extractsOf, type ExtractJob } from './extracts.ts';

const { jobs, dataDir } = workerData as { jobs: ExtractJob[]; dataDir: string };
const batches = extractsOf(jobs, dataDir);
serve({ next: () => batches.next().value });
