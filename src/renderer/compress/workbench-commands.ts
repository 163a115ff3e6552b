import { obeys } from '../../core/agents/agents.ts';
import type { Bounds } from '../../core/change/ranges.ts';
import type { Draft } from '../../core/draft/draft.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';
import type { Command } from '../state/commands.svelte.ts';
import { t } from '../state/i18n.svelte.ts';
import { deleteAtoms } from './deletion-actions.ts';
import { abort, moveAnchorToEnd, sendToPi, undoCommit } from './draft-actions.ts';
import {
  canSplit,
  keepAtoms,
  mergeWithNext,
  moveRangeEdge,
  rangeAfter,
  releaseAtoms,
  removeRange,
  splitAtCursor,
  subjectToKeep,
  summariseAtoms,
  workIn,
  writeFacts,
} from './range-actions.ts';

const PAGE = 15;
/** One key press moves the size by this share of the context. */
const SIZE_STEP = 0.05;

type Entry = Omit<Command, 'id'>;

/** Makes commands that need a subject, and are off without one. */
function needing<Subject>(subject: () => Subject | undefined | false) {
  return (title: string, keys: string[], run: (subject: Subject) => unknown): Entry => ({
    title,
    keys,
    enabled: () => Boolean(subject()),
    run: () => run(subject() as Subject),
  });
}

function movement(bench: Workbench): Record<string, Entry> {
  const { folds } = bench;
  const move = (title: string, keys: string[], by: number, extend = false): Entry => ({
    title,
    keys,
    isMovement: true,
    enabled: () => folds.rows.length > 0,
    run: () => {
      const row = Math.min(Math.max(folds.rowOf(bench.cursor) + by, 0), folds.rows.length - 1);
      bench.moveTo(folds.rows[row], extend);
      bench.scrollTo(bench.cursor);
    },
  });
  const onSelection = needing(() => bench.selection);
  const fold = (isOpen: boolean): void => {
    folds.set(bench.cursor, isOpen);
    bench.scrollTo(bench.cursor);
  };
  return {
    down: move(t('Next row'), ['j', 'ArrowDown'], 1),
    up: move(t('Previous row'), ['k', 'ArrowUp'], -1),
    extendDown: move(t('Extend the selection down'), ['Shift+ArrowDown', 'Shift+j'], 1, true),
    extendUp: move(t('Extend the selection up'), ['Shift+ArrowUp', 'Shift+k'], -1, true),
    pageDown: move(t('A page down'), ['PageDown'], PAGE),
    pageUp: move(t('A page up'), ['PageUp'], -PAGE),
    first: move(t('First row'), ['Home'], -Infinity),
    last: move(t('Last row'), ['End'], Infinity),
    fold: onSelection(t('Fold the turn'), ['ArrowLeft'], () => fold(false)),
    unfold: onSelection(t('Unfold the turn'), ['ArrowRight'], () => fold(true)),
    foldAll: { title: t('Fold all turns'), keys: ['Shift+ArrowLeft'], run: () => folds.setAll(false) },
    unfoldAll: { title: t('Unfold all turns'), keys: ['Shift+ArrowRight'], run: () => folds.setAll(true) },
  };
}

/** These keys are the lines' own while the focus is there. */
function choosing(bench: Workbench): Record<string, Entry> {
  /** A folded turn is summarised or cut without its prompt. */
  const work = (): Bounds | undefined =>
    bench.selection && bench.cursor === bench.origin ? workIn(bench, bench.selection) : bench.selection;
  const onSelection = needing(() => bench.selection);
  const onWork = needing(work);
  const onSummarisable = needing(() => obeys(bench.session.agent, 'ranges') && work());
  const onKeepable = needing(() => subjectToKeep(bench));
  return {
    summarise: onSummarisable(t('Summarise the selection'), ['s', 'Enter'], (atoms) => summariseAtoms(bench, atoms)),
    keep: onKeepable(t('Keep the selection word for word'), ['h'], (atoms) => keepAtoms(bench, atoms)),
    delete: onWork(t('Cut the selection'), ['Delete', 'Backspace'], (atoms) => deleteAtoms(bench, atoms)),
    transcript: onSelection(t('Show it as in the transcript'), ['Space', 'x'], () => {
      bench.showsTranscript = !bench.showsTranscript;
      bench.showSelection();
    }),
    overview: onSelection(t('Show the whole plan'), ['Escape'], () => bench.deselect()),
  };
}

function editing(bench: Workbench): Record<string, Entry> {
  const { changes, folds, sizing, figures } = bench;
  const turn = (): Bounds | undefined => folds.turnOf[bench.cursor];
  const onChanges = needing(() => changes.all.length > 0);
  const onRanges = needing(() => bench.ranges.length > 0);
  const onSelection = needing(() => bench.selection);
  const onTurn = needing(turn);
  const onSummarisableTurn = needing(() => obeys(bench.session.agent, 'ranges') && turn());
  const onActive = needing(() => bench.active);
  const onSplittable = needing(() => canSplit(bench));
  const onMergeable = needing(() => rangeAfter(bench, bench.active) && bench.active);
  const onRangeAhead = needing(() => bench.selection && bench.ranges.find(({ last }) => last >= bench.cursor));
  const onRangeBehind = needing(() => bench.ranges.findLast(({ first }) => first <= bench.cursor));
  const resize = (by: number): Promise<void> => {
    const whole = figures.outlook.before - figures.later;
    const now = sizing.size ?? figures.outlook.after - figures.later;
    return sizing.set(Math.min(now + by * SIZE_STEP * whole, whole), 'size');
  };
  return {
    nextChange: onChanges(t('Next change, by how much it is worth a look'), ['n'], () => changes.step(1)),
    previousChange: onChanges(t('Previous change'), ['p'], () => changes.step(-1)),
    nextRange: onRanges(t('Next summary'), ['Shift+n'], () =>
      bench.activate(bench.ranges.find(({ first }) => first > bench.cursor) ?? bench.ranges[0]),
    ),
    previousRange: onRanges(t('Previous summary'), ['Shift+p'], () =>
      bench.activate(bench.ranges.findLast(({ last }) => last < bench.cursor) ?? bench.ranges.at(-1)),
    ),
    smaller: { title: t('Make the size smaller'), keys: ['-'], run: () => resize(-1) },
    larger: { title: t('Make the size larger'), keys: ['=', '[Shift]++'], run: () => resize(1) },
    keepTurn: onTurn(t('Keep the turn'), ['Shift+h'], (atoms) => keepAtoms(bench, atoms)),
    deleteTurn: onTurn(t('Cut the turn’s work'), ['Shift+Delete', 'Shift+Backspace'], (atoms) =>
      deleteAtoms(bench, workIn(bench, atoms)),
    ),
    summariseTurn: onSummarisableTurn(t('Summarise the turn’s work'), ['Shift+s'], (atoms) =>
      summariseAtoms(bench, workIn(bench, atoms)),
    ),
    release: onSelection(t('Leave the selection to the suggestion'), ['u'], (atoms) => releaseAtoms(bench, atoms)),
    summary: onActive(t('Edit the summary'), ['e'], () => bench.focusField('summary')),
    topic: onActive(t('Edit the topic'), ['t'], () => bench.focusField('topic')),
    facts: onActive(t('Write the facts into the summary'), ['w'], (range) => writeFacts(bench, range)),
    remove: onActive(t('Remove the summary'), ['d'], ({ key }) => removeRange(bench, key)),
    split: onSplittable(t('Split the summary before this row'), ['b'], () => splitAtCursor(bench)),
    merge: onMergeable(t('Merge with the next summary'), ['m'], (range) => mergeWithNext(bench, range)),
    start: onRangeAhead(t('Start the summary at this row'), ['['], ({ key }) =>
      moveRangeEdge(bench, key, 'first', bench.cursor),
    ),
    end: onRangeBehind(t('End the summary at this row'), [']'], ({ key }) =>
      moveRangeEdge(bench, key, 'last', folds.lastUnder(bench.cursor)),
    ),
  };
}

function drafting(bench: Workbench, review: () => void): Record<string, Entry> {
  const { editor, session, sizing } = bench;
  const setOption = async (option: Partial<Draft>): Promise<void> => {
    editor.edit((draft) => ({ ...draft, ...option }), 'option');
    if (sizing.size !== undefined) await sizing.set(sizing.size, 'option');
  };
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
      enabled: () => bench.changes.all.length > 0,
      run: review,
    },
    suggest: {
      title: t('Suggest a plan'),
      keys: ['$mod+g'],
      run: () => {
        bench.focusAtoms();
        return sizing.suggest();
      },
    },
    verbatim: {
      title: bench.isVerbatim ? t('Suggest trims and summaries too') : t('Suggest deletions only'),
      enabled: () => obeys(session.agent, 'trims'),
      run: () => setOption({ verbatim: !editor.draft.verbatim }),
    },
    mode: {
      title:
        bench.mode === 'standard'
          ? t('Allow deleting old prompts (critical overflow)')
          : t('Protect prompts from deletion (standard)'),
      run: () => setOption({ mode: editor.draft.mode === 'standard' ? 'critical_overflow' : 'standard' }),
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
    Object.entries(entries).map(([name, entry]) => ({ ...entry, id: `compress.${name}`, scope }));
  return [
    ...listed(drafting(bench, review)),
    ...listed(editing(bench), '.workbench'),
    ...listed(
      { ...choosing(bench), ...movement(bench) },
      '.workbench:not(:has(.lines:focus-within, :is(input, textarea):focus))',
    ),
  ];
}
