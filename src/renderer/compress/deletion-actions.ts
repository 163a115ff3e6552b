import type { Part } from '../../core/deletion/parts.ts';
import type { DeletionTarget } from '../../core/session/entry.ts';
import { backend } from '../state/backend.ts';
import { plural, say, t } from '../state/i18n.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';

type Filters = Omit<Parameters<typeof backend.parts>[0], 'view' | 'anchor' | 'mode' | 'deleted'>;

export function keyOf(target: DeletionTarget): string {
  return target.kind === 'entry' ? target.entryId : `${target.entryId}#${target.blockIndex}`;
}

export function findParts(bench: Workbench, filters: Filters): Promise<Part[]> {
  const deleted = (bench.deletions.value?.parts ?? []).map(({ target }) => target.entryId);
  return backend.parts({ ...bench.at, mode: bench.editor.draft.mode, deleted, ...filters });
}

/** Adds targets to the draft, if the validator accepts the whole. */
export async function markDeleted(
  bench: Workbench,
  targets: DeletionTarget[],
  reasons: Record<string, string> = {},
): Promise<void> {
  const { mode, deletions: earlier } = bench.editor.draft;
  const all = [...new Map([...earlier, ...targets].map((target) => [keyOf(target), target])).values()];
  const whole = new Set(all.flatMap((target) => (target.kind === 'entry' ? target.entryId : [])));
  const deletions = all.filter((target) => target.kind === 'entry' || !whole.has(target.entryId));
  await backend.checkDeletions({ ...bench.at, mode, deletions, ranges: bench.settledRanges() });
  bench.editor.edit((draft) => ({ ...draft, deletions, reasons: { ...draft.reasons, ...reasons } }));
}

export function unmark(bench: Workbench, isFreed: (target: DeletionTarget) => boolean): void {
  bench.editor.edit((draft) => ({ ...draft, deletions: draft.deletions.filter((target) => !isFreed(target)) }));
}

export function isInAtoms(
  bench: Workbench,
  { entryId }: { entryId: string },
  { first, last }: { first: number; last: number },
): boolean {
  const at = bench.positions.get(entryId) ?? -1;
  return first <= at && at <= last;
}

export function isInRange(bench: Workbench, { entryId }: DeletionTarget): boolean {
  return bench.owners[bench.positions.get(entryId) ?? -1] >= 0;
}

/** Marks what can be deleted of some atoms, and says why the rest cannot. */
export async function deleteAtoms(bench: Workbench, { first, last }: { first: number; last: number }): Promise<void> {
  const entries = bench.atoms.slice(first, last + 1).flatMap((atom) => atom.entries);
  const inRange = t('a range of this plan already holds it');
  const parts = (await findParts(bench, { entries, whole: true })).map(({ target, obstacle }) => ({
    target,
    reason: obstacle ? say(obstacle) : isInRange(bench, target) && inRange,
  }));
  const { free = [], held = [] } = Object.groupBy(parts, ({ reason }) => (reason ? 'held' : 'free'));
  if (free.length > 0)
    await markDeleted(
      bench,
      free.map(({ target }) => target),
    );
  if (held.length === 0) return;
  const text = plural(
    held.length,
    '{count} message can’t be deleted: {reason}.',
    '{count} messages can’t be deleted. The first: {reason}.',
    { reason: String(held[0].reason) },
  );
  toasts.show({ text, failure: free.length === 0, remark: true });
}

/** Marks the history that an inert compaction brought back. */
export async function deleteRevived(bench: Workbench): Promise<void> {
  const found = await toasts.during(
    t('Looking for what can go…'),
    backend.revivedDeletions({ ...bench.at, mode: bench.editor.draft.mode }),
  );
  if (found.length === 0) return toasts.show({ text: t('There is nothing here to take.'), remark: true });
  await markDeleted(
    bench,
    found.map(({ target }) => target),
    Object.fromEntries(found.map(({ target, reason }) => [target.entryId, say(reason)])),
  );
  bench.focusAtoms();
}
