import type { ExportFormat } from '../../core/contract/tree.ts';
import { backend } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { tidyPath } from '../library/library.svelte.ts';
import { copy } from '../transcript/reading.svelte.ts';

/** The prompt that a resume or a fork stopped before. It outlives the session that it came from. */
export const handedBack: { text?: string } = $state({});

export async function branchOff(session: OpenSession, how: 'fork' | 'clone', entry: number): Promise<void> {
  const made = await toasts.during(
    t('Copying the session…'),
    backend.copySession({ view: session.view, how, entryId: session.skeleton.ids[entry] }),
  );
  if (!(await navigation.open(made.session))) return;
  handedBack.text = made.editorText;
  toasts.show({ text: t('You are now in a new session. The original is unchanged.') });
}

export async function exportBranch(session: OpenSession, title: string, format: ExportFormat): Promise<void> {
  const leafId = session.skeleton.ids[session.leaf];
  const exported = await toasts.during(
    t('Exporting the branch…'),
    backend.exportBranch({ view: session.view, leafId, title: title.slice(0, 200), format }),
  );
  if (!exported) return;
  if (exported.text === undefined)
    return toasts.show({ text: t('Saved as {path}', { path: tidyPath(exported.name) }) });
  const href = URL.createObjectURL(new Blob([exported.text]));
  Object.assign(document.createElement('a'), { href, download: exported.name }).click();
  URL.revokeObjectURL(href);
}

export async function copyCommand({ view }: OpenSession): Promise<void> {
  await copy(await backend.resumeCommand({ view }));
}

export function openTerminal({ view }: OpenSession): Promise<void> {
  return backend.openTerminal({ view });
}
