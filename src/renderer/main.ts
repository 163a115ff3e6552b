import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import './ui/theme.css';
import './ui/controls.css';
import { mount } from 'svelte';
import type { ElectronHost } from '../core/contract/electron.ts';
import { loadTalks } from './planner/talks.svelte.ts';
import App from './app/App.svelte';
import { electronBridge } from './app/electron-bridge.ts';
import { warmUp } from './app/warm-up.ts';
import { webBridge } from './app/web-bridge.ts';
import { followPi } from './state/in-pi.svelte.ts';
import { library } from './library/library.svelte.ts';
import { connect, startup } from './state/backend.ts';
import { settings } from './state/preferences.svelte.ts';
import { unsaved } from './state/synced-drafts.svelte.ts';
import { showFailure } from './state/toasts.svelte.ts';

addEventListener('unhandledrejection', ({ reason }) => showFailure(reason));
addEventListener('pagehide', () => unsaved.forEach((drafts) => drafts.saveNow()));
addEventListener('beforeunload', (event) => {
  // A browser asks the user. Electron would only refuse to close.
  if (unsaved.size > 0 && startup.host === 'web') event.preventDefault();
});

async function start(): Promise<void> {
  const { coppice: host } = window as { coppice?: ElectronHost };
  await connect(host ? await electronBridge(host) : webBridge());
  Object.assign(settings, startup.settings);
  library.start();
  void followPi();
  void loadTalks();
  mount(App, { target: document.body });
  await warmUp();
}

void start();
