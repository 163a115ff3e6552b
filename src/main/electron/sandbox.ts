import { app } from 'electron';
import { refuse } from '../../core/phrase.ts';

/** The launcher that electron-builder puts in an AppImage drops the sandbox, unasked, where it would not start. */
export function requireSandbox(): void {
  const { APPIMAGE, ELECTRON_DISABLE_SANDBOX } = process.env;
  if (!APPIMAGE || ELECTRON_DISABLE_SANDBOX || !app.commandLine.hasSwitch('no-sandbox')) return;
  refuse(
    'The AppImage was started without Chromium’s sandbox, as happens where user namespaces are restricted, such as on Ubuntu 24.04. Install the deb package, which sets the sandbox up. To go without one, set ELECTRON_DISABLE_SANDBOX=1.',
  );
}
