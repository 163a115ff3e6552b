import type { Startup } from '../../core/contract/app.ts';
import type { Api, Bridge, Events } from '../../core/contract/index.ts';
import { unwrap } from '../../core/contract/reply.ts';

/** The contract's calls. Each throws a `Refusal` when the service declines. Inputs must be plain data, not proxies. */
export let backend: Api;
export let startup: Startup;
/** Gives the handle of a dropped file. Absent in a browser. */
export let openDropped: ((file: File) => Promise<string>) | undefined;

const events = new EventTarget();

/** Hands the page its backend. No module uses one while it is being imported. */
export async function connect({ calls, listen, openDropped: open }: Bridge): Promise<void> {
  backend = Object.fromEntries(
    Object.entries(calls).map(([name, call]) => [name, (input: unknown) => call(input).then(unwrap)]),
  ) as Api;
  openDropped = open && ((file) => open(file).then(unwrap));
  listen(({ name, payload }) => events.dispatchEvent(new CustomEvent(name, { detail: payload })));
  // A service that dies just now is started again.
  startup = await backend.startup({}).catch(() => backend.startup({}));
}

/** Listens until the returned function is called, so that it can be the body of an `$effect`. */
export function on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const handle = (event: object): void => listener((event as CustomEvent<Events[Name]>).detail);
  events.addEventListener(name, handle);
  return () => events.removeEventListener(name, handle);
}
