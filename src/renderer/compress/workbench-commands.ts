import { obeys } from '../../core/agents/agents.ts';
import type { Draft } from '../../core/draft/draft.ts';
import type { Atoms } from '../../core/draft/listed-changes.ts';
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

/** A command that needs a subject, and is off without one. */
function on<Subject>(
  subject: () => Subject | undefined | false,
  title: string,
  keys: string[],
  run: (subject: Subject) => unknown,
): Entry {
  return { title, keys, enabled: () => Boolean(subject()), run: () => run(subject() as Subject) };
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
    fold: on(
      () => bench.selection,
      t('Fold the turn'),
      ['ArrowLeft'],
      () => fold(false),
    ),
    unfold: on(
      () => bench.selection,
      t('Unfold the turn'),
      ['ArrowRight'],
      () => fold(true),
    ),
    foldAll: { title: t('Fold all turns'), keys: ['Shift+ArrowLeft'], run: () => folds.setAll(false) },
    unfoldAll: { title: t('Unfold all turns'), keys: ['Shift+ArrowRight'], run: () => folds.setAll(true) },
  };
}

/** These keys are the lines' own while the focus is there. */
function choosing(bench: Workbench): Record<string, Entry> {
  const selection = (): Atoms | undefined => bench.selection;
  /** A folded turn is summarised or cut without its prompt. */
  const work = (): Atoms | undefined =>
    bench.selection && bench.cursor === bench.origin ? workIn(bench, bench.selection) : bench.selection;
  return {
    summarise: on(
      () => obeys(bench.session.agent, 'ranges') && work(),
      t('Summarise the selection'),
      ['s', 'Enter'],
      (atoms) => summariseAtoms(bench, atoms),
    ),
    keep: on(
      () => subjectToKeep(bench),
      t('Keep the selection word for word'),
      ['h'],
      (atoms) => keepAtoms(bench, atoms),
    ),
    delete: on(work, t('Cut the selection'), ['Delete', 'Backspace'], (atoms) => deleteAtoms(bench, atoms)),
    transcript: on(selection, t('Show it as in the transcript'), ['Space', 'x'], () => {
      bench.showsTranscript = !bench.showsTranscript;
      bench.showSelection();
    }),
    overview: on(selection, t('Show the whole plan'), ['Escape'], () => bench.deselect()),
  };
}

function editing(bench: Workbench): Record<string, Entry> {
  const { changes, folds, sizing, figures } = bench;
  const active = (): typeof bench.active => bench.active;
  const turn = (): Atoms | undefined => folds.turnOf[bench.cursor];
  const hasChanges = (): boolean => changes.all.length > 0;
  const hasRanges = (): boolean => bench.ranges.length > 0;
  const resize = (by: number): Promise<void> => {
    const whole = figures.outlook.before - figures.later;
    const now = sizing.size ?? figures.outlook.after - figures.later;
    return sizing.set(Math.min(now + by * SIZE_STEP * whole, whole), 'size');
  };
  return {
    nextChange: on(hasChanges, t('Next change, by how much it is worth a look'), ['n'], () => changes.step(1)),
    previousChange: on(hasChanges, t('Previous change'), ['p'], () => changes.step(-1)),
    nextRange: on(hasRanges, t('Next summary'), ['Shift+n'], () =>
      bench.activate(bench.ranges.find(({ first }) => first > bench.cursor) ?? bench.ranges[0]),
    ),
    previousRange: on(hasRanges, t('Previous summary'), ['Shift+p'], () =>
      bench.activate(bench.ranges.findLast(({ last }) => last < bench.cursor) ?? bench.ranges.at(-1)),
    ),
    smaller: { title: t('Make the size smaller'), keys: ['-'], run: () => resize(-1) },
    larger: { title: t('Make the size larger'), keys: ['=', '[Shift]++'], run: () => resize(1) },
    keepTurn: on(turn, t('Keep the turn'), ['Shift+h'], (atoms) => keepAtoms(bench, atoms)),
    deleteTurn: on(turn, t('Cut the turn’s work'), ['Shift+Delete', 'Shift+Backspace'], (atoms) =>
      deleteAtoms(bench, workIn(bench, atoms)),
    ),
    summariseTurn: on(
      () => obeys(bench.session.agent, 'ranges') && turn(),
      t('Summarise the turn’s work'),
      ['Shift+s'],
      (atoms) => summariseAtoms(bench, workIn(bench, atoms)),
    ),
    release: on(
      () => bench.selection,
      t('Leave the selection to the suggestion'),
      ['u'],
      (atoms) => releaseAtoms(bench, atoms),
    ),
    summary: on(active, t('Edit the summary'), ['e'], () => bench.focusField('summary')),
    topic: on(active, t('Edit the topic'), ['t'], () => bench.focusField('topic')),
    facts: on(active, t('Write the facts into the summary'), ['w'], (range) => writeFacts(bench, range)),
    remove: on(active, t('Remove the summary'), ['d'], ({ key }) => removeRange(bench, key)),
    split: on(
      () => canSplit(bench),
      t('Split the summary before this row'),
      ['b'],
      () => splitAtCursor(bench),
    ),
    merge: on(
      () => rangeAfter(bench, bench.active) && bench.active,
      t('Merge with the next summary'),
      ['m'],
      (range) => mergeWithNext(bench, range),
    ),
    start: on(
      () => bench.selection && bench.ranges.find(({ last }) => last >= bench.cursor),
      t('Start the summary at this row'),
      ['['],
      ({ key }) => moveRangeEdge(bench, key, 'first', bench.cursor),
    ),
    end: on(
      () => bench.ranges.findLast(({ first }) => first <= bench.cursor),
      t('End the summary at this row'),
      [']'],
      ({ key }) => moveRangeEdge(bench, key, 'last', folds.lastUnder(bench.cursor)),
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
