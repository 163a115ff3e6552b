import type { Mark, Outcomes } from '../../core/contract/housekeeping.ts';
import type { LibraryRow } from '../../core/library/row.ts';
import { backend, startup } from '../state/backend.ts';
import { plural, say, t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { library, titleOf } from './library.svelte.ts';

const handlesOf = (rows: LibraryRow[]): string[] => rows.map(({ handle }) => handle);

function tellRefused({ refused }: Outcomes, rows: LibraryRow[]): void {
  const row = rows.find(({ handle }) => handle === refused[0]?.session);
  if (!row) return;
  const values = { title: titleOf(row).slice(0, 60), cause: say(refused[0].reason) };
  const text = plural(
    refused.length,
    '“{title}” was left as it is. {cause}',
    '{count} sessions were left as they are, such as “{title}”. {cause}',
    values,
  );
  toasts.show({ text, failure: true });
}

async function markUndoably(rows: LibraryRow[], mark: Mark, on: boolean, text: string): Promise<void> {
  const sessions = handlesOf(rows);
  await backend.markSessions({ sessions, mark, on });
  toasts.show({ text, action: { title: t('Undo'), run: () => backend.markSessions({ sessions, mark, on: !on }) } });
}

/** What can be done to several sessions at once. */
class Housekeeping {
  /** The sessions that a dialog is asking about. */
  asking: { about: 'trash' | 'move'; rows: LibraryRow[] } | undefined = $state.raw();

  archive(rows: LibraryRow[], on: boolean): Promise<void> {
    const text = on
      ? plural(
          rows.length,
          'Archived {count} session. Its file is untouched.',
          'Archived {count} sessions. Their files are untouched.',
        )
      : plural(rows.length, '{count} session is back in the list.', '{count} sessions are back in the list.');
    return markUndoably(rows, 'archived', on, text);
  }

  dismiss(rows: LibraryRow[]): Promise<void> {
    const text = plural(
      rows.length,
      'Dismissed until it is used again.',
      'Dismissed {count} sessions until they are used again.',
    );
    return markUndoably(rows, 'dismissed', true, text);
  }

  async trash(rows: LibraryRow[]): Promise<void> {
    this.asking = undefined;
    const outcomes = await toasts.during(
      t('Moving to the trash…'),
      backend.trashSessions({ sessions: handlesOf(rows) }),
    );
    const { done } = outcomes;
    if (done.includes(navigation.session?.handle ?? '')) navigation.close();
    const text = plural(done.length, 'Moved {count} session to the trash.', 'Moved {count} sessions to the trash.');
    if (done.length > 0) toasts.show({ text });
    tellRefused(outcomes, rows);
  }

  async move(rows: LibraryRow[], typed?: string): Promise<void> {
    const outcomes = await backend.moveSessions({ sessions: handlesOf(rows), typed });
    if (!outcomes) return;
    this.asking = undefined;
    const left = new Set(outcomes.refused.map(({ session }) => session));
    const copied = rows.filter(({ handle }) => !left.has(handle));
    if (copied.length > 0) {
      toasts.show({
        text: plural(
          copied.length,
          'Copied {count} session. Pi lists it in the new folder.',
          'Copied {count} sessions. Pi lists them in the new folder.',
        ),
        action: { title: t('Archive the originals'), run: () => this.archive(copied, true) },
      });
    }
    tellRefused(outcomes, rows);
  }

  get canTrash(): boolean {
    return startup.host === 'electron';
  }

  areArchived(rows: LibraryRow[]): boolean {
    return rows.length > 0 && rows.every(({ handle }) => library.archived.has(handle));
  }
}

export const housekeeping = new Housekeeping();
