import { PROFILES } from '../../core/agents/agents.ts';
import { isEmptyPlan } from '../../core/change/change.ts';
import { cover, pin } from '../../core/draft/edit-ranges.ts';
import { fitRanges } from '../../core/draft/fit.ts';
import type { AtomRow } from '../../core/draft/timeline.ts';
import { sumOf } from '../../core/figures.ts';
import { isOnPath } from '../../core/session/tree.ts';
import { DraftEditor } from '../draft/draft-editor.svelte.ts';
import { backend } from '../state/backend.ts';
import { say, t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { formatTokens } from '../ui/format.ts';
import type { TreeState } from './tree-state.svelte.ts';

/** The marked rows: those from the lower end up its branch, as far as the upper end. */
export function markedRows({ marked, outline: { rowOf, parentRow } }: TreeState): number[] {
  if (!marked) return [];
  const [top, bottom] = [rowOf[marked.from], rowOf[marked.to]].sort((a, b) => a - b);
  const rows: number[] = [];
  for (let row = bottom; row >= Math.max(top, 0); row = parentRow[row]) rows.push(row);
  return rows.reverse();
}

/** Makes the marked stretch a range of the draft on its branch, which it starts if there is none. */
export async function draftMarked(tree: TreeState): Promise<void> {
  const { session } = tree;
  const rows = markedRows(tree).filter((row) => !tree.story.pendingAt(tree.outline.node[row]));
  tree.marked = undefined;
  if (rows.length === 0) return;
  const obstacle = PROFILES[session.agent].ignores.ranges;
  if (obstacle) return toasts.show({ text: say(obstacle), remark: true });
  const [first, last] = [tree.outline.node[rows[0]], tree.endOf(rows[rows.length - 1])];
  if (!isOnPath(session.skeleton, last, session.leaf)) session.select(last);

  await session.draftsLoaded;
  const editor = DraftEditor.of(session);
  const anchor = isEmptyPlan(editor.draft) && !editor.terminal ? session.leaf : editor.anchor;
  const atoms = JSON.parse((await backend.timeline({ view: session.view, anchor })).atoms) as AtomRow[];
  const { branch, skeleton } = session;
  const stretch = new Set(branch.subarray(branch.indexOf(first), branch.indexOf(last) + 1));
  const isMarked = ({ entries }: AtomRow): boolean => entries.some((entry) => stretch.has(entry));
  const [from, to] = [atoms.findIndex(isMarked), atoms.findLastIndex(isMarked)];
  const newKey = (): string => crypto.randomUUID();
  if (from < 0 || cover([], atoms, from, to, newKey).length === 0) {
    const text = t(
      'Nothing there can be summarised: it is compacted, summarised already, or after the draft’s anchor.',
    );
    return toasts.show({ text, remark: true });
  }

  const positions = new Map(
    atoms.flatMap(({ entries }, at) => entries.map((entry) => [skeleton.ids.of(entry), at] as const)),
  );
  editor.edit((draft) => {
    const { placed, stranded } = fitRanges(draft.ranges, atoms, positions, (id) => session.find(id));
    const ranges = [...pin(cover(placed, atoms, from, to, newKey), atoms), ...stranded];
    return { ...draft, anchor: skeleton.ids.of(anchor), ranges };
  });
  const tokens = formatTokens(sumOf(atoms.slice(from, to + 1), (atom) => (atom.protection ? 0 : atom.tokens)));
  toasts.show({
    text: t('{tokens} tokens are now in the draft.', { tokens }),
    action: { title: t('Write the summary'), run: () => (navigation.tab = 'compress') },
    session: session.handle,
  });
}
