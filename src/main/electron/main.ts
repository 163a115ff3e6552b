import { app, dialog, ipcMain, Menu, type BrowserWindow, type WebContents } from 'electron';
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CHANNELS, type KeptAnswers } from '../../core/contract/electron.ts';
import type { Event } from '../../core/contract/index.ts';
import { failed, type Reply } from '../../core/contract/reply.ts';
import { format, reasonOf, refuse } from '../../core/phrase.ts';
import { launchFor, type Launch } from '../service/host.ts';
import { dataDir } from '../system/paths.ts';
import { electronDesktop } from './desktop.ts';
import { isTrusted, lockDown, servePages } from './guard.ts';
import { adoptLoginEnvironment } from './login-shell.ts';
import { FIRST_MENUS } from './menu.ts';
import { requireSandbox } from './sandbox.ts';
import { Supervisor } from './supervisor.ts';
import { createWindow, showWindow, type WindowState } from './window.ts';

let window: BrowserWindow | undefined;

const send = (event: Event): void => window?.webContents.send(CHANNELS.event, event);
const complain = (title: string, error: unknown): void => dialog.showErrorBox(title, format(reasonOf(error)));

function launchFromArguments(): Launch {
  const options = { sessions: { type: 'string', multiple: true } } as const;
  const { values, positionals } = parseArgs({ args: process.argv.slice(1), options, strict: false });
  return launchFor(positionals[process.defaultApp ? 1 : 0], values.sessions?.map(String));
}

function giveUp(title: string, error: unknown): void {
  console.error(`${title}: ${format(reasonOf(error))}`);
  complain(title, error);
  app.exit(1);
}

function answerPage(channel: string, answer: (page: WebContents, input: unknown) => unknown): void {
  ipcMain.handle(channel, async (event, input): Promise<Reply<unknown>> => {
    try {
      if (!isTrusted(event, window?.webContents)) refuse('This page may not call Coppice.');
      return { ok: true, value: await answer(event.sender, input) };
    } catch (error) {
      return failed(error);
    }
  });
}

/** Starts the service and the window, and gives the function that brings the window up, on a file if it is given one. */
async function start({ roots, file }: Launch): Promise<(file?: string) => Promise<void>> {
  await Promise.all([app.whenReady(), adoptLoginEnvironment()]);
  requireSandbox();
  const desktop = electronDesktop(send);
  const onDeath = (): void => send({ name: 'serviceStopped', payload: {} });
  const supervisor = new Supervisor(roots, desktop, onDeath, (cause) => giveUp('Coppice cannot go on', cause));
  let kept: KeptAnswers | undefined;
  answerPage(CHANNELS.connect, (page) => {
    page.postMessage(CHANNELS.port, null, [supervisor.connect()]);
    const answers = kept;
    kept = undefined;
    return answers;
  });
  answerPage(CHANNELS.dropped, (_page, path) => supervisor.service.grant(String(path)));
  servePages();
  app.once('will-quit', (event) => {
    event.preventDefault();
    void supervisor.close().then(() => app.exit());
  });

  /** The page loads while the service starts, or before that if it can be drawn from what the last run kept. */
  async function openWindow(): Promise<void> {
    const opened = createWindow();
    window = opened.on('closed', () => (window = undefined));
    if (!Menu.getApplicationMenu()) void desktop.showMenus(FIRST_MENUS);
    const screen = supervisor.isStarted ? undefined : (await import('./first-screen.ts')).keptFirstScreen(roots);
    kept = screen?.answers;
    if (screen?.resumes) supervisor.start();
    opened.webContents.once('dom-ready', () => void supervisor.service.refreshUnpacked().catch(console.error));
    const { theme, window: state } = screen?.looks ?? (await supervisor.service.looks());
    await desktop.setTheme(theme);
    const keep = (last: WindowState): void => void supervisor.service.keepWindow(last).catch(() => {});
    if (!opened.isDestroyed()) showWindow(opened, state, keep);
  }

  async function bringUp(path?: string): Promise<void> {
    // The service names the file in its own answer to `startup`.
    if (path) kept = undefined;
    await Promise.all([path && supervisor.show(path), window ?? openWindow()]);
    if (window?.isMinimized()) window.restore();
    window?.focus();
  }

  await bringUp(file);
  return bringUp;
}

function run(launch: Launch): void {
  lockDown();
  // The page's files would wait for a process to start for the network, which the app never uses.
  const features = [app.commandLine.getSwitchValue('enable-features'), 'NetworkServiceInProcess2'];
  app.commandLine.appendSwitch('enable-features', features.filter(Boolean).join());
  // Electron would otherwise build a menu of its own first.
  Menu.setApplicationMenu(null);
  const started = start(launch);
  const show = (file?: string): void =>
    void started
      .then((bringUp) => bringUp(file))
      .catch((error: unknown) => complain('Coppice cannot open that', error));
  started.then(
    () => app.on('activate', () => show()),
    (error: unknown) => giveUp('Coppice cannot start', error),
  );
  app.on('second-instance', (_event, _argv, _cwd, second) => show((second as Launch).file));
  // macOS names a file this way, and may do so before the app is ready.
  app.on('open-file', (event, file) => {
    event.preventDefault();
    show(file);
  });
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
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
