import { app, clipboard, dialog, ipcMain, nativeTheme, shell, type BrowserWindow } from 'electron';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CHANNELS } from '../../core/contract/index.ts';
import { failed, type Reply } from '../../core/contract/reply.ts';
import { format, reasonOf, refuse } from '../../core/phrase.ts';
import { settingsOf } from '../app-handlers.ts';
import { launchFor, type Desktop, type Launch } from '../host.ts';
import { dataDir } from '../paths.ts';
import { createService } from '../service.ts';
import { isTrusted, lockDown, servePages } from './guard.ts';
import { FIRST_MENUS, showMenus } from './menu.ts';
import { createWindow } from './window.ts';

let window: BrowserWindow | undefined;

const desktop: Desktop = {
  pickFolder: async () =>
    (await dialog.showOpenDialog({ properties: ['openDirectory', 'showHiddenFiles'] })).filePaths[0],
  pickSavePath: async (name) =>
    (await dialog.showSaveDialog({ defaultPath: name, properties: ['showOverwriteConfirmation'] })).filePath ||
    undefined,
  showMenus: (menus) =>
    showMenus(menus, (id) => window?.webContents.send(CHANNELS.event, { name: 'commandRequested', payload: { id } })),
  copyText: (text) => void clipboard.writeText(text),
  openLink: (url) => shell.openExternal(url),
  setTheme: (theme) => (nativeTheme.themeSource = theme),
};

function launchFromArguments(): Launch {
  const options = { sessions: { type: 'string', multiple: true } } as const;
  const { values, positionals } = parseArgs({ args: process.argv.slice(1), options, strict: false });
  return launchFor(positionals[process.defaultApp ? 1 : 0], values.sessions?.map(String));
}

function answer(channel: string, handle: (...args: unknown[]) => Promise<Reply<unknown>> | Reply<unknown>): void {
  ipcMain.handle(channel, async (event, ...args: unknown[]) => {
    try {
      if (!isTrusted(event, window?.webContents)) refuse('This page may not call Coppice.');
      return await handle(...args);
    } catch (error) {
      return failed(error);
    }
  });
}

function start(): void {
  const service = createService(
    launchFromArguments(),
    (event) => window?.webContents.send(CHANNELS.event, event),
    desktop,
  );
  answer(CHANNELS.call, service.dispatch);
  answer(CHANNELS.drop, (path) => ({ ok: true, value: service.workspace.handles.grantFile(String(path)) }));
  desktop.setTheme(settingsOf(service.workspace.store).theme);
  desktop.showMenus(FIRST_MENUS);
  servePages();
  window = createWindow().on('closed', () => (window = undefined));
  app.once('will-quit', (event) => {
    event.preventDefault();
    void service.workspace.close().then(() => app.exit());
  });
}

app.setPath('userData', join(dataDir(), 'window'));
lockDown();
app
  .whenReady()
  .then(start)
  .catch((error: unknown) => {
    dialog.showErrorBox('Coppice cannot start', format(reasonOf(error)));
    app.quit();
  });
