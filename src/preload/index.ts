import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CALL_NAMES, CHANNELS, type Bridge, type Event } from '../core/contract/index.ts';

const calls = CALL_NAMES.map((name) => [name, (input: unknown) => ipcRenderer.invoke(CHANNELS.call, name, input)]);

const bridge: Bridge = {
  calls: Object.fromEntries(calls) as Bridge['calls'],
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_sender, event: Event) => listener(event)),
  // A page cannot make a File that has a path, so only what the user dropped can be opened this way.
  openDropped: (file) => ipcRenderer.invoke(CHANNELS.drop, webUtils.getPathForFile(file as never)),
};

contextBridge.exposeInMainWorld('coppice', bridge);
