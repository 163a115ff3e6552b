/** The changes that a branch's context has been through, as undo takes them back. */
import * as v from 'valibot';
import { obeys } from '../agents/agents.ts';
import { analysisOf } from '../context/analysis.ts';
import { stateOnPath, type Context } from '../context/context.ts';
import { isSameContent, type EditLog } from '../context/edit-log.ts';
import { batchOf, originalOf } from '../context/ownership.ts';
import { phrase, type Phrase } from '../phrase.ts';
import { stampOf, type Replacement } from '../session/entry.ts';
import type { Block } from '../session/midcompact-records.ts';
import type { Session } from '../session/session.ts';
import { Flag, Kind, noteOf, type Batch } from '../session/skeleton.ts';
import { changeName } from './change-name.ts';
import { Change } from './change.ts';
import { isSummary, standsForBlock } from './contents.ts';
import type { SizeChange } from './outcome.ts';

/** A batch, together with any attempt at it that was cut short; or a state that pi-midcompact wrote. */
export interface PastChange {
  /** Its entries on the path. The last one closes it. */
  lines: number[];
  batch?: Batch;
}

const UNDOABLE = new Set([
  'commit',
  'restore',
  'undelete',
  'reword',
  'merge',
  'mend',
  'graft',
  'mask',
  'abort',
  'repair',
  'undo',
  'revert',
]);

/** What was asked for, if the batch says so in a form that this version knows. */
export function changeOf(session: Session, { first }: Batch): Change | undefined {
  const parsed = v.safeParse(Change, stampOf(session.read(first))?.change);
  return parsed.success ? parsed.output : undefined;
}

export function hasLine(session: Session, { lines }: PastChange, id: string | undefined): boolean {
  const wanted = originalOf(session, session.find(id ?? ''));
  return wanted >= 0 && lines.some((line) => originalOf(session, line) === wanted);
}

/** A repair supplies lost entries at the end of the file. They stand in the past, and are no lines of a change. */
function withoutSupplied(path: Int32Array): Int32Array {
  let earliest = Infinity;
  const isInOrder = (entry: number): boolean => {
    earliest = Math.min(earliest, entry);
    return entry === earliest;
  };
  return path.toReversed().filter(isInOrder).reverse();
}

function changesOn({ session, path }: Context): PastChange[] {
  const { kind, flags } = session.skeleton;
  const changes: PastChange[] = [];
  const byBatch = new Map<string, PastChange>();
  for (const entry of withoutSupplied(path)) {
    if (!(flags[entry] & Flag.ours) && kind[entry] !== Kind.state) continue;
    const batch = batchOf(session, entry);
    if (!batch && kind[entry] === Kind.state) changes.push({ lines: [entry] });
    if (!batch || !UNDOABLE.has(batch.change)) continue;
    let change = byBatch.get(batch.id) ?? byBatch.get(batch.settles ?? '');
    if (!change) changes.push((change = { lines: [] }));
    byBatch.set(batch.id, change);
    change.lines.push(entry);
    change.batch = batch;
  }
  return changes.filter(({ batch }) => !batch || (batch.complete && batch.change !== 'revert'));
}

/** The changes that no undo has taken back, the oldest first. */
function notUndone(context: Context): PastChange[] {
  const { session } = context;
  const standing: PastChange[] = [];
  for (const change of changesOn(context)) {
    const { undoes, first = -1 } = change.batch ?? {};
    const isExact = undoes !== undefined && stampOf(session.read(first))?.inOrder === true;
    const target = undoes === undefined ? -1 : standing.findLastIndex((past) => hasLine(session, past, undoes));
    // An undo of 0.1.0 could reach past later changes. Such a one counts as a change of its own.
    if (target >= 0 && (isExact || target === standing.length - 1)) standing.splice(target, 1);
    else if (!isExact) standing.push(change);
  }
  return standing;
}

/**
 * What a message must hold to be as it was just before `depth`. An edit that another program has made since stands,
 * unless the message is omitted again or goes back under a block.
 */
export function contentBefore(
  log: EditLog,
  entry: number,
  depth: number,
): { content: Replacement; isForeign: boolean } {
  const earlier = log.intentOf(log.versionAt(entry, depth));
  const foreign = log.foreignEditOf(entry);
  if (foreign === undefined || log.depthOf(foreign) < depth) return { content: earlier, isForeign: false };
  const since = log.contentOf(foreign);
  const isHidden = earlier === null || (standsForBlock(earlier) && since !== null && !isSummary(since));
  return { content: isHidden ? earlier : since, isForeign: !isHidden };
}

function hasEditInForce(log: EditLog, { lines }: PastChange): boolean {
  const start = log.depthOf(lines[0]);
  const end = log.depthOf(lines[lines.length - 1]) + 1;
  return lines.some((line) => {
    const entry = log.targetOf(line);
    if (entry === undefined) return false;
    const { content, isForeign } = contentBefore(log, entry, start);
    return !isForeign && !isSameContent(content, log.intentOf(log.versionAt(entry, end)));
  });
}

/** The blocks on either side of a change that wrote a state. */
export function blocksAround(context: Context, { lines }: PastChange): { before: Block[]; after: Block[] } | undefined {
  const { session, path } = context;
  const own = stateOnPath(session, Int32Array.from(lines));
  const earlier = own && stateOnPath(session, path.subarray(0, analysisOf(context).log.depthOf(lines[0])));
  return own && { before: earlier?.blocks ?? [], after: own.blocks };
}

/** Whether anything of a change is left. A compaction takes it, and so do another program's edits. */
function isInForce(context: Context, change: PastChange): boolean {
  const { log } = analysisOf(context);
  const isCompacted = log.depthOf(change.lines[0]) < context.window.cut;
  if (isCompacted) return false;
  if (change.batch?.change === 'graft') return log.originalOf(change.lines[0]) !== null;
  const isRejoining = change.batch?.change === 'repair' && stampOf(context.session.read(change.batch.first))?.rejoined;
  if (isRejoining || hasEditInForce(log, change)) return true;
  const { before = [], after = [] } = blocksAround(context, change) ?? {};
  const [earlier, later] = [before, after].map((blocks) =>
    JSON.stringify(blocks.filter(({ entryIds }) => entryIds.some((id) => log.find(id) !== undefined))),
  );
  return earlier !== later;
}

/** The change that an undo takes back next. */
export function latestChange(context: Context): PastChange | undefined {
  return obeys(context.session.agent, 'restores')
    ? notUndone(context).findLast((past) => isInForce(context, past))
    : undefined;
}

/** A change as the window lists it. */
export interface HistoryRow extends SizeChange {
  /** The entry that closes it, which an undo names. */
  entryId: string;
  title: Phrase;
  time: number;
}

export function titleOf(session: Session, { batch, lines }: PastChange): Phrase {
  if (!batch) {
    const ids = noteOf(session.skeleton, lines[0], 'state')?.addedBlockIds.join(', ');
    return ids ? phrase('the commit of {ids} by pi-midcompact', { ids }) : phrase('a change by pi-midcompact');
  }
  return changeName(session.skeleton, batch);
}

/** The changes still in force, in the order that undo takes them back. */
export function historyOf(context: Context): HistoryRow[] {
  const { session } = context;
  const { skeleton } = session;
  const { log, estimator } = analysisOf(context);
  const inForce = obeys(session.agent, 'restores') ? notUndone(context).filter((past) => isInForce(context, past)) : [];
  return inForce.reverse().map((change) => {
    const last = change.lines[change.lines.length - 1];
    return {
      entryId: skeleton.ids.of(last),
      title: titleOf(session, change),
      time: skeleton.time[last],
      before: estimator.curve[log.depthOf(change.lines[0]) - 1] ?? 0,
      after: estimator.curve[log.depthOf(last)],
    };
  });
}
