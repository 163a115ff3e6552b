import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { ServiceClient } from '../core/contract/client.ts';
import { CHANNELS, type Bridge, type Event } from '../core/contract/index.ts';
import { unwrap, type Reply } from '../core/contract/reply.ts';
import type { Channel } from '../core/contract/rpc.ts';
import { phrase } from '../core/phrase.ts';

async function openPort(onClose: () => void): Promise<Channel> {
  const given = new Promise<MessagePort>((resolve) =>
    ipcRenderer.once(CHANNELS.port, ({ ports }) => resolve(ports[0])),
  );
  unwrap((await ipcRenderer.invoke(CHANNELS.connect)) as Reply<void>);
  const port = await given;
  port.addEventListener('close', onClose);
  return {
    post: (message) => port.postMessage(message),
    listen: (listener) => {
      port.addEventListener('message', ({ data }) => listener(data));
      port.start();
    },
  };
}

const client = new ServiceClient(openPort, phrase('Coppice’s service stopped, and is being started again.'));
ipcRenderer.on(CHANNELS.event, (_sender, event: Event) => client.tell(event));

const bridge: Bridge = {
  ...client.bridge,
  // A page cannot make a File that has a path, so only what the user dropped can be opened this way.
  openDropped: (file) => client.call((service) => service.openDropped(webUtils.getPathForFile(file as File))),
};

contextBridge.exposeInMainWorld('coppice', bridge);
