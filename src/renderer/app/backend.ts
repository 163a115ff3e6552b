import type { Api, Bridge, CallName, Event, Events } from '../../core/contract/index.ts';
import { unwrap } from '../../core/contract/reply.ts';

const bridge = (window as { coppice?: Bridge }).coppice ?? (await import('./web-bridge.ts')).webBridge();

/** The contract's calls. Each throws a `Refusal` when main declines. Inputs must be plain data, not `$state` proxies. */
export const backend = Object.fromEntries(
  Object.keys(bridge.calls).map((name) => [
    name,
    (input: unknown) => bridge.calls[name as CallName](input).then(unwrap),
  ]),
) as Api;

const events = new EventTarget();
bridge.listen(({ name, payload }: Event) => events.dispatchEvent(new CustomEvent(name, { detail: payload })));

/** Listens until the returned function is called, so that it can be the body of an `$effect`. */
export function on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const handle = (event: object): void => listener((event as CustomEvent<Events[Name]>).detail);
  events.addEventListener(name, handle);
  return () => events.removeEventListener(name, handle);
}

/** Gives the handle of a dropped file. Absent in a browser. */
export const openDropped =
  bridge.openDropped && ((file: File) => bridge.openDropped?.(file).then(unwrap) as Promise<string>);

export const startup = await backend.startup({});
