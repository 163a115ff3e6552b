import { parentPort, workerData } from 'node:worker_threads';
import { summarizeShared, type SharedJobs } from './summarize.ts';

for (const readings of summarizeShared(workerData as SharedJobs)) parentPort?.postMessage(readings);
