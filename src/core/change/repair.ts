import { appliesEdits } from '../agents/agents.ts';
import type { Contents } from './contents.ts';
import { editsFor } from './edits.ts';
import type { Line, Writer } from './outcome.ts';
import { MARKER } from './tree-changes.ts';
import { contextAt, type Context } from '../context/context.ts';
import { isEditable } from '../context/overrides.ts';
import { exchangesOf } from '../session/exchanges.ts';
import { LIMITS } from '../limits.ts';
import type { ContentBlock, ImageBlock, Message } from '../session/entry.ts';
import { blocksOf } from '../session/message.ts';
import { extend, type Session } from '../session/session.ts';
import type { Skeleton } from '../session/skeleton.ts';
import { tipOf } from '../session/tree.ts';
import { lostEntries, strayTip } from './rejoin.ts';

const IMAGE_NOTE = { type: 'text', text: '[An image was removed here: it was too large for the provider.]' } as const;

export function oversizedImages(message: Message): ImageBlock[] {
  if (!isEditable(message)) return [];
  return blocksOf(message)
    .filter((block) => block.type === 'image')
    .filter(({ data }) => data.length >= LIMITS.imageBytes);
}

function sendable({ unprojected }: Context): Contents {
  const contents: Contents = new Map();
  for (const { entry, message } of unprojected) {
    const images = new Set<ContentBlock>(oversizedImages(message));
    if (images.size === 0) continue;
    const { content } = message as { content: ContentBlock[] };
    contents.set(entry, { content: content.map((block) => (images.has(block) ? IMAGE_NOTE : block)) });
  }
  for (const { entry } of exchangesOf(unprojected).orphans) contents.set(entry, null);
  return contents;
}

/** Where Pi is meant to resume. A repair that was cut short can leave an entry of the distant past as the last line. */
export function intendedTip(skeleton: Skeleton): number {
  let tip = tipOf(skeleton);
  for (const { change, complete, first, last } of skeleton.batches.toReversed()) {
    if (change === 'repair' && !complete && last === tip) tip = first - 1;
  }
  return tip;
}

/** The lines that mend what an append can, if there is any such damage. They end where Pi resumed before. */
export function repairLines(session: Session, { now }: Writer): Line[] | undefined {
  const { entries, newest } = lostEntries(session, now);
  const joined = extend(session, entries);
  const tip = intendedTip(session.skeleton);
  const leaf = newest ? joined.find(newest) : tip;
  const context = appliesEdits(session.agent) ? contextAt(joined, leaf) : undefined;
  const edits = context ? editsFor(context, sendable(context)) : [];
  if (entries.length === 0) return edits.length > 0 || strayTip(session, tip) ? [...edits, MARKER] : undefined;

  // The opening marker keeps the start of the batch out of the history that it mends.
  const [next, ...rest] = [...edits, MARKER];
  return [MARKER, ...entries, { ...next, parentId: joined.skeleton.ids[leaf] ?? null }, ...rest];
}
