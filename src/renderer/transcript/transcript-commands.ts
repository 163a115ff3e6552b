import { Kind } from '../../core/session/skeleton.ts';
import type { Command } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import { siblingAfter, type BranchRows } from './branch-rows.svelte.ts';
import { copyEntry } from './copy-entry.ts';
import type { Reading } from './reading.svelte.ts';

/** What the keys need of the list on screen. */
export interface ListView {
  focus(): void;
  sight(): { first: number; last: number };
  showMoreOf(row: number, step: 1 | -1): boolean;
}

const selectedRow = (): Element | null => document.querySelector('.transcript [aria-current]');

/** `select` moves the selection without unfolding the entry. */
export function transcriptCommands(
  reading: Reading,
  rows: BranchRows,
  list: ListView,
  select: (entry: number) => void,
  goToEnd: () => void,
): Command[] {
  const { session } = reading;
  const isPrompt = (row: number): boolean => session.skeleton.kind[rows.entriesOf(row)[0]] === Kind.user;
  const isFork = (row: number): boolean => rows.forksOf(row).length > 0;

  const isInSight = (): boolean => rows.selected >= list.sight().first && rows.selected <= list.sight().last;

  /** A step starts from what is on screen, if the selected row was scrolled away. Without `test` it skips no text. */
  const move = (step: 1 | -1, test?: (row: number) => boolean) => (): void => {
    list.focus();
    if (!test && list.showMoreOf(rows.selected, step)) return;
    const { first, last } = list.sight();
    const edge = step > 0 ? first : last;
    const row = rows.seek(step, test ?? (() => true), isInSight() ? rows.selected : edge);
    if (row !== undefined) select(rows.entriesOf(row)[0]);
  };
  const toggleSelected = (): void => {
    const hidesSome = selectedRow()?.querySelector('[aria-expanded=false]') !== null;
    reading.setWhole(rows.entriesOf(rows.selected), hidesSome);
  };
  const switchBranch = (step: number) => (): void => {
    const row = isFork(rows.selected) ? rows.selected : rows.seek(-1, isFork);
    if (row !== undefined) select(siblingAfter(rows.forksOf(row)[0], step));
  };
  const command = (name: string, title: string, key: string, run: () => unknown): Command => ({
    id: `transcript.${name}`,
    title,
    keys: [key],
    scope: '.transcript',
    enabled: () => rows.count > 0,
    run,
  });

  return [
    command('next', t('Next entry'), 'j', move(1)),
    command('previous', t('Previous entry'), 'k', move(-1)),
    command('nextPrompt', t('Next prompt'), 'n', move(1, isPrompt)),
    command('previousPrompt', t('Previous prompt'), 'p', move(-1, isPrompt)),
    command('start', t('Go to the start of the branch'), 'Home', () => select(session.branch[0])),
    command('end', t('Go to the end of the branch'), 'End', goToEnd),
    command('previousBranch', t('Read the previous sibling branch'), 'ArrowLeft', switchBranch(-1)),
    command('nextBranch', t('Read the next sibling branch'), 'ArrowRight', switchBranch(1)),
    command('tools', t('Fold or unfold all tool calls'), 'o', () => reading.toggleAll('tool', 'output')),
    command('thinking', t('Fold or unfold all thinking'), 't', () => reading.toggleAll('thinking')),
    command('unfold', t('Fold or unfold the selected entry'), 'Enter', toggleSelected),
    {
      ...command('enter', t('Go to the buttons of the selected entry'), 'Tab', () =>
        selectedRow()?.querySelector('button')?.focus(),
      ),
      isMovement: true,
      enabled: () => document.activeElement?.matches('.transcript > [role=region]') === true && isInSight(),
    },
    command('raw', t('Show the entry’s raw JSON'), 'r', () => (reading.raw = session.selected)),
    command('copy', t('Copy the entry’s text'), 'c', () => copyEntry(session.view, session.selected)),
  ];
}
