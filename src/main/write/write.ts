import { randomBytes, randomUUID } from 'node:crypto';
import type { Change } from '../../core/change/change.ts';
import { failedChangesOf } from '../../core/change/failed-changes.ts';
import type { Writer } from '../../core/change/outcome.ts';
import { assertWritable, planChange } from '../../core/change/plan.ts';
import type { Written } from '../../core/contract/write.ts';
import { returnedDraft } from '../../core/draft/returned.ts';
import { phrase, refuse, Refusal } from '../../core/phrase.ts';
import { MARKER, type BatchStamp, type Entry } from '../../core/session/entry.ts';
import type { Session } from '../../core/session/session.ts';
import { Flag, type Batch } from '../../core/session/skeleton.ts';
import { isOnPath, tipOf } from '../../core/session/tree.ts';
import { supportFor } from './support.ts';
import { whilePiHolds, type WaitOptions } from '../companion/hold.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { appendLines, backUp } from './append.ts';
import type { FileMark } from '../sessions/file-mark.ts';
import type { SessionFile } from '../sessions/session-file.ts';
import { assertEpoch } from '../sessions/sessions.ts';

export interface WriteRequest {
  change: Change;
  /** The file, and its last entry, as the user saw them. */
  epoch: string;
  tip: string | null;
  request: string;
}

/** These mean the same whatever has been appended since. */
const TIMELESS = new Set<Change['kind']>(['label', 'rename']);

export function tipIdOf({ skeleton }: Session): string | null {
  return skeleton.ids.of(tipOf(skeleton)) ?? null;
}

export function writerFor(path: string, session: Session, batch: string = randomUUID()): Writer {
  const now = new Date().toISOString();
  const taken = new Set<string>();
  const newId = (): string => {
    const id = randomBytes(4).toString('hex');
    return session.find(id) < 0 && taken.size < taken.add(id).size ? id : newId();
  };
  const backupPath = `${path}.${now.replace(/[:.]/g, '-')}.compact.bak`;
  return { batch, now, newId, backupPath };
}

function refuseMovedOn(): never {
  refuse('The session has moved on since you looked, so nothing was written. Review it again.', {}, 'stale');
}

function batchOf({ skeleton }: Session, id: string): Batch {
  const batch = skeleton.batches.findLast((written) => written.id === id);
  return batch ?? refuse('The session file was replaced during the write. Look at it again.', {}, 'stale');
}

/** Pi takes no lock, so one of its lines can land between our last look and our write. Ours then bypasses that line. */
function hasOvertaken(file: SessionFile, batchId: string): boolean {
  file.catchUp();
  return file.use((session) => {
    const { first, after } = batchOf(session, batchId);
    return (session.skeleton.ids.of(first - 1) ?? null) !== after;
  });
}

/** The marker that resumes from the line which a batch overtook. There is none once Pi has written again. */
function yieldingMarker(
  path: string,
  session: Session,
  batchId: string,
): (Entry & { coppice: BatchStamp }) | undefined {
  const { ids, flags } = session.skeleton;
  const { first } = batchOf(session, batchId);
  if (flags.subarray(first).some((flag) => !(flag & Flag.ours))) return undefined;
  const { batch, now, newId } = writerFor(path, session);
  const coppice: BatchStamp = {
    version: 1,
    batch,
    step: 0,
    steps: 1,
    after: tipIdOf(session),
    change: { kind: 'yield' },
  };
  return { ...MARKER, id: newId(), parentId: ids.of(first - 1), timestamp: now, coppice };
}

/** Gives the resume point back to Pi. The marker that does so can overtake another line in its turn. */
function yieldToRival(file: SessionFile, batchId: string): void {
  let latest = batchId;
  while (hasOvertaken(file, latest)) {
    const marker = file.use((session) => yieldingMarker(file.path, session, latest));
    if (!marker) return;
    if (appendLines(file.path, file.cursor.mark as FileMark, [marker])) latest = marker.coppice.batch;
  }
}

function writtenBefore({ skeleton: { batches, ids } }: Session, request: string): Written | undefined {
  const batch = batches.find(({ id, complete }) => id === request && complete);
  return batch && { entryIds: ids.slice(batch.first, batch.last + 1) };
}

/** A change that waited for Pi goes after what Pi has added meanwhile, as long as that continues the same branch. */
function isAsSeen(session: Session, tip: string | null, isHeld: boolean): boolean {
  const { skeleton } = session;
  const seen = session.find(tip ?? '');
  return tipIdOf(session) === tip || (isHeld && seen >= 0 && isOnPath(skeleton, seen, tipOf(skeleton)));
}

/** Reads the file again, checks the change against it, and appends once. Nothing else runs in between. */
function appendChange(workspace: Workspace, file: SessionFile, asked: WriteRequest, isHeld: boolean): Written {
  const { change, epoch, tip, request } = asked;
  file.catchUp();
  assertEpoch(file, epoch);
  const earlier = file.use((session) => writtenBefore(session, request));
  if (earlier) return earlier;

  const { entries, editorText, notes, draft } = file.use((session) => {
    assertWritable(session);
    if (!isAsSeen(session, tip, isHeld) && !TIMELESS.has(change.kind)) refuseMovedOn();
    const { contexts, undonePlan, ...planned } = planChange(session, change, writerFor(file.path, session, request));
    return { ...planned, draft: contexts && undonePlan && returnedDraft(contexts.after, undonePlan, request) };
  });
  for (const entry of entries) if (entry.type === 'context_compaction') backUp(file.path, entry.backupPath as string);

  if (!appendLines(file.path, file.cursor.mark as FileMark, entries)) {
    return TIMELESS.has(change.kind) ? appendChange(workspace, file, asked, isHeld) : refuseMovedOn();
  }
  const isOvertaking = hasOvertaken(file, request);
  if (isOvertaking) yieldToRival(file, request);
  if (isOvertaking && !TIMELESS.has(change.kind)) {
    refuse(
      'Pi wrote to the session at the same moment. Its message is safe, and this change was left behind: apply it again.',
      {},
      'left-behind',
    );
  }
  if (!draft) return { entryIds: entries.map((entry) => entry.id), editorText, notes };
  workspace.drafts.save(file, { draft });
  return { entryIds: entries.map((entry) => entry.id), notes: [...(notes ?? []), phrase('Its draft is open again.')] };
}

/** The way of every change into a session file. */
export async function writeChange(
  workspace: Workspace,
  file: SessionFile,
  request: WriteRequest,
  wait: WaitOptions = {},
): Promise<Written> {
  const { verdict, sentence } = await supportFor(workspace, file, request.change);
  if (verdict === 'no') throw new Refusal(sentence);
  let wasHeld = false;
  const write = (asked: WriteRequest): Promise<Written> =>
    whilePiHolds(file.path, wait, (isHeld) => {
      wasHeld = isHeld;
      return workspace.store.exclusively(() => appendChange(workspace, file, asked, isHeld));
    });
  const written = await write(request);
  // A Pi that was not held would only leave the change behind again.
  if (!wasHeld) return written;

  // Pi holds the user's input, but another extension can still write between our append and the reload.
  file.catchUp();
  const tip = file.use((session) => {
    const isLeft = failedChangesOf(session.skeleton).some(
      ({ kind, batch }) => kind === 'left-behind' && batch.id === request.request,
    );
    return isLeft && tipIdOf(session);
  });
  return tip
    ? write({ ...request, tip, change: { kind: 'redo', batch: request.request }, request: randomUUID() })
    : written;
}
