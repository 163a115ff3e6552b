import type { MenuBar, MenuItem } from '../../core/contract/menu.ts';
import { startup } from '../state/backend.ts';
import { commands, isEnabled } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import { acceleratorOf } from '../ui/key-names.ts';

/** Each group has the ids of commands, or items that the system carries out. */
type Group = (string | MenuItem)[];

function itemsOf(entry: Group[number]): MenuItem[] {
  if (typeof entry !== 'string') return [entry];
  const command = commands.all.find(({ id }) => id === entry);
  if (!command) return [];
  // macOS would take a key that works in one pane only from all the others.
  const binding = command.scope && startup.platform === 'darwin' ? undefined : command.keys?.[0];
  return [
    { id: entry, label: command.title, enabled: isEnabled(command), accelerator: binding && acceleratorOf(binding) },
  ];
}

function menu(label: string, ...groups: Group[]): MenuBar {
  const filled = groups.map((group) => group.flatMap(itemsOf)).filter(({ length }) => length > 0);
  const items = filled.flatMap((group): MenuItem[] => [{ type: 'separator' }, ...group]).slice(1);
  return items.length > 0 ? [{ label, items }] : [];
}

export function menuBar(): MenuBar {
  const leave: MenuItem =
    startup.platform === 'darwin' ? { role: 'close', label: t('Close window') } : { role: 'quit', label: t('Quit') };
  return [
    menu(
      t('File'),
      ['app.goTo', 'library.addFolder', 'library.folders'],
      ['session.exportMarkdown', 'session.exportHtml', 'session.exportJsonl'],
      ['app.settings'],
      [leave],
    ),
    menu(
      t('Edit'),
      [
        { role: 'undo', label: t('Undo') },
        { role: 'redo', label: t('Redo') },
      ],
      [
        { role: 'cut', label: t('Cut') },
        { role: 'copy', label: t('Copy') },
        { role: 'paste', label: t('Paste') },
        { role: 'selectAll', label: t('Select all') },
      ],
    ),
    menu(
      t('View'),
      ['app.palette'],
      ['view.transcript', 'view.model', 'view.compress'],
      ['view.library', 'view.tree', 'view.map'],
      [
        { role: 'zoomIn', label: t('Zoom in') },
        { role: 'zoomOut', label: t('Zoom out') },
        { role: 'resetZoom', label: t('Actual size') },
        { role: 'togglefullscreen', label: t('Full screen') },
      ],
    ),
    menu(
      t('Go'),
      ['go.back', 'go.forward'],
      ['library.overview', 'search.all', 'search.session', 'library.previous', 'library.next'],
      ['tree.focus', 'tree.search', 'tree.tip'],
    ),
    menu(
      t('Session'),
      ['session.resume', 'session.compress', 'session.label', 'session.compare'],
      ['session.rename', 'session.fork', 'session.clone'],
      ['carry.pick', 'carry.tray', 'carry.continue'],
      ['session.terminal', 'session.copyCommand', 'session.copyPath'],
    ),
    menu(t('Help'), ['app.shortcuts', 'tree.legend', 'library.sample']),
  ].flat();
}
