import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { MenuBar } from '../../core/contract/menu.ts';

/** What only a desktop can do. The web host has none, and its page does what a browser allows. */
export interface Desktop {
  pickFolder(start?: string): Promise<string | undefined>;
  pickSavePath(name: string): Promise<string | undefined>;
  showMenus(menus: MenuBar): Promise<void> | void;
  copyText(text: string): Promise<void> | void;
  openLink(url: string): Promise<void>;
  /** Moves a file to the system's trash. */
  trash(path: string): Promise<void>;
  /** Gives an address from which the page can fetch a file, once. */
  lend(path: string): Promise<string> | string;
  setTheme(theme: 'system' | 'light' | 'dark'): Promise<void> | void;
}

/** What the command line asked a window to show. */
export interface Launch {
  roots?: string[];
  file?: string;
}

export function launchFor(target: string | undefined, sessions: string[] = [], cwd = process.cwd()): Launch {
  const path = target && resolve(cwd, target);
  const isFolder = path && statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const roots = [...sessions.map((folder) => resolve(cwd, folder)), ...(isFolder ? [path] : [])];
  return { roots: roots.length > 0 ? roots : undefined, file: isFolder ? undefined : path };
}
