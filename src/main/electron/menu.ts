import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuBar } from '../../core/contract/menu.ts';

const IS_MAC = process.platform === 'darwin';

/** Shows the menus that the window describes. It knows the commands, their keys and the language. */
export function showMenus(menus: MenuBar, run: (id: string) => void): void {
  const template = menus.map(({ label, items }): Item => ({
    label,
    submenu: items.map((item): Item => {
      if (!('id' in item)) return item;
      // The page handles the keys itself, since it knows where the focus is.
      return { ...item, registerAccelerator: false, click: () => run(item.id) };
    }),
  }));
  const system: Item[] = [{ role: 'appMenu' }, ...template.toSpliced(-1, 0, { role: 'windowMenu' })];
  Menu.setApplicationMenu(Menu.buildFromTemplate(IS_MAC ? system : template));
}

/** Holds the bar's place until the window has started. */
export const FIRST_MENUS: MenuBar = [{ label: 'File', items: [{ role: 'quit', label: 'Quit' }] }];
