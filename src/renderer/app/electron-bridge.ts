import { ServiceClient } from '../../core/contract/client.ts';
import { CHANNELS, KEPT_CALLS, type ElectronHost, type KeptAnswers } from '../../core/contract/electron.ts';
import type { Bridge } from '../../core/contract/index.ts';
import { unwrap } from '../../core/contract/reply.ts';
import type { Channel } from '../../core/contract/rpc.ts';
import { phrase } from '../../core/phrase.ts';

/** The contract in Electron, over a port to the service's process. */
export async function electronBridge({ connect, listen, openDropped }: ElectronHost): Promise<Bridge> {
  const takers: ((port: MessagePort) => void)[] = [];
  addEventListener('message', ({ source, data, ports }) => {
    if (source === window && data === CHANNELS.port) takers.shift()?.(ports[0]);
  });
  const askForPort = (): [Promise<MessagePort>, Promise<KeptAnswers | undefined>] => [
    new Promise((resolve) => takers.push(resolve)),
    connect().then(unwrap),
  ];

  const first = [askForPort()];
  const kept = new Map(Object.entries((await first[0][1]) ?? {}));

  /** A port that was handed to a dying process never closes, so it is the main process that tells of a death. */
  let onStopped: (() => void) | undefined;

  async function openPort(onClose: () => void): Promise<Channel> {
    onStopped = onClose;
    const [port] = await Promise.all(first.pop() ?? askForPort());
    return {
      post: (message) => port.postMessage(message),
      listen: (listener) => (port.onmessage = ({ data }) => listener(data)),
    };
  }

  const client = new ServiceClient(openPort, phrase('Coppice’s service stopped, and is being started again.'));
  listen((event) => (event.name === 'serviceStopped' ? onStopped?.() : client.tell(event)));
  const { calls, ...bridge } = client.bridge;
  for (const name of KEPT_CALLS) {
    const ask = calls[name];
    calls[name] = (input) => {
      const value = kept.get(name);
      return kept.delete(name) ? Promise.resolve({ ok: true, value }) : ask(input);
    };
  }
  return { ...bridge, calls, openDropped };
}
