import { assertObeys } from '../agents/agents.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { isSameContent, type EditLog } from '../context/edit-log.ts';
import { restorationOf } from '../deletion/restoration.ts';
import { phrase, refuse, type Phrase } from '../phrase.ts';
import { asText, MARKER, stampOf } from '../session/entry.ts';
import type { Block } from '../session/midcompact-records.ts';
import { Flag, Kind, noteOf } from '../session/skeleton.ts';
import type { ChangeOf } from './change.ts';
import { isSummary, putSummary, storedItems, type Contents } from './contents.ts';
import { isGraft } from './graft.ts';
import { blocksAround, changeOf, contentBefore, hasLine, latestChange, titleOf, type PastChange } from './history.ts';
import type { Outcome } from './outcome.ts';
import { withIds } from './place.ts';
import { canCarry } from './ranges.ts';

export function undelete(context: Context, entryIds: string[]): Outcome {
  assertObeys(context.session.agent, 'restores');
  const { log } = analysisOf(context);
  const contents: Contents = new Map(restorationOf(context, entryIds).map((entry) => [entry, log.originalOf(entry)]));
  if (contents.size === 0) refuse('Coppice has deleted none of that on the branch that Pi resumes.');
  return { parent: context.leaf, contents, records: [MARKER], label: `deletion undone · ${contents.size} restored` };
}

/** If a compaction has since taken the message that held a block's summary, another one must hold it. */
function keepSummaries(context: Context, blocks: Block[], contents: Contents): void {
  const { log } = analysisOf(context);
  for (const block of blocks) {
    const entries = block.entryIds.flatMap((id) => log.find(id) ?? []);
    const wanted = entries.map((entry) =>
      contents.has(entry) ? contents.get(entry) : log.intentOf(log.versionAt(entry)),
    );
    if (entries.length === block.entryIds.length || !wanted.includes(null) || wanted.some(isSummary)) continue;
    const items = storedItems(context, entries);
    if (items.some(canCarry)) putSummary(context, block, items, contents);
  }
}

/** Gives every message the content that it had before a change. Undoing a later one may have moved a summary. */
function contentsBefore(log: EditLog, { lines }: PastChange): Contents {
  const start = log.depthOf(lines[0]);
  const own = new Set(lines.map((line) => log.targetOf(line)));
  const contents: Contents = new Map();
  for (const entry of log.entries.filter((at) => log.isEdited(at))) {
    const foreign = log.foreignEditOf(entry);
    if (!own.has(entry) && foreign !== undefined && log.depthOf(foreign) > start) continue;
    const { content } = contentBefore(log, entry, start);
    if (!isSameContent(content, log.intentOf(log.versionAt(entry)))) contents.set(entry, content);
  }
  return contents;
}

/** No append parts a history again, so what a repair had joined to it is omitted. */
function omitRejoined(context: Context, { batch }: PastChange, contents: Contents): void {
  const { log } = analysisOf(context);
  const root = context.session.find((batch && stampOf(context.session.read(batch.first))?.rejoined) ?? '');
  for (const entry of log.entries) if (log.depthOf(entry) < log.depthOf(root)) contents.set(entry, null);
}

/** A graft that goes back with the change, or that an earlier undo took back, was not there before it. */
function omitGrafts(context: Context, start: number, contents: Contents): void {
  const { log } = analysisOf(context);
  for (const entry of log.entries) {
    if (log.depthOf(entry) >= start && isGraft(context.session, entry)) contents.set(entry, null);
  }
}

/** Says how much of what a change took has since been compacted, and so does not come back. */
function compactedNotes(context: Context, { lines }: PastChange, added: Block[]): Phrase[] {
  const { session } = context;
  const { log } = analysisOf(context);
  const edited = lines.flatMap((line) => noteOf(session.skeleton, line, 'edit')?.targetId ?? []);
  const isGone = (id: string): boolean =>
    log.find(id) === undefined && session.skeleton.kind[session.find(id)] !== Kind.sizeReply;
  const count = [...new Set([...edited, ...added.flatMap((block) => block.entryIds)])].filter(isGone).length;
  const note = phrase('Messages that Pi has compacted since do not come back: {count}. They can still be recalled.', {
    count,
  });
  return count > 0 ? [note] : [];
}

/** The plan that a commit was made from, under the ids that its messages have on this branch. */
function planOf({ session, path }: Context, { batch }: PastChange, added: Block[]): ChangeOf<'commit'> | undefined {
  if (!batch) {
    const ranges = added.map(({ entryIds, topic, summary }) => {
      const ids = entryIds.filter((id) => session.skeleton.kind[session.find(id)] !== Kind.sizeReply);
      return { start: asText(ids[0]), end: asText(ids.at(-1)), topic: asText(topic), summary };
    });
    return { kind: 'commit', anchor: '', ranges, deletions: [], mode: 'standard' };
  }
  const change = batch.inPi ? undefined : changeOf(session, batch);
  const copies = [...path]
    .filter((entry) => session.skeleton.flags[entry] & Flag.copy)
    .map((entry) => session.read(entry));
  const ids = new Map(copies.map(({ id, coppice }) => [asText(coppice?.copyOf), id]));
  return change?.kind === 'commit' ? withIds(change, ids) : undefined;
}

/** Takes back the latest change in force, which `entryId` must name. Later work stays. */
export function undo(context: Context, entryId: string): Outcome {
  assertObeys(context.session.agent, 'restores');
  const { session, leaf } = context;
  const change = latestChange(context) ?? refuse('There is no commit or other change left to undo on this branch.');
  if (!hasLine(session, change, entryId)) {
    refuse('That is not the latest change in force on the branch that Pi resumes. Undo takes them back in order.');
  }

  const { log } = analysisOf(context);
  const start = log.depthOf(change.lines[0]);
  const contents = contentsBefore(log, change);
  omitGrafts(context, start, contents);
  const isRepair = change.batch?.change === 'repair';
  if (isRepair) omitRejoined(context, change, contents);
  const { before, after = [] } = blocksAround(context, change) ?? {};
  const [earlier, later] = [before ?? [], after].map((blocks) => new Set(blocks.map((block) => JSON.stringify(block))));
  const added = after.filter((block) => !earlier.has(JSON.stringify(block)));
  if (start < log.depthOf(context.window.boundary)) {
    const sent = new Set(context.items.flatMap(({ block }) => block?.id ?? []));
    const isWanted = (block: Block): boolean =>
      sent.has(block.id) || (before !== undefined && !later.has(JSON.stringify(block)));
    keepSummaries(context, (before ?? context.state?.blocks ?? []).filter(isWanted), contents);
  }
  return {
    parent: leaf,
    contents,
    blocks: before,
    records: before ? [] : [MARKER],
    label: 'undone',
    restoresDamage: isRepair,
    notes: [
      phrase('This takes back {change}.', { change: titleOf(session, change) }),
      ...compactedNotes(context, change, added),
    ],
    undonePlan: planOf(context, change, added),
  };
}
