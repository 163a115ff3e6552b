import { appliesEdits } from '../agents/agents.ts';
import { contextAt, type Context } from '../context/context.ts';
import { phrase, type Phrase } from '../phrase.ts';
import { lostEntries, strayTip } from '../repair/rejoin.ts';
import { curesOf, leaveOut, mendRequest } from '../repair/request.ts';
import { MARKER } from '../session/entry.ts';
import { previewOf } from '../session/message.ts';
import { extend, type Session } from '../session/session.ts';
import { Flag, type Skeleton } from '../session/skeleton.ts';
import { pathTo, tipOf } from '../session/tree.ts';
import type { ChangeOf } from './change.ts';
import { putSummary, storedItems, type Contents } from './contents.ts';
import { misplacedCalls } from './turn-order.ts';
import { entriesLeft } from '../context/blocks.ts';
import { changeContext } from './context-change.ts';
import type { BatchText } from './lines.ts';
import type { Writer } from './outcome.ts';

/** Where Pi is meant to resume. A repair that was cut short can leave an entry of the distant past as the last line. */
export function intendedTip(skeleton: Skeleton): number {
  let tip = tipOf(skeleton);
  for (const { change, complete, first, last } of skeleton.batches.toReversed()) {
    if (change === 'repair' && !complete && last === tip) tip = first - 1;
  }
  return tip;
}

/** The edits that make a request acceptable, and what each does to what the model reads. */
function cures(context: Context, change: ChangeOf<'repair'>): { contents: Contents; notes: Phrase[] } {
  if (!appliesEdits(context.session.agent)) return { contents: new Map(), notes: [] };
  const { line } = context.session.skeleton;
  const mending = mendRequest(context, change.limits);
  const left = change.leaveOut === undefined ? [] : leaveOut(mending, change.leaveOut);
  const notes = curesOf(mending, context.session.skeleton);
  for (const { entry, message } of left) {
    notes.push(phrase('Line {line} is left out: {text}', { line: line[entry], text: previewOf(message) }));
  }
  // A summary moves to a reply that has a call to keep.
  const before = new Set(misplacedCalls(context, mending.contents).map(({ after }) => after));
  for (const { block } of context.items.filter(({ entry }) => before.has(entry))) {
    if (block) putSummary(context, block, storedItems(context, entriesLeft(context)(block)), mending.contents);
  }
  return { contents: mending.contents, notes };
}

/** The lines that mend what an append can, if there is any such damage. They end where Pi resumed before. */
export function repair(
  session: Session,
  change: ChangeOf<'repair'>,
  writer: Writer,
): { text: BatchText; notes: Phrase[] } | undefined {
  const { skeleton } = session;
  const { entries, newest } = lostEntries(session, writer.now);
  const joined = extend(session, entries);
  const tip = intendedTip(skeleton);
  const context = contextAt(joined, newest ? joined.find(newest) : tip);
  const { contents, notes } = cures(context, change);
  const outcome = { parent: context.leaf, contents, records: [MARKER] };
  const { lines, withheld, ...told } = changeContext(
    { basis: context, actual: context, isNew: false },
    outcome,
    writer,
  );
  const edits = lines.some(({ type }) => type === 'context_edit');
  if (entries.length === 0 && !edits && !strayTip(session, tip)) return undefined;
  notes.push(...told.notes);
  if (entries.length === 0) return { text: { parent: tip, lines, opening: { withheld } }, notes };

  const [root] = pathTo(skeleton, tip);
  const rejoined = skeleton.flags[root] & Flag.orphan ? skeleton.ids.of(root) : undefined;
  const count = context.items.length - contextAt(session, tip).items.length;
  if (count > 0) notes.unshift(phrase('Messages that come back into the context: {count}.', { count }));
  // The opening marker keeps the start of the batch out of the history that it mends.
  const [next, ...rest] = lines;
  const all = [MARKER, ...entries, { ...next, parentId: joined.skeleton.ids.of(context.leaf) ?? null }, ...rest];
  return { text: { parent: tip, lines: all, opening: { withheld, rejoined } }, notes };
}
