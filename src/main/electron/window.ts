import { BrowserWindow, nativeTheme } from 'electron';
import { packageFile } from '../paths.ts';
import { APP_ORIGIN } from './guard.ts';

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 860,
    minHeight: 540,
    title: 'Coppice',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#151617' : '#ffffff',
    webPreferences: {
      preload: packageFile('out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  void window.loadURL(`${APP_ORIGIN}/`);
  return window;
}
