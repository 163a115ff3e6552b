import { parentPort, workerData } from 'node:worker_threads';
import { parseOutline } from '../sessions/outline.ts';
import { summarizeShared, type SharedJobs } from './summarize.ts';

for (const readings of summarizeShared(workerData as SharedJobs, parseOutline)) parentPort?.postMessage(readings);
