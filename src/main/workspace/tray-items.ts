import type { TrayItem } from '../../core/carry/tray.ts';
import type { Workspace } from './workspace.ts';

const TRAY = 'carry/tray';

export function trayItemsIn({ store }: Workspace): TrayItem[] {
  return (store.get(TRAY) ?? []) as TrayItem[];
}

export function updateTray(workspace: Workspace, change: (items: TrayItem[]) => TrayItem[]): void {
  const { store, emit } = workspace;
  store.exclusively(() => store.set(TRAY, change(trayItemsIn(workspace))));
  emit('trayChanged', trayItemsIn(workspace));
}
