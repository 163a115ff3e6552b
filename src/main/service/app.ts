import { homedir } from 'node:os';
import manifest from '../../../package.json' with { type: 'json' };
import type { appCalls } from '../../core/contract/app.ts';
import type { Handlers } from '../../core/contract/define.ts';
import type { Desktop } from './host.ts';
import { settingsOf } from '../store/settings.ts';
import type { Workspace } from '../workspace/workspace.ts';

export function appHandlers(workspace: Workspace, file?: string, desktop?: Desktop): Handlers<typeof appCalls> {
  const { store, handles } = workspace;
  workspace.unopened = file && handles.grantFile(file);
  return {
    startup: () => {
      const session = workspace.unopened;
      workspace.unopened = undefined;
      return {
        host: desktop ? 'electron' : 'web',
        platform: process.platform,
        version: manifest.version,
        home: homedir(),
        settings: settingsOf(store),
        memory: store.getAll('memory/'),
        session,
      };
    },
    saveSettings: ({ settings }) => {
      store.set('settings', settings);
      return desktop?.setTheme(settings.theme);
    },
    checkPiPath: async ({ typed }) => (await import('../agents/installed.ts')).checkedProgram(typed, 'pi'),
    remember: ({ key, json }) => store.set(`memory/${key}`, json),
    copyText: ({ text }) => desktop?.copyText(text),
    openLink: ({ url }) => desktop?.openLink(url),
  };
}
