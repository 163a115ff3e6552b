import type { LibraryRow } from '../../core/library/row.ts';
import { backend } from '../state/backend.ts';
import type { Command } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import { housekeeping } from './housekeeping.svelte.ts';
import { library } from './library.svelte.ts';

export const LIST_MENU = [['library.pin', 'library.dismiss'], ['library.move'], ['library.archive', 'library.trash']];

/** What can be done to the selected sessions, or else to the one at the cursor or on screen. */
export function housekeepingCommands(targets: () => LibraryRow[]): Command[] {
  const enabled = (): boolean => targets().length > 0;
  const needy = (): LibraryRow[] => targets().filter((row) => library.needs(row).length > 0);
  const arePinned = (): boolean => enabled() && targets().every(({ handle }) => library.pins.has(handle));
  const areArchived = (): boolean => housekeeping.areArchived(targets());
  const ask = (about: 'trash' | 'move') => () => (housekeeping.asking = { about, rows: targets() });
  const scope = '[data-session-list]';
  return [
    {
      id: 'library.pin',
      get title() {
        return arePinned() ? t('Unpin') : t('Pin');
      },
      keys: ['$mod+d'],
      enabled,
      run: () =>
        backend.markSessions({ sessions: targets().map(({ handle }) => handle), mark: 'pins', on: !arePinned() }),
    },
    {
      id: 'library.dismiss',
      title: t('Dismiss from “Needs you”'),
      keys: ['d'],
      scope,
      enabled: () => needy().length > 0,
      run: () => housekeeping.dismiss(needy()),
    },
    { id: 'library.move', title: t('Go on in another folder…'), keys: ['m'], scope, enabled, run: ask('move') },
    {
      id: 'library.archive',
      get title() {
        return areArchived() ? t('Take out of the archive') : t('Archive');
      },
      keys: ['e'],
      scope,
      enabled,
      run: () => housekeeping.archive(targets(), !areArchived()),
    },
    {
      id: 'library.trash',
      title: t('Move to the trash…'),
      keys: ['Delete', '$mod+Backspace'],
      scope,
      enabled,
      run: ask('trash'),
    },
  ];
}
