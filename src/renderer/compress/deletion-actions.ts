import type { Bounds } from '../../core/change/ranges.ts';
import { deleteTargets, withSpared } from '../../core/draft/choices.ts';
import type { Part } from '../../core/deletion/parts.ts';
import type { Draft } from '../../core/draft/draft.ts';
import type { DeletionTarget } from '../../core/session/entry.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';
import { backend } from '../state/backend.ts';
import { plural, say, t } from '../state/i18n.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { dissolving } from './range-actions.ts';

type Filters = Omit<Parameters<typeof backend.parts>[0], 'view' | 'anchor' | 'mode' | 'deleted'>;

export function findParts(bench: Workbench, filters: Filters): Promise<Part[]> {
  const deleted = bench.figures.outlook.gone.map(({ entryId }) => entryId);
  return backend.parts({ ...bench.at, mode: bench.editor.draft.mode, deleted, ...filters });
}

/** Why a part cannot be deleted. A suggested summary is no obstacle: it gives way. */
export function obstacleTo(bench: Workbench, { obstacle, target }: Part): string | undefined {
  if (obstacle) return say(obstacle);
  const range = bench.ranges[bench.owners[bench.positions.get(target.entryId) ?? -1]];
  return range && range.author !== 'suggestion' ? t('a range of this plan already holds it') : undefined;
}

export function markDeleted(bench: Workbench, parts: Part[]): Promise<void> {
  const targets = parts.map(({ target }) => target);
  const atoms = new Set(targets.map(({ entryId }) => bench.positions.get(entryId) ?? -1));
  const touched = new Set([...atoms].map((atom) => bench.ranges[bench.owners[atom]]));
  const dissolved = bench.ranges.filter((range) => touched.has(range) && range.author === 'suggestion');
  return dissolving(bench, dissolved, 0, (draft) => deleteTargets(draft, targets));
}

/** Takes back whatever would delete a part, also through its partner. `more` is done in the same step. */
export async function spare(
  bench: Workbench,
  spared: DeletionTarget[],
  more = (draft: Draft): Draft => draft,
): Promise<void> {
  const { editor } = bench;
  const { deletions, mode } = editor.draft;
  const left = await backend.spare({ ...bench.at, mode, deletions, spared });
  if (editor.draft.deletions !== deletions) return spare(bench, spared, more);
  editor.edit((draft) => more(withSpared(draft, left)));
}

/** Marks what can be deleted of some atoms, and says why the rest cannot. */
export async function deleteAtoms(bench: Workbench, atoms: Bounds): Promise<void> {
  const parts = await findParts(bench, { entries: bench.entriesIn(atoms), whole: true });
  const { free = [], held = [] } = Object.groupBy(parts, (part) => (obstacleTo(bench, part) ? 'held' : 'free'));
  if (held.length > 0) {
    const text = plural(
      held.length,
      '{count} message can’t be deleted: {reason}.',
      '{count} messages can’t be deleted. The first: {reason}.',
      { reason: String(obstacleTo(bench, held[0])) },
    );
    toasts.show({ text, failure: free.length === 0, remark: true });
  }
  if (free.length > 0) await markDeleted(bench, free);
}

/** Marks the history that an inert compaction brought back. */
export async function deleteRevived(bench: Workbench): Promise<void> {
  const found = await toasts.during(
    t('Looking for what can go…'),
    backend.revivedDeletions({ ...bench.at, mode: bench.editor.draft.mode }),
  );
  if (found.length === 0) return toasts.show({ text: t('There is nothing here to take.'), remark: true });
  const reasons = Object.fromEntries(found.map(({ target, reason }) => [target.entryId, say(reason)]));
  bench.editor.edit((draft) => {
    const marked = deleteTargets(
      draft,
      found.map(({ target }) => target),
    );
    return { ...marked, reasons: { ...marked.reasons, ...reasons } };
  });
  bench.focusAtoms();
}
