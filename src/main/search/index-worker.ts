import { workerData, type MessagePort } from 'node:worker_threads';
import { serve } from '../system/remote.ts';
import { Indexer } from './indexer.ts';

const { dataDir, progress } = workerData as { dataDir: string; progress: MessagePort };
serve(new Indexer(dataDir, (share) => progress.postMessage(share)));
