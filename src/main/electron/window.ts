import { BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import { packageFile } from '../system/paths.ts';
import { APP_ORIGIN } from './guard.ts';

export interface WindowState {
  bounds: Rectangle;
  maximized: boolean;
}

/** A page that dies again this soon would only go on dying, so it is left for the user to reload. */
const CRASH_LOOP_MS = 1000;

/** Keeps a window's size, but not a place on a display that is gone. */
function fitted(bounds: Rectangle = { x: NaN, y: NaN, width: 1440, height: 900 }): Partial<Rectangle> {
  const { x, y, width, height } = bounds;
  const shows = ({ workArea: area }: Electron.Display): boolean =>
    x + width > area.x + 100 && x < area.x + area.width - 100 && y >= area.y - 10 && y < area.y + area.height - 100;
  if (screen.getAllDisplays().some(shows)) return bounds;
  const area = screen.getPrimaryDisplay().workAreaSize;
  return { width: Math.min(width, area.width), height: Math.min(height, area.height) };
}

/** It is hidden until `showWindow`. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    ...fitted(),
    show: false,
    minWidth: 860,
    minHeight: 540,
    title: 'Coppice',
    // The installers' icon is so large that setting it would take 70 ms.
    icon: packageFile('resources/window-icon.png'),
    webPreferences: {
      preload: packageFile('out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      // By default each view would be compiled at its first click, in every run.
      v8CacheOptions: 'bypassHeatCheckAndEagerCompile',
    },
  });

  let crashed = 0;
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && Date.now() - crashed > CRASH_LOOP_MS)
      setImmediate(() => {
        if (!window.isDestroyed()) window.reload();
      });
    crashed = Date.now();
  });
  void window.loadURL(`${APP_ORIGIN}/`);
  return window;
}

export function showWindow(
  window: BrowserWindow,
  state: WindowState | undefined,
  keep: (last: WindowState) => void,
): void {
  window.setBackgroundColor(nativeTheme.shouldUseDarkColors ? '#151617' : '#ffffff');
  if (state) {
    const bounds = fitted(state.bounds);
    window.setBounds(bounds);
    if (bounds.x === undefined) window.center();
    if (state.maximized) window.maximize();
  }
  window.on('close', () => keep({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  window.show();
}
