import { parentPort, Worker, type MessagePort, type WorkerOptions } from 'node:worker_threads';
import { rpcOver, type Channel, type Remote } from '../../core/contract/rpc.ts';
import { phrase, Refusal } from '../../core/phrase.ts';
import { packageFile } from './paths.ts';

export function channelOf(port: {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (message: unknown) => unknown): unknown;
}): Channel {
  return { post: (message) => port.postMessage(message), listen: (listener) => port.on('message', listener) };
}

interface StartOptions extends WorkerOptions {
  /** What the worker may call here. */
  served?: object;
  signal?: AbortSignal;
  /** Runs before the calls under way fail, so that a caller who tries again can get a new worker. */
  onExit?: () => void;
}

/** Starts one of the workers that `electron.vite.config.ts` builds. */
export function startWorker<Served extends object>(
  name: string,
  { served, signal, onExit, ...options }: StartOptions = {},
): { remote: Remote<Served>; stop: () => Promise<unknown> } {
  signal?.throwIfAborted();
  const worker = new Worker(packageFile(`out/main/${name}.cjs`), options);
  const remote = rpcOver<Served>(channelOf(worker), served);
  const abort = (): void => remote.$close(signal?.reason as Error);
  let cause: Error = new Refusal(phrase('A background task stopped before it was done. Try again.'));
  signal?.addEventListener('abort', abort);
  worker.on('error', (error: Error) => (cause = error));
  worker.on('exit', () => {
    signal?.removeEventListener('abort', abort);
    onExit?.();
    remote.$close(cause);
  });
  return { remote, stop: () => worker.removeAllListeners('message').terminate() };
}

/** The worker's side of `startWorker`. It gives what the starter serves. */
export function serve<Starter extends object>(served: object): Remote<Starter> {
  return rpcOver<Starter>(channelOf(parentPort as MessagePort), served);
}

/** Runs one job in a worker of its own, which ends with the job or with `signal`. */
export async function runInWorker<Result>(name: string, job: unknown, signal?: AbortSignal): Promise<Result> {
  const { remote, stop } = startWorker<{ run(job: unknown): unknown }>(name, { signal });
  try {
    return (await remote.run(job)) as Result;
  } finally {
    void stop();
  }
}

/** The worker's side of `runInWorker`. */
export function answerOnce(run: (job: never) => unknown): void {
  serve({ run });
}
