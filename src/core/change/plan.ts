import { contextAt, type Context } from '../context/context.ts';
import { TokenEstimator } from '../context/sizes.ts';
import { refuse } from '../phrase.ts';
import { MARKER, NEWEST_VERSION, versionOf, type BatchStamp, type Entry } from '../session/entry.ts';
import { extend, requireEntry, type Session } from '../session/session.ts';
import { Flag, type Batch } from '../session/skeleton.ts';
import { isOnPath, pathTo, tipOf } from '../session/tree.ts';
import { mend, merge, restore, reword } from './block-changes.ts';
import { isEmptyPlan, type Change, type ChangeOf } from './change.ts';
import { commit } from './commit.ts';
import { changeContext } from './context-change.ts';
import { closingGraftOf, graft } from './graft.ts';
import { changeOf } from './history.ts';
import { entriesOf, type BatchText } from './lines.ts';
import { failedChangesOf, writtenBy, type FailedChange } from './failed-changes.ts';
import { keepMasked, mask } from './mask.ts';
import type { Outcome, SizeChange, Writer } from './outcome.ts';
import { abortPlace, commitPlace, copiesOf, plainPlace, withIds, type CommitPlace } from './place.ts';
import { intendedTip, repair } from './repair.ts';
import { send } from './send.ts';
import { label, rename, resume } from './tree-changes.ts';
import { undelete, undo } from './undo.ts';

/** A change as the lines to append, with the context before and after them if they alter it. */
export interface Planned extends Pick<Outcome, 'addedBlockIds' | 'notes' | 'editorText' | 'undonePlan'> {
  entries: Entry[];
  contexts?: { before: Context; after: Context };
}

/** These leave every message of the context as it is. */
const TREE_CHANGES = { label, rename, resume, send, graft };
type TreeChange = ChangeOf<keyof typeof TREE_CHANGES>;
type ContextChange = Exclude<Change, TreeChange | ChangeOf<'repair'>>;

const isTreeChange = (change: Change): change is TreeChange => change.kind in TREE_CHANGES;

/** These build on no block or deletion, so they need not wait for an unfinished change. */
const HARMLESS_MEANWHILE = new Set<Change['kind']>(['label', 'rename', 'resume', 'repair', 'revert']);

function contextOutcome(context: Context, change: ContextChange, place: CommitPlace, writer: Writer): Outcome {
  switch (change.kind) {
    case 'commit':
      return commit(context, change, writer, place.closes);
    case 'restore':
      return restore(context, change);
    case 'undelete':
      return undelete(context, change.entryIds);
    case 'undo':
      return undo(context, change.entryId);
    case 'reword':
      return reword(context, change);
    case 'merge':
      return merge(context, change, writer);
    case 'mend':
      return mend(context, change);
    case 'mask':
      return mask(context, change);
    case 'abort':
    case 'redo':
    case 'revert':
      return { parent: context.leaf, records: [MARKER] };
  }
}

function placeOf(session: Session, change: ContextChange, tip: number, { inPi }: Writer): CommitPlace {
  if (change.kind === 'abort') return abortPlace(session, tip);
  return change.kind === 'commit' && !inPi
    ? commitPlace(session, requireEntry(session, change.anchor))
    : plainPlace(tip);
}

/** A batch that was cut short while it repeated work. Pi resumes in the copy, and the whole is where the batch began. */
function brokenCopy(
  { skeleton, find }: Session,
  unfinished: Batch | undefined,
): { tip: number; since: number[] } | undefined {
  if (!unfinished || !(skeleton.flags[unfinished.first] & Flag.copy)) return undefined;
  const tip = find(unfinished.after ?? '');
  if (tip < 0 || isOnPath(skeleton, tip, tipOf(skeleton))) return undefined;
  const isWritten = writtenBy(skeleton, unfinished);
  const since = [...pathTo(skeleton, tipOf(skeleton))].filter((entry) => entry > unfinished.last && !isWritten(entry));
  return { tip, since };
}

interface Resolved extends Omit<Planned, 'entries' | 'contexts'> {
  text: BatchText;
  before: Context;
  sizes: SizeChange;
}

/** Works out a change to the context. `unfinished` is a batch whose lines it takes back first. */
function resolve(session: Session, asked: ContextChange, writer: Writer, unfinished?: Batch): Resolved {
  const { skeleton } = session;
  const broken = brokenCopy(session, unfinished);
  const tip = broken?.tip ?? intendedTip(skeleton);
  const change = broken && 'anchor' in asked ? { ...asked, anchor: skeleton.ids.of(tip) } : asked;
  const place = placeOf(session, change, tip, writer);

  const copies = copiesOf(session, [...place.repeated, ...(broken?.since ?? [])], writer);
  const repeats = copies.lines.length > 0;
  const base = repeats
    ? extend(session, entriesOf(session, { parent: place.parent, lines: copies.lines, opening: {} }, writer))
    : session;
  const actual = contextAt(base, repeats ? tipOf(base.skeleton) : place.parent);
  const basis = unfinished && !broken ? contextAt(base, actual.leaf, writtenBy(skeleton, unfinished)) : actual;

  const outcome = contextOutcome(basis, withIds(change, copies.ids), place, writer);
  if (outcome.contents && change.kind !== 'undo') keepMasked(basis, outcome.contents);
  const planning = place.planning.map((entry) => base.find(copies.ids.get(skeleton.ids.of(entry)) ?? ''));
  const contents = new Map([...planning.map((entry) => [entry, null] as const), ...(outcome.contents ?? [])]);
  const isNew = change.kind === 'commit';
  const { lines, withheld, ...result } = changeContext({ basis, actual, isNew }, { ...outcome, contents }, writer);
  const opening = { withheld, inOrder: change.kind === 'undo' || undefined };
  return {
    text: { parent: place.parent, lines: [...copies.lines, ...lines], label: result.label, opening },
    before: repeats ? contextAt(session, place.leaf) : actual,
    sizes: result.sizes,
    addedBlockIds: outcome.addedBlockIds,
    undonePlan: outcome.undonePlan,
    notes: [...place.notes, ...(outcome.notes ?? []), ...result.notes],
  };
}

/** The sizes that a commit would have if it were made now. The plan, or a summary, may still be empty. */
export function sizesOfPlan(session: Session, plan: ChangeOf<'commit'>): SizeChange {
  if (isEmptyPlan(plan)) {
    const { skeleton, agent } = session;
    const { leaf } = commitPlace(session, requireEntry(session, plan.anchor));
    const { size } = new TokenEstimator(skeleton, pathTo(skeleton, leaf), agent);
    return { before: size, after: size };
  }
  let lines = 0;
  const writer: Writer = { batch: 'trial', now: new Date().toISOString(), newId: () => `trial-${lines++}` };
  const ranges = plan.ranges.map((range) => (range.summary.trim() ? range : { ...range, summary: '…' }));
  return resolve(session, { ...plan, ranges }, writer).sizes;
}

export function assertWritable({ header }: Session): void {
  const version = versionOf(header);
  if (version < 2) {
    refuse(
      'This is a version 1 session, whose entries have no ids to refer to. Work on a version 3 copy.',
      {},
      'version-1',
    );
  }
  if (header.isMissing) refuse('This is an excerpt with no session header. Work on a repaired copy of it.');
  if (version > NEWEST_VERSION) {
    refuse(
      'This session is in format version {version}, newer than this Coppice knows. It can be read, but not written to.',
      { version },
    );
  }
}

function requireFailedChange(failedChanges: FailedChange[], id: string): FailedChange {
  const failed = failedChanges.find(({ batch }) => batch.id === id);
  return failed ?? refuse('That change needs nothing more: it is neither unfinished nor left behind.');
}

/** The change of a batch, to be made again where Pi resumes now. Its own anchor may have been left behind with it. */
function changeAgain(session: Session, batch: Batch): Change {
  const change = changeOf(session, batch) ?? refuse('This version of Coppice cannot make that change again.');
  return 'anchor' in change ? { ...change, anchor: session.skeleton.ids.of(tipOf(session.skeleton)) } : change;
}

/** Checks a change against the session as it is, and gives the lines that make it. It has no side effect. */
export function planChange(session: Session, asked: Change, writer: Writer): Planned {
  const failedChanges = failedChangesOf(session.skeleton);
  const failed =
    asked.kind === 'redo' || asked.kind === 'revert' ? requireFailedChange(failedChanges, asked.batch) : undefined;
  const change = failed && asked.kind === 'redo' ? changeAgain(session, failed.batch) : asked;
  const isHeldUp = failedChanges.some(({ kind }) => kind === 'unfinished') && failed?.kind !== 'unfinished';
  if (isHeldUp && !HARMLESS_MEANWHILE.has(change.kind)) {
    refuse('An earlier change to this session was cut short. Finish or undo it first.', {}, 'unfinished');
  }
  const stamp: Partial<BatchStamp> = { change, settles: failed?.batch.id };
  const contextAfter = (entries: Entry[]): Context =>
    contextAt(extend(session, entries), session.skeleton.count + entries.length - 1);

  if (isTreeChange(change)) {
    const { parent, records = [], notes, editorText } = TREE_CHANGES[change.kind](session, change as never, writer);
    return { entries: entriesOf(session, { parent, lines: records, opening: stamp }, writer), notes, editorText };
  }
  if (change.kind === 'repair') {
    const parent = intendedTip(session.skeleton);
    const mended = repair(session, change, writer);
    if (!mended && !failed) refuse('There is nothing that an append can mend.');
    const { text, notes } = mended ?? { text: { parent, lines: [MARKER], opening: {} } };
    const entries = entriesOf(session, { ...text, opening: { ...stamp, ...text.opening } }, writer);
    return { entries, notes, contexts: { before: contextAt(session, parent), after: contextAfter(entries) } };
  }

  const closing = closingGraftOf(session, intendedTip(session.skeleton));
  if (change.kind === 'undo' && !failed && session.skeleton.ids.of(closing) === change.entryId) {
    const text = { parent: session.skeleton.parent[closing], lines: [MARKER], opening: { ...stamp, inOrder: true } };
    return { entries: entriesOf(session, text, writer) };
  }

  // Only an unfinished batch has lines in force to take back, and each line of a repair is good by itself.
  const unfinished = failed?.kind === 'unfinished' && failed.batch.change !== 'repair' ? failed.batch : undefined;
  const { text, before, sizes, ...told } = resolve(session, change, writer, unfinished);
  const entries = entriesOf(session, { ...text, opening: { ...stamp, ...text.opening } }, writer);
  return { ...told, entries, contexts: { before, after: contextAfter(entries) } };
}
