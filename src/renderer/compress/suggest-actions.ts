import { isEmptyPlan } from '../../core/change/change.ts';
import { pin } from '../../core/draft/edit-ranges.ts';
import { bare, type Workbench } from '../draft/workbench.svelte.ts';
import { backend } from '../state/backend.ts';
import { say, t } from '../state/i18n.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

/** Replaces the last suggestion with one that leaves `share` of the messages. What was chosen by hand stays. */
export async function suggest(bench: Workbench, share: number, { verbatim = false } = {}): Promise<void> {
  const { at, editor } = bench;
  const { draft } = editor;
  const ranges = pin(
    bench.ranges.filter(({ author }) => author !== 'suggestion'),
    bench.atoms,
  );
  const deletions = draft.deletions.filter(({ entryId }) => !Object.hasOwn(draft.reasons, entryId));
  const trims = draft.trims.filter(({ reason }) => reason === undefined);
  const choices = { ranges: ranges.map(bare), deletions, trims };
  const plan = await toasts.during(
    t('Looking for what can go…'),
    backend.suggest({ ...at, mode: draft.mode, size: { share }, verbatim, choices }),
  );
  if (at !== bench.at || draft !== editor.draft) return;

  const notes = plan.notes.map(say);
  if (isEmptyPlan(plan))
    return toasts.show({ text: [t('There is nothing here to take.'), ...notes].join(' '), remark: true });
  const added = plan.ranges.map(({ first, last, attention, reason, ...range }) => ({
    ...range,
    key: crypto.randomUUID(),
    author: 'suggestion' as const,
    reason: say(reason),
  }));
  editor.edit((current) => ({
    ...current,
    ranges: [...ranges, ...added, ...bench.stranded.filter(({ author }) => author !== 'suggestion')],
    deletions: [...deletions, ...plan.deletions.map(({ reason, attention, ...target }) => target)],
    trims: [...trims, ...plan.trims.map((trim) => ({ ...trim, reason: say(trim.reason) }))],
    reasons: Object.fromEntries(plan.deletions.map(({ entryId, reason }) => [entryId, say(reason)])),
  }));
  bench.focusAtoms();
  if (notes.length > 0) toasts.show({ text: notes.join(' '), remark: true });
}
