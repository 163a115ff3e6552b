import { isEmptyPlan } from '../../core/change/change.ts';
import { DEPTHS } from '../../core/suggest/depths.ts';
import { obeys } from '../../core/agents/agents.ts';
import type { Command } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import { deleteAtoms, isInAtoms, unmark } from './deletion-actions.ts';
import { abort, moveAnchorToEnd, sendToPi, undoCommit } from './draft-actions.ts';
import {
  canSplit,
  keepAtoms,
  mergeWithNext,
  moveRangeEdge,
  rangeAfter,
  removeRange,
  splitAtCursor,
  summariseAtoms,
  writeFacts,
} from './range-actions.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';
import { suggest } from './suggest-actions.ts';

const PAGE = 15;

type Entry = Omit<Command, 'group' | 'id'>;

function movement(bench: Workbench): Record<string, Entry> {
  const move = (title: string, keys: string[], to: () => number, extend = false): Entry => ({
    title,
    keys,
    isMovement: true,
    run: () => {
      bench.moveTo(to(), extend);
      bench.scrollTo(bench.cursor);
    },
  });
  const step = (by: number): void => {
    const { ranges, active } = bench;
    bench.activate(ranges.at(((active ? ranges.indexOf(active) : Math.min(-by, 0)) + by) % ranges.length));
  };
  return {
    down: move(t('Next atom'), ['j', 'ArrowDown'], () => bench.cursor + 1),
    up: move(t('Previous atom'), ['k', 'ArrowUp'], () => bench.cursor - 1),
    extendDown: move(t('Extend the selection down'), ['Shift+ArrowDown', 'Shift+j'], () => bench.cursor + 1, true),
    extendUp: move(t('Extend the selection up'), ['Shift+ArrowUp', 'Shift+k'], () => bench.cursor - 1, true),
    pageDown: move(t('A page of atoms down'), ['PageDown'], () => bench.cursor + PAGE),
    pageUp: move(t('A page of atoms up'), ['PageUp'], () => bench.cursor - PAGE),
    first: move(t('First atom'), ['Home'], () => 0),
    last: move(t('Last atom'), ['End'], () => Infinity),
    nextRange: { title: t('Next range'), keys: ['n', 'ArrowRight'], run: () => step(1) },
    previousRange: { title: t('Previous range'), keys: ['p', 'ArrowLeft'], run: () => step(-1) },
  };
}

function editing(bench: Workbench): Record<string, Entry> {
  const on = <Subject>(
    subject: () => Subject | undefined | false,
    title: string,
    keys: string[],
    run: (subject: Subject) => unknown,
  ): Entry => ({
    title,
    keys,
    enabled: () => Boolean(subject()),
    run: () => run(subject() as Subject),
  });
  const selection = (): typeof bench.selection => bench.selection;
  const active = (): typeof bench.active => bench.active;
  const takesRanges = (): boolean => obeys(bench.session.agent, 'ranges');
  return {
    summarise: on(
      () => takesRanges() && bench.selection,
      t('Summarise the selection'),
      ['s', 'Enter'],
      (atoms) => summariseAtoms(bench, atoms),
    ),
    keep: on(selection, t('Keep the selection verbatim'), ['h'], (atoms) => {
      if (bench.ranges.some(({ first, last }) => first <= atoms.last && atoms.first <= last)) keepAtoms(bench, atoms);
      if (bench.editor.draft.deletions.some((target) => isInAtoms(bench, target, atoms)))
        unmark(bench, (target) => isInAtoms(bench, target, atoms));
      const trims = bench.editor.draft.trims.filter((trim) => !isInAtoms(bench, trim, atoms));
      if (trims.length < bench.editor.draft.trims.length) bench.editor.edit((draft) => ({ ...draft, trims }));
    }),
    delete: on(selection, t('Mark the selection for deletion'), ['Delete', 'Backspace'], (atoms) =>
      deleteAtoms(bench, atoms),
    ),
    expand: on(
      () => bench.ranges[bench.owners[bench.cursor]] ?? bench.selection,
      t('Expand the range or the selection'),
      ['x'],
      (atoms) => bench.toggleExpanded(atoms),
    ),
    peek: on(selection, t('Expand the selected atoms'), ['Space'], (atoms) => bench.toggleExpanded(atoms)),
    summary: on(active, t('Edit the summary'), ['e'], () => bench.focusField('summary')),
    topic: on(active, t('Edit the topic'), ['t'], () => bench.focusField('topic')),
    facts: on(active, t('Write the facts into the summary'), ['w'], (range) => writeFacts(bench, range)),
    remove: on(active, t('Remove the range'), ['d'], ({ key }) => removeRange(bench, key)),
    split: on(
      () => canSplit(bench),
      t('Split the range before this atom'),
      ['b'],
      () => splitAtCursor(bench),
    ),
    merge: on(
      () => rangeAfter(bench, bench.active) && bench.active,
      t('Merge with the next range'),
      ['m'],
      (range) => mergeWithNext(bench, range),
    ),
    start: on(active, t('Start the range at this atom'), ['['], ({ key }) =>
      moveRangeEdge(bench, key, 'first', bench.cursor),
    ),
    end: on(active, t('End the range at this atom'), [']'], ({ key }) =>
      moveRangeEdge(bench, key, 'last', bench.cursor),
    ),
  };
}

function drafting(bench: Workbench, review: () => void): Record<string, Entry> {
  const { editor, session } = bench;
  const takesRanges = (): boolean => obeys(session.agent, 'ranges');
  return {
    undo: { title: t('Undo'), keys: ['$mod+z'], enabled: () => editor.canUndo, run: () => editor.undo() },
    redo: {
      title: t('Redo'),
      keys: ['$mod+Shift+z', '$mod+y'],
      enabled: () => editor.canRedo,
      run: () => editor.redo(),
    },
    review: {
      title: t('Review and commit'),
      keys: ['$mod+Enter'],
      enabled: () => !isEmptyPlan(editor.draft),
      run: review,
    },
    light: { title: t('Suggest a light plan'), enabled: takesRanges, run: () => suggest(bench, DEPTHS.light) },
    balanced: {
      title: t('Suggest a balanced plan'),
      keys: ['$mod+g'],
      enabled: takesRanges,
      run: () => suggest(bench, DEPTHS.balanced),
    },
    deep: { title: t('Suggest a deep plan'), enabled: takesRanges, run: () => suggest(bench, DEPTHS.deep) },
    deleteQuarter: {
      title: t('Suggest deletions to save a quarter'),
      run: () => suggest(bench, 0.75, { verbatim: true }),
    },
    deleteHalf: { title: t('Suggest deletions to save half'), run: () => suggest(bench, 0.5, { verbatim: true }) },
    deleteMost: {
      title: t('Suggest deletions to save all that can go'),
      run: () => suggest(bench, 0, { verbatim: true }),
    },
    mode: {
      title:
        editor.draft.mode === 'standard'
          ? t('Allow deleting old prompts (critical overflow)')
          : t('Protect prompts from deletion (standard)'),
      run: () =>
        editor.edit((draft) => ({ ...draft, mode: draft.mode === 'standard' ? 'critical_overflow' : 'standard' })),
    },
    anchor: {
      title: t('Move the anchor to the end of the branch'),
      enabled: () => editor.anchor !== session.leaf,
      run: () => moveAnchorToEnd(bench),
    },
    send: {
      title: t('Send the draft to Pi'),
      enabled: () => obeys(session.agent, 'drafts') && editor.isStarted && !editor.isInConflict,
      run: () => sendToPi(bench),
    },
    undoCommit: {
      title: t('Undo the last change'),
      enabled: () => bench.undoable !== undefined,
      run: () => undoCommit(session, bench.undoable as string).then(bench.focusAtoms),
    },
    abort: { title: t('Abort the draft'), enabled: () => editor.isStarted, run: () => abort(bench) },
  };
}

export function workbenchCommands(bench: Workbench, review: () => void): Command[] {
  const listed = (entries: Record<string, Entry>, scope?: string): Command[] =>
    Object.entries(entries).map(([name, entry]) => ({ ...entry, id: `compress.${name}`, group: t('Compress'), scope }));
  return [...listed(drafting(bench, review)), ...listed({ ...editing(bench), ...movement(bench) }, '.workbench')];
}
