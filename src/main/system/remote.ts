import { parentPort, type Worker } from 'node:worker_threads';
import { failed, unwrap, type Reply } from '../../core/contract/reply.ts';
import { workerDeath } from './workers.ts';

type Method = (...args: never[]) => unknown;

/** Calls a method of the object that a worker serves. */
export type Remote<Served> = <Name extends keyof Served>(
  name: Name,
  ...args: Served[Name] extends Method ? Parameters<Served[Name]> : never
) => Promise<Served[Name] extends Method ? Awaited<ReturnType<Served[Name]>> : never>;

export function serve(served: object): void {
  parentPort?.on('message', async ([id, name, args]: [number, string, never[]]) => {
    try {
      parentPort?.postMessage([id, { ok: true, value: await (served as Record<string, Method>)[name](...args) }]);
    } catch (error) {
      parentPort?.postMessage([id, failed(error)]);
    }
  });
}

/** `onDeath` runs before the calls that were under way fail, so that a caller who tries again gets a new worker. */
export function remote<Served>(worker: Worker, onDeath: () => void): Remote<Served> {
  const pending = new Map<number, (reply: Reply<never>) => void>();
  let calls = 0;
  let crash: Reply<never> | undefined;
  worker.on('message', ([id, reply]: [number, Reply<never>]) => {
    pending.get(id)?.(reply);
    pending.delete(id);
  });
  worker.on('error', (error) => (crash = failed(error)));
  worker.on('exit', () => {
    crash ??= failed(workerDeath());
    onDeath();
    for (const settle of pending.values()) settle(crash);
  });
  return async (name, ...args) => {
    const id = calls++;
    if (worker.threadId < 0) throw workerDeath();
    worker.postMessage([id, name, args]);
    return unwrap(await new Promise<Reply<never>>((settle) => pending.set(id, settle)));
  };
}
