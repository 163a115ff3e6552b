import { once } from 'node:events';
import { parentPort, Worker, workerData, type WorkerOptions } from 'node:worker_threads';
import { failed, unwrap, type Reply } from '../../core/contract/reply.ts';
import { phrase, Refusal } from '../../core/phrase.ts';
import { packageFile } from './paths.ts';

/** Starts one of the workers that `electron.vite.config.ts` builds. */
export function startWorker(name: string, options?: WorkerOptions): Worker {
  return new Worker(packageFile(`out/main/${name}.js`), options);
}

export function workerDeath(): Refusal {
  return new Refusal(phrase('A background task stopped before it was done. Try again.'));
}

/** Runs one job in a worker of its own, which ends with the job or with `signal`. */
export async function runInWorker<Result>(name: string, job: unknown, signal?: AbortSignal): Promise<Result> {
  const worker = startWorker(name, { workerData: job });
  worker.once('exit', () => worker.listenerCount('error') > 0 && worker.emit('error', workerDeath()));
  try {
    const [reply] = (await once(worker, 'message', { signal })) as [Reply<Result>];
    return unwrap(reply);
  } finally {
    void worker.terminate();
  }
}

/** The worker's side of `runInWorker`. */
export async function answerOnce<Job, Result>(work: (job: Job) => Result | Promise<Result>): Promise<void> {
  try {
    parentPort?.postMessage({ ok: true, value: await work(workerData as Job) } satisfies Reply<Result>);
  } catch (error) {
    parentPort?.postMessage(failed(error));
  }
}
