import { app, dialog, ipcMain, type BrowserWindow } from 'electron';
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CHANNELS, type Event } from '../../core/contract/index.ts';
import { failed, type Reply } from '../../core/contract/reply.ts';
import { format, reasonOf, refuse } from '../../core/phrase.ts';
import { settingsOf } from '../store/settings.ts';
import { launchFor, type Launch } from '../service/host.ts';
import { dataDir } from '../system/paths.ts';
import { createService } from '../service/service.ts';
import { refreshUnpacked } from '../system/unpacked.ts';
import { electronDesktop } from './desktop.ts';
import { isTrusted, lockDown, servePages } from './guard.ts';
import { adoptLoginEnvironment } from './login-shell.ts';
import { FIRST_MENUS } from './menu.ts';
import { createWindow } from './window.ts';

let window: BrowserWindow | undefined;

const send = (event: Event): void => window?.webContents.send(CHANNELS.event, event);
const complain = (title: string, error: unknown): void => dialog.showErrorBox(title, format(reasonOf(error)));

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

/** Starts the service, and gives the function that brings the window up, on a file if it is given one. */
async function start(launch: Launch): Promise<(file?: string) => void> {
  await Promise.all([app.whenReady(), adoptLoginEnvironment()]);
  const desktop = electronDesktop(send);
  const { workspace, dispatch } = createService(launch, send, desktop);
  answer(CHANNELS.call, dispatch);
  answer(CHANNELS.drop, (path) => ({ ok: true, value: workspace.handles.grantFile(String(path)) }));
  desktop.setTheme(settingsOf(workspace.store).theme);
  desktop.showMenus(FIRST_MENUS);
  servePages();
  refreshUnpacked();
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.close().then(() => app.exit());
  });

  return (file) => {
    const session = file && workspace.handles.grantFile(file);
    const isListening = window && !window.webContents.isLoading();
    if (session && isListening) workspace.emit('openRequested', { session });
    else if (session) workspace.unopened = session;
    window ??= createWindow(workspace.store).on('closed', () => (window = undefined));
    if (window.isMinimized()) window.restore();
    window.focus();
  };
}

function run(launch: Launch): void {
  lockDown();
  const started = start(launch);
  const show = (file?: string): void =>
    void started
      .then((bringUp) => bringUp(file))
      .catch((error: unknown) => complain('Coppice cannot open that', error));
  started.then(
    () => {
      show();
      app.on('second-instance', (_event, _argv, _cwd, second) => show((second as Launch).file));
      app.on('activate', () => show());
    },
    (error: unknown) => {
      complain('Coppice cannot start', error);
      app.exit(1);
    },
  );
  // macOS names a file this way, and may do so before the app is ready.
  app.on('open-file', (event, file) => {
    event.preventDefault();
    show(file);
  });
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
}

const launch = launchFromArguments();
// The lock belongs to the profile, so a launch on other folders gets a window of its own.
const profile = join(
  dataDir(),
  'window',
  launch.roots ? createHash('sha1').update(launch.roots.join('\n')).digest('hex').slice(0, 8) : 'default',
);
mkdirSync(profile, { recursive: true, mode: 0o700 });
app.setPath('userData', profile);
if (app.requestSingleInstanceLock({ file: launch.file ?? '' })) run(launch);
else app.quit();
