import { workerData } from 'node:worker_threads';
import { LiveLibrary } from './live-library.ts';
import { serve } from '../system/workers.ts';

serve(new LiveLibrary(workerData as string));
