import { isTurn } from '../../core/graph/turns.ts';
import { Kind, noteOf } from '../../core/session/skeleton.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { markedRows } from '../tree/draft-stretch.ts';
import type { TreeState } from '../tree/tree-state.svelte.ts';

interface Pick {
  first: number;
  last: number;
}

/** A commit's row stands for the blocks that it made. */
function picksAt({ session, story: { turns } }: TreeState, entry: number): Pick[] {
  const state = noteOf(session.skeleton, entry, 'state');
  if (state) {
    const added = state.spans.filter(({ id }) => state.addedBlockIds.includes(id));
    return added.map(({ firstId, lastId }) => ({ first: session.find(firstId), last: session.find(lastId) }));
  }
  const row = turns.rowOf[entry];
  return [isTurn(turns, row) ? { first: turns.node[row], last: turns.last[row] } : { first: entry, last: entry }];
}

/** The marked rows, or else the selected one. In the transcript, and for a single call, that is the whole turn. */
export function picksIn(tree: TreeState): Pick[] {
  const { outline, session, story } = tree;
  const picksOf = (row: number): Pick[] => {
    const stretch = tree.stretchAt(row);
    return stretch ? [{ first: stretch.first, last: stretch.last }] : picksAt(tree, outline.node[row]);
  };
  if (tree.marked) {
    const rows = markedRows(tree).filter((row) => session.skeleton.kind[outline.node[row]] <= Kind.compaction);
    return rows.flatMap(picksOf);
  }
  const isInOutline = navigation.tab === 'story' || document.activeElement?.closest('.outline');
  return isInOutline && tree.row >= 0
    ? picksOf(tree.row)
    : picksAt(tree, story.turns.starts[session.selected] ? session.selected : tree.subject);
}

/** The summary that was written on leaving the selected branch, which stands on the branch that was taken. */
export function farewellIn({ story, subject }: TreeState): Pick | undefined {
  const entry = story.farewellOf(subject);
  return entry === undefined ? undefined : { first: entry, last: entry };
}
