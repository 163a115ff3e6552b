import { FILTERS, type Filter } from '../../core/graph/filter.ts';
import type { Command } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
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

const FILTER_KEYS: Record<Filter, string> = {
  default: 'd',
  'no-tools': 't',
  'user-only': 'u',
  'labeled-only': 'l',
  all: 'a',
};

type Binding = [id: string, title: string, keys: string[], run: () => unknown];

function commandsIn(scope: string, group: string, bindings: Binding[]): Command[] {
  return bindings.map(([id, title, keys, run]) => ({ id: `tree.${id}`, title, group, keys, scope, run }));
}

export function moveCommands(tree: TreeState, page: () => number): Command[] {
  const by = (rows: number): void => tree.moveTo(tree.row + rows);
  const left = ['ArrowLeft', '$mod+ArrowLeft', 'Alt+ArrowLeft'];
  const right = ['ArrowRight', '$mod+ArrowRight', 'Alt+ArrowRight'];
  return commandsIn('.outline', t('Tree'), [
    ['up', t('Previous row'), ['ArrowUp'], () => by(-1)],
    ['down', t('Next row'), ['ArrowDown'], () => by(1)],
    ['pageUp', t('Previous page'), ['PageUp'], () => by(-page())],
    ['pageDown', t('Next page'), ['PageDown'], () => by(page())],
    ['first', t('First row'), ['Home'], () => tree.moveTo(0)],
    ['last', t('Last row'), ['End'], () => tree.moveTo(Infinity)],
    ['foldOrUp', t('Fold, or go to the previous segment'), left, () => tree.foldOrUp()],
    ['unfoldOrDown', t('Unfold, or go to the next segment'), right, () => tree.unfoldOrDown()],
    ['toggle', t('Fold or unfold'), ['Space'], () => tree.toggle(tree.row)],
  ])
    .map((command): Command => ({ ...command, isMovement: true }))
    .concat({
      id: 'tree.open',
      title: t('Open the draft'),
      group: t('Tree'),
      keys: ['Enter'],
      scope: '.outline',
      enabled: () => tree.cursor !== undefined,
      run: () => tree.choose(tree.cursor as number),
    });
}

export function viewCommands(tree: TreeState): Command[] {
  const titles = filterTitles();
  const filters = FILTERS.map((filter): Binding => {
    const choose = (): Filter => (tree.filter = tree.filter === filter ? 'default' : filter);
    return [
      `filter.${filter}`,
      t('Show: {filter}', { filter: titles[filter] }),
      [`Control+${FILTER_KEYS[filter]}`],
      choose,
    ];
  });
  return [
    ...commandsIn(IN_TREE, t('Tree'), [
      ['tip', t('Go to where Pi resumes'), ['p'], () => tree.session.select(tree.session.tip)],
      ['foldAll', t('Fold all side branches'), ['Shift+ArrowLeft'], () => tree.foldSideBranches()],
      ['unfoldAll', t('Unfold all branches'), ['Shift+ArrowRight'], () => tree.unfoldAll()],
      ['labelTimes', t('Show or hide label times'), ['Shift+t'], () => (labelTimes.value = !labelTimes.value)],
    ]),
    ...commandsIn(IN_TREE, t('Tree filter'), [
      ...filters,
      ['nextFilter', t('Next filter'), ['Control+o'], () => tree.cycleFilter(1)],
      ['previousFilter', t('Previous filter'), ['Control+Shift+o'], () => tree.cycleFilter(-1)],
    ]),
  ];
}
