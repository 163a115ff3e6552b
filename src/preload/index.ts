import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS, type ElectronHost } from '../core/contract/electron.ts';
import type { Event } from '../core/contract/index.ts';

let onPageListens: () => void;
const pageListens = new Promise<void>((resolve) => (onPageListens = resolve));

// The page gets the port itself, since the context bridge would copy every answer twice more.
ipcRenderer.on(
  CHANNELS.port,
  ({ ports }) => void pageListens.then(() => window.postMessage(CHANNELS.port, '/', ports)),
);

const ask: ElectronHost['connect'] = () => ipcRenderer.invoke(CHANNELS.connect);
/** The first is asked for while the page's script loads. */
const asked = [ask()];

const host: ElectronHost = {
  connect() {
    onPageListens();
    return asked.pop() ?? ask();
  },
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_sender, event: Event) => listener(event)),
  // A page cannot make a File that has a path, so only what the user dropped can be opened this way.
  openDropped: (file) => ipcRenderer.invoke(CHANNELS.dropped, webUtils.getPathForFile(file as File)),
};

contextBridge.exposeInMainWorld('coppice', host);
