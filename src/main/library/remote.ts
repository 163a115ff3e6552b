import { parentPort, type Worker } from 'node:worker_threads';
import { failed, unwrap, type Reply } from '../../core/contract/reply.ts';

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

export function remote<Served>(worker: Worker): Remote<Served> {
  const pending = new Map<number, (reply: Reply<never>) => void>();
  let calls = 0;
  let crash: Reply<never> | undefined;
  worker.on('message', ([id, reply]: [number, Reply<never>]) => {
    pending.get(id)?.(reply);
    pending.delete(id);
  });
  worker.on('error', (error) => {
    crash = failed(error);
    for (const settle of pending.values()) settle(crash);
  });
  return async (name, ...args) => {
    const id = calls++;
    worker.postMessage([id, name, args]);
    return unwrap(crash ?? (await new Promise<Reply<never>>((settle) => pending.set(id, settle))));
  };
}
