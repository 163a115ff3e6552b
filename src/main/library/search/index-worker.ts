import { workerData, type MessagePort } from 'node:worker_threads';
import { serve } from '../remote.ts';
import { Indexer } from './indexer.ts';

const { dataDir, progress } = workerData as { dataDir: string; progress: MessagePort };
serve(new Indexer(dataDir, (share) => progress.postMessage(share)));
