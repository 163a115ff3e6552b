import { FILTERS, type Filter } from '../../core/graph/filter.ts';
import { PASSING, Span } from '../../core/graph/spans.ts';
import type { Command } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { labelTimes, type TreeState } from './tree-state.svelte.ts';

export const IN_TREE = '.tree-pane';

export function filterTitles(): Record<Filter, string> {
  return {
    default: t('Default'),
    'no-tools': t('No tools'),
    'user-only': t('Your messages'),
    'labeled-only': t('Labelled'),
    all: t('Every entry'),
  };
}

const FILTER_KEYS = { default: 'd', 'no-tools': 't', 'user-only': 'u', 'labeled-only': 'l', all: 'a' };

type Binding = [id: string, title: string, keys: string[], run: () => unknown, enabled?: () => boolean];

function commandsIn(scope: string, bindings: Binding[]): Command[] {
  return bindings.map(([id, title, keys, run, enabled]) => ({ id: `tree.${id}`, title, keys, scope, run, enabled }));
}

/** Shows or hides the originals of a block that starts in a row, or else covers it. */
export function recallAt(tree: TreeState, row: number): void {
  const { rowOf } = tree.outline;
  const covering = tree.coverage.omissions?.blocks.find(({ entries }) => entries.some((entry) => rowOf[entry] === row));
  const block = tree.blocks.get(row)?.[0] ?? covering;
  const isShown = rowOf[tree.recalled?.entries[0] ?? -1] === rowOf[block?.entries[0] ?? -1];
  tree.recalled = isShown ? undefined : block;
}

/** `step` gives the row that is so many rows on, and `page` how many are in sight. */
export function moveCommands(
  tree: TreeState,
  step: (by: number) => number,
  page: () => number,
  closeRecall: () => void,
): Command[] {
  const moveBy = (rows: number): void => {
    tree.marked = undefined;
    tree.moveTo(step(rows));
  };
  const markBy = (rows: number): void => {
    const from = tree.marked?.from ?? tree.outline.node[Math.max(tree.row, 0)];
    if (tree.marked) tree.moveTo(tree.row + rows);
    tree.marked = { from, to: tree.outline.node[Math.max(tree.row, 0)] };
  };
  const moves = commandsIn('.outline', [
    ['up', t('Previous row'), ['ArrowUp'], () => moveBy(-1)],
    ['down', t('Next row'), ['ArrowDown'], () => moveBy(1)],
    ['pageUp', t('Previous page'), ['PageUp'], () => moveBy(-page())],
    ['pageDown', t('Next page'), ['PageDown'], () => moveBy(page())],
    ['first', t('First row'), ['Home'], () => tree.moveTo(0)],
    ['last', t('Last row'), ['End'], () => tree.moveTo(Infinity)],
    ['markUp', t('Mark a stretch upward'), ['Shift+ArrowUp'], () => markBy(-1)],
    ['markDown', t('Mark a stretch downward'), ['Shift+ArrowDown'], () => markBy(1)],
    ['close', t('Close a turn, fold, or go to the previous segment'), ['ArrowLeft'], () => tree.foldOrUp(true)],
    ['expand', t('Open a turn, unfold, or go to the next segment'), ['ArrowRight'], () => tree.unfoldOrDown(true)],
    [
      'foldOrUp',
      t('Fold, or go to the previous segment'),
      ['$mod+ArrowLeft', 'Alt+ArrowLeft'],
      () => tree.foldOrUp(false),
    ],
    [
      'unfoldOrDown',
      t('Unfold, or go to the next segment'),
      ['$mod+ArrowRight', 'Alt+ArrowRight'],
      () => tree.unfoldOrDown(false),
    ],
    ['toggle', t('Fold or unfold'), ['Space'], () => tree.toggle(tree.row)],
  ]);
  const isInBlock = (): boolean => (tree.spans[tree.row] & (Span.block | PASSING)) === Span.block;
  const dismiss = (): void => {
    tree.marked = undefined;
    closeRecall();
  };
  return [
    ...moves.map((command): Command => ({ ...command, isMovement: true })),
    ...commandsIn('.outline', [
      ['open', t('Open the draft'), ['Enter'], () => tree.choose(tree.row), () => tree.cursor !== undefined],
      ['read', t('Read in the transcript'), ['r'], () => read(tree)],
      ['recall', t('Show the originals'), ['o'], () => recallAt(tree, tree.row), isInBlock],
    ]),
    {
      id: 'tree.dismiss',
      title: t('Close the originals, or drop the marked stretch'),
      keys: ['Escape'],
      scope: IN_TREE,
      enabled: () => Boolean(tree.recalled ?? tree.marked),
      run: dismiss,
    },
  ];
}

function read({ session }: TreeState): void {
  session.select(session.selected);
  navigation.tab = 'transcript';
}

export function viewCommands(tree: TreeState): Command[] {
  const titles = filterTitles();
  const choices = FILTERS.map((filter): Binding => [
    `filter.${filter}`,
    t('Show: {filter}', { filter: titles[filter] }),
    [`Control+${FILTER_KEYS[filter]}`],
    () => (tree.filter = tree.filter === filter ? 'default' : filter),
  ]);
  const filters = commandsIn(IN_TREE, [
    ...choices,
    ['nextFilter', t('Next filter'), ['Control+o'], () => tree.cycleFilter(1)],
    ['previousFilter', t('Previous filter'), ['Control+Shift+o'], () => tree.cycleFilter(-1)],
  ]);
  return [
    ...commandsIn(IN_TREE, [
      ['tip', t('Go to where Pi resumes'), ['p'], () => tree.session.select(tree.session.tip)],
      ['foldAll', t('Fold all side branches'), ['Shift+ArrowLeft'], () => tree.foldSideBranches()],
      ['unfoldAll', t('Unfold all branches'), ['Shift+ArrowRight'], () => (tree.folded = new Set())],
      ['labelTimes', t('Show or hide label times'), ['Shift+t'], () => (labelTimes.value = !labelTimes.value)],
      ['zoomOut', t('Zoom out'), ['-'], () => tree.zoomBy(-1), () => tree.level !== 'tree'],
      ['zoomIn', t('Zoom in'), ['=', 'Shift+Equal'], () => tree.zoomBy(1), () => tree.level !== 'calls'],
      ['fit', t('Zoom out to the whole tree'), ['0'], () => tree.zoomTo('tree')],
    ]),
    ...filters.map((command) => ({ ...command, group: t('Tree filter') })),
  ];
}
