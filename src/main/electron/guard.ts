import { app, protocol, session, type IpcMainInvokeEvent } from 'electron';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { packageFile } from '../system/paths.ts';
import { CONTENT_SECURITY_POLICY } from '../web/policy.ts';

const SCHEME = 'coppice';
export const APP_ORIGIN = `${SCHEME}://app`;
const ASSET = new RegExp(`^${APP_ORIGIN}/(assets/\\w[\\w.-]*)$`);
/** Chromium's `net::ERR_FILE_NOT_FOUND`. */
const FILE_NOT_FOUND = -6;

/** Sets the policy for every window. It must run before the app is ready. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true, supportFetchAPI: true } },
  ]);

  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });

  app.on('session-created', (created) => {
    created.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
    created.setPermissionCheckHandler(() => false);
    // The spell checker would download dictionaries.
    created.setSpellCheckerEnabled(false);
    created.setSpellCheckerLanguages([]);
    created.webRequest.onBeforeRequest(
      { urls: ['*://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
      (_request, answer) => answer({ cancel: true }),
    );
  });
}

/** The files outside the package that the page may fetch, by address. */
const lent = new Map<string, string>();

export function lend(path: string): string {
  const url = `${APP_ORIGIN}/lent/${randomUUID()}`;
  lent.set(url, path);
  return url;
}

/** Not by `protocol.handle`, whose `Request` loads Node's whole HTTP client while the window waits. */
export function servePages(): void {
  const root = packageFile('out/renderer');
  const headers = { 'Content-Security-Policy': CONTENT_SECURITY_POLICY, 'X-Content-Type-Options': 'nosniff' };
  session.defaultSession.protocol.registerFileProtocol(SCHEME, ({ url }, answer) => {
    const name = url === `${APP_ORIGIN}/` ? 'index.html' : ASSET.exec(url)?.[1];
    const path = name ? join(root, name) : lent.get(url);
    lent.delete(url);
    answer(path ? { path, headers } : { error: FILE_NOT_FOUND });
  });
}

/** Only the top frame of our own window, showing our own page. A frame that is gone is nobody. */
export function isTrusted({ sender, senderFrame }: IpcMainInvokeEvent, own: Electron.WebContents | undefined): boolean {
  return sender === own && senderFrame === sender.mainFrame && senderFrame?.origin === APP_ORIGIN;
}
