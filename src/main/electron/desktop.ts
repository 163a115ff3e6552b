import { clipboard, dialog, nativeTheme, shell } from 'electron';
import type { Event } from '../../core/contract/index.ts';
import type { Desktop } from '../service/host.ts';
import { lend } from './guard.ts';
import { showMenus } from './menu.ts';

export function electronDesktop(send: (event: Event) => void): Desktop {
  return {
    pickFolder: async (defaultPath) =>
      (await dialog.showOpenDialog({ defaultPath, properties: ['openDirectory', 'showHiddenFiles'] })).filePaths[0],
    pickSavePath: async (name) =>
      (await dialog.showSaveDialog({ defaultPath: name, properties: ['showOverwriteConfirmation'] })).filePath ||
      undefined,
    showMenus: (menus) => showMenus(menus, (id) => send({ name: 'commandRequested', payload: { id } })),
    copyText: (text) => void clipboard.writeText(text),
    openLink: (url) => shell.openExternal(url),
    trash: (path) => shell.trashItem(path),
    lend,
    setTheme: (theme) => {
      nativeTheme.themeSource = theme;
    },
  };
}
