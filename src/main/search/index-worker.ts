import { workerData } from 'node:worker_threads';
import type { Remote } from '../../core/contract/rpc.ts';
import { serve } from '../system/workers.ts';
import { Indexer } from './indexer.ts';

const library: Remote<{ progressed(share: number): void }> = serve(
  new Indexer(workerData as string, (share) => void library.progressed.asEvent(share)),
);
