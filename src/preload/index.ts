import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS, type ElectronHost } from '../core/contract/electron.ts';
import type { Event } from '../core/contract/index.ts';

type Connection = [Awaited<ReturnType<ElectronHost['connect']>>, Promise<MessagePort[]>];

async function ask(): Promise<Connection> {
  const given = new Promise<MessagePort[]>((resolve) => ipcRenderer.once(CHANNELS.port, ({ ports }) => resolve(ports)));
  return [(await ipcRenderer.invoke(CHANNELS.connect)) as Connection[0], given];
}

/** The first is asked for while the page's script loads. */
const asked = [ask()];

const host: ElectronHost = {
  async connect() {
    const [reply, given] = await (asked.pop() ?? ask());
    // The page gets the port itself, since the context bridge would copy every answer twice more.
    if (reply.ok) void given.then((ports) => window.postMessage(CHANNELS.port, '/', ports));
    return reply;
  },
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_sender, event: Event) => listener(event)),
  // A page cannot make a File that has a path, so only what the user dropped can be opened this way.
  openDropped: (file) => ipcRenderer.invoke(CHANNELS.dropped, webUtils.getPathForFile(file as File)),
};

contextBridge.exposeInMainWorld('coppice', host);
