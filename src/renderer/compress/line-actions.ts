import { cutLines, keepLines, keepOnly } from '../../core/draft/edit-lines.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';
import { say, t } from '../state/i18n.svelte.ts';
import { markDeleted, spare } from './deletion-actions.ts';
import type { LineRow } from './line-rows.ts';
import { addToSummary } from './range-actions.ts';

export interface RowAction {
  does: 'keep' | 'cut';
  title: string;
  run: () => unknown;
}

/** The one thing that can be done to a row: what goes can be kept, and what stays can be cut. */
export function actionOn(bench: Workbench, row: LineRow): RowAction | undefined {
  const { editor, active } = bench;
  const { target, obstacle, takesTrims } = row.content;
  if (row.kind === 'argument') return undefined;
  if (active) {
    if (row.kind !== 'line') return undefined;
    return {
      does: 'keep',
      title: t('Add to the summary'),
      run: () => addToSummary(bench, active, row.lines[row.from - 1]),
    };
  }
  if (row.kind === 'block') {
    if (row.isGone) return { does: 'keep', title: t('Keep'), run: () => spare(bench, [target]) };
    return obstacle ? undefined : { does: 'cut', title: t('Cut out'), run: () => markDeleted(bench, [row.content]) };
  }
  if (!takesTrims) return undefined;

  const { text, from, to } = row;
  const isLine = row.kind === 'line';
  if (!row.goes) {
    const title = isLine ? t('Cut this line') : t('Cut out');
    return { does: 'cut', title, run: () => editor.edit((draft) => cutLines(draft, text, { from, to })) };
  }
  const run = (): unknown =>
    row.isGone
      ? spare(bench, [target], (draft) => keepOnly(draft, text, { from, to }))
      : editor.edit((draft) => keepLines(draft, text, { from, to }));
  return { does: 'keep', title: isLine ? t('Keep this line') : t('Keep'), run };
}

export function whyItStays({ content: { obstacle }, isGone }: LineRow): string | undefined {
  return obstacle && !isGone ? t('Can’t be deleted: {reason}', { reason: say(obstacle) }) : undefined;
}
