import { app, protocol, session, type IpcMainInvokeEvent } from 'electron';
import { pages } from '../web/pages.ts';

const SCHEME = 'coppice';
export const APP_ORIGIN = `${SCHEME}://app`;

/** Sets the policy for every window. It must run before the app is ready. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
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

export function servePages(): void {
  const site = pages();
  session.defaultSession.protocol.handle(SCHEME, (request) =>
    new URL(request.url).host === 'app' ? site.fetch(request) : new Response(null, { status: 404 }),
  );
}

/** Only the top frame of our own window, showing our own page. A frame that is gone is nobody. */
export function isTrusted({ sender, senderFrame }: IpcMainInvokeEvent, own: Electron.WebContents | undefined): boolean {
  return sender === own && senderFrame === sender.mainFrame && senderFrame?.origin === APP_ORIGIN;
}
