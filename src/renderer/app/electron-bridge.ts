import { ServiceClient } from '../../core/contract/client.ts';
import { CHANNELS, type ElectronHost } from '../../core/contract/electron.ts';
import type { Bridge } from '../../core/contract/index.ts';
import { unwrap } from '../../core/contract/reply.ts';
import type { Channel } from '../../core/contract/rpc.ts';
import { phrase } from '../../core/phrase.ts';

/** The contract in Electron, over a port to the service's process. */
export function electronBridge({ connect, listen, openDropped }: ElectronHost): Bridge {
  let take: ((port: MessagePort) => void) | undefined;
  addEventListener('message', ({ source, data, ports }) => {
    if (source === window && data === CHANNELS.port) take?.(ports[0]);
  });

  async function openPort(onClose: () => void): Promise<Channel> {
    const given = new Promise<MessagePort>((resolve) => (take = resolve));
    unwrap(await connect());
    const port = await given;
    port.addEventListener('close', onClose);
    return {
      post: (message) => port.postMessage(message),
      listen: (listener) => (port.onmessage = ({ data }) => listener(data)),
    };
  }

  const client = new ServiceClient(openPort, phrase('Coppice’s service stopped, and is being started again.'));
  listen((event) => client.tell(event));
  return { ...client.bridge, openDropped };
}
