import { parentPort, workerData } from 'node:worker_threads';
import { parseOutline } from '../sessions/outline.ts';
import { readSharedListings, type SharedJobs } from './read-listing.ts';

for (const readings of readSharedListings(workerData as SharedJobs, parseOutline)) parentPort?.postMessage(readings);
