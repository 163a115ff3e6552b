import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS, type ElectronHost } from '../core/contract/electron.ts';
import type { Event } from '../core/contract/index.ts';

// The page gets the port itself, since the context bridge would copy every answer twice more.
ipcRenderer.on(CHANNELS.port, ({ ports }) => window.postMessage(CHANNELS.port, '/', ports));

const host: ElectronHost = {
  connect: () => ipcRenderer.invoke(CHANNELS.connect),
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_sender, event: Event) => listener(event)),
  // A page cannot make a File that has a path, so only what the user dropped can be opened this way.
  openDropped: (file) => ipcRenderer.invoke(CHANNELS.dropped, webUtils.getPathForFile(file as File)),
};

contextBridge.exposeInMainWorld('coppice', host);
