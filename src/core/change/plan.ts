import * as v from 'valibot';
import { contextAt, type Context } from '../context/context.ts';
import { protocolFaults } from '../context/protocol.ts';
import { intendedTip, repairLines, type Line } from '../doctor/repair.ts';
import { refuse } from '../phrase.ts';
import { NEWEST_VERSION, versionOf, type BatchStamp, type Entry } from '../session/entry.ts';
import { extend, requireEntry, type Session } from '../session/session.ts';
import type { Batch } from '../session/skeleton.ts';
import { tipOf } from '../session/tree.ts';
import { mend, merge, restore, reword } from './block-changes.ts';
import { uncover, type Contents } from './carry.ts';
import { Change } from './change.ts';
import { commit, commitPlace } from './commit.ts';
import { editsFor } from './edits.ts';
import { mishapsOf, writtenBy, type Mishap } from './mishaps.ts';
import type { Occasion, Outcome } from './outcome.ts';
import { send } from './send.ts';
import { label, MARKER, rename, resume } from './tree-changes.ts';
import { undelete, undo } from './undo.ts';

/** A change as the lines to append, with the context before and after them if they alter it. */
export interface Planned extends Pick<Outcome, 'addedBlockIds' | 'notes' | 'editorText'> {
  entries: Entry[];
  contexts?: { before: Context; after: Context };
}

/** These build on no block or deletion, so they need not wait for an unfinished change. */
const HARMLESS_MEANWHILE = new Set<Change['kind']>(['label', 'rename', 'resume', 'repair', 'revert']);

type ContextOf = (leaf: number) => Context;

function outcomeOf(session: Session, change: Change, contextOf: ContextOf, occasion: Occasion): Outcome {
  const atTip = (): Context => contextOf(tipOf(session.skeleton));
  switch (change.kind) {
    case 'commit':
    case 'send': {
      const place = commitPlace(session, requireEntry(session, change.anchor));
      const context = contextOf(place.parent);
      return change.kind === 'commit'
        ? commit(context, change, place, occasion)
        : send(context, change, place, occasion);
    }
    case 'restore':
      return restore(atTip(), [change.blockId], occasion);
    case 'undelete':
      return undelete(atTip(), change.entryIds);
    case 'undo':
      return undo(atTip(), change.entryId, occasion);
    case 'reword':
      return reword(atTip(), change, occasion);
    case 'merge':
      return merge(atTip(), change, occasion);
    case 'mend':
      return mend(atTip(), change, occasion);
    case 'label':
      return label(session, change);
    case 'rename':
      return rename(session, change);
    case 'resume':
      return resume(session, change);
    case 'repair':
      return { parent: intendedTip(session.skeleton), records: repairLines(session, occasion) };
    case 'redo':
    case 'revert':
      return { parent: intendedTip(session.skeleton), records: [MARKER] };
  }
}

function requireMishap(mishaps: Mishap[], id: string): Mishap {
  const mishap = mishaps.find(({ batch }) => batch.id === id);
  return mishap ?? refuse('That change needs nothing more: it is neither unfinished nor left behind.');
}

function changeOf(session: Session, { first }: Batch): Change {
  const parsed = v.safeParse(Change, session.read(first).coppice?.change);
  if (!parsed.success) refuse('This version of Coppice cannot make that change again.');
  // Its anchor may have been left behind with it.
  const { ids } = session.skeleton;
  return 'anchor' in parsed.output ? { ...parsed.output, anchor: ids[tipOf(session.skeleton)] } : parsed.output;
}

/** What the edits of a batch must become for the context to be as if it had not been written. */
function withoutBatch(actual: Context, unwritten: Context, isWritten: (entry: number) => boolean): Contents {
  const contents: Contents = new Map();
  const edited = [...actual.overrides].filter(([, { by }]) => isWritten(by)).map(([id]) => id);
  uncover(
    actual,
    edited.map(actual.session.find).filter((entry) => entry >= 0),
    contents,
  );
  for (const id of edited) {
    const earlier = unwritten.overrides.get(id);
    if (earlier) contents.set(actual.session.find(id), earlier.replacement);
  }
  return contents;
}

function linesOf(
  session: Session,
  bodies: Line[],
  outcome: Outcome,
  opening: Partial<BatchStamp>,
  occasion: Occasion,
): Entry[] {
  const { ids } = session.skeleton;
  const entries: Entry[] = [];
  const add = (body: Line): void => {
    const step = entries.length;
    const first = step === 0 ? { steps: bodies.length, after: ids[tipOf(session.skeleton)] ?? null, ...opening } : {};
    const parentId = entries.at(-1)?.id ?? ids[outcome.parent] ?? null;
    const base = { type: body.type, id: occasion.newId(), parentId, timestamp: occasion.now };
    entries.push({ ...base, ...body, coppice: { version: 1, batch: occasion.batch, step, ...first } });
  };
  bodies.forEach(add);
  if (outcome.label) add({ type: 'label', targetId: entries[entries.length - 1].id, label: outcome.label });
  return entries;
}

/** The last check, whatever the change: it must not part a tool call from its result. */
function assertPairsKept(before: Context, after: Context): void {
  const known = new Set(protocolFaults(before.unprojected).orphans.map((item) => item.entry));
  const orphan = protocolFaults(after.unprojected).orphans.find((item) => !known.has(item.entry));
  if (orphan)
    refuse('This would leave the tool result {id} without its call, and providers refuse that.', { id: orphan.id });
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
  if (version > NEWEST_VERSION) {
    refuse(
      'This session is in format version {version}, newer than this Coppice knows. It can be read, but not written to.',
      { version },
    );
  }
}

/** Checks a change against the session as it is, and gives the lines that make it. It has no side effect. */
export function planChange(session: Session, asked: Change, occasion: Occasion): Planned {
  const mishaps = mishapsOf(session.skeleton);
  const mishap = asked.kind === 'redo' || asked.kind === 'revert' ? requireMishap(mishaps, asked.batch) : undefined;
  const settled = mishap?.batch;
  const change = settled && asked.kind === 'redo' ? changeOf(session, settled) : asked;
  const unfinished = mishaps.some(({ kind }) => kind === 'unfinished');
  if (unfinished && mishap?.kind !== 'unfinished' && !HARMLESS_MEANWHILE.has(change.kind)) {
    refuse('An earlier change to this session was cut short. Finish or undo it first.', {}, 'unfinished');
  }

  let basis: Context | undefined;
  // Only an unfinished batch has lines in force to take back, and each line of a repair is good by itself.
  const takesBack = mishap?.kind === 'unfinished' && mishap.batch.change !== 'repair';
  const skip = takesBack ? writtenBy(session.skeleton, mishap.batch) : undefined;
  const contextOf: ContextOf = (leaf) => (basis?.leaf === leaf ? basis : (basis = contextAt(session, leaf, skip)));
  const outcome = outcomeOf(session, change, contextOf, occasion);
  if (!outcome.records && !settled) refuse('There is nothing that an append can mend.');
  const { parent, records = [MARKER], addedBlockIds, notes, editorText } = outcome;

  let { contents } = outcome;
  const before =
    settled || change.kind === 'repair' ? contextAt(session, parent) : change.kind === 'send' ? undefined : basis;
  if (skip && before) contents = new Map([...withoutBatch(before, contextOf(parent), skip), ...(contents ?? [])]);
  const edits = before && contents ? editsFor(before, contents) : [];
  if (edits.length > 0 && session.agent === 'atomic') refuse('Atomic does not obey the context edits that this takes.');
  const entries = linesOf(session, [...edits, ...records], outcome, { change, settles: settled?.id }, occasion);
  if (!before) return { entries, notes, editorText };

  const extended = extend(session, entries);
  const after = contextAt(extended, tipOf(extended.skeleton));
  if (change.kind !== 'revert' && change.kind !== 'repair') assertPairsKept(before, after);
  return { entries, addedBlockIds, notes, editorText, contexts: { before, after } };
}
