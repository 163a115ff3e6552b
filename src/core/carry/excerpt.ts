/** What is carried of a stretch of a branch: its text as the edits on that branch leave it. */
import { maskedSecretsOf } from '../change/mask.ts';
import { recallableBlocks } from '../context/blocks.ts';
import { stateOnPath } from '../context/context.ts';
import { overridesIn, withContent } from '../context/overrides.ts';
import { TokenEstimator } from '../context/sizes.ts';
import { bearsMessage } from '../context/window.ts';
import { honouringEdits } from '../export/shared-session.ts';
import { carriedBlockId, carriedText, standaloneSummary } from '../midcompact/summary.ts';
import { refuse } from '../phrase.ts';
import { asText, type Message } from '../session/entry.ts';
import { Masker } from '../session/masker.ts';
import { blocksOf, isFailure, isUnsent, oneLine, previewOf, textOf } from '../session/message.ts';
import { requireEntry, type Session } from '../session/session.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { newestLeafUnder, pathTo } from '../session/tree.ts';
import { titleOf } from '../story/tale.ts';
import type { Excerpt, Stretch } from './tray.ts';

/** The messages of a stretch. A block that it touches counts whole, so that its summary is there, and only once. */
function messagesOf(stored: Session, path: Int32Array, stretch: Int32Array): Message[] {
  const session = honouringEdits(stored, path);
  const { ids, kind } = session.skeleton;
  const overrides = overridesIn(session, { boundary: -1, cut: 0, entries: [...path] });
  const blocks = recallableBlocks({ session, path, state: stateOnPath(session, path) });
  const blockOf = new Map(blocks.flatMap((block) => block.entryIds.map((id) => [id, block] as const)));
  const asEdited = (id: string): Message[] => {
    const [entry, replacement] = [session.find(id), overrides.get(id)?.replacement];
    const messages = entry < 0 || replacement === null ? [] : storedMessages(session.read(entry));
    return messages.map((message) => (replacement ? withContent(message, replacement) : message));
  };

  const parts = new Set(
    [...stretch].flatMap((at) => (bearsMessage(kind[at]) ? (blockOf.get(ids[at]) ?? ids[at]) : [])),
  );
  return [...parts].flatMap((part): Message[] => {
    if (typeof part === 'string') return asEdited(part);
    // pi-midcompact's own blocks have no edits.
    const isEdited = part.entryIds.some((id) => overrides.has(id));
    return isEdited ? part.entryIds.flatMap(asEdited) : [{ role: 'user', content: carriedText(part) }];
  });
}

function speakerOf(message: Message): string {
  const failed = isFailure(message) ? ', failed' : '';
  if (message.role === 'toolResult') return `Result of ${asText(message.toolName)}${failed}`;
  if (message.role === 'bashExecution') return `User's shell command${failed}`;
  if (message.role === 'branchSummary') return 'Summary of a branch that was left';
  if (message.role === 'compactionSummary') return 'Summary of the history before';
  return { user: 'User', assistant: 'Assistant' }[message.role as string] ?? 'Note';
}

/** Thinking stays behind: it is the model's own, and of no use to it as a quotation. */
function paragraphsOf(message: Message): string[] {
  if (message.role === 'system' || isUnsent(message)) return [];
  const text = textOf(message).trimEnd();
  if (carriedBlockId(text)) return [standaloneSummary(text)];
  const others = blocksOf(message).flatMap((block) => {
    if (block.type === 'toolCall') return `[Assistant calls ${block.name}]\n${JSON.stringify(block.arguments ?? {})}`;
    return block.type === 'image' ? '[An image, which is not carried over]' : [];
  });
  return text || message.role === 'toolResult' ? [`[${speakerOf(message)}]\n${text}`, ...others] : others;
}

function kindOf([first, ...rest]: Message[]): Excerpt['kind'] {
  if (carriedBlockId(textOf(first))) return 'block';
  return rest.length === 0 && 'summary' in first ? 'summary' : 'turn';
}

/** Edits count that were made since the stretch was picked, so a later masking holds too. */
export function excerptOf(session: Session, { firstId, lastId, leafId }: Stretch): Excerpt {
  const { skeleton, agent } = session;
  const path = pathTo(skeleton, newestLeafUnder(skeleton, requireEntry(session, leafId)));
  const [first, last] = [firstId, lastId].map((id) => path.indexOf(requireEntry(session, id)));
  if (first < 0 || last < first) refuse('These entries are no stretch of one branch.');
  const masker = new Masker(maskedSecretsOf(session));
  const messages = masker
    .value(messagesOf(session, path, path.subarray(first, last + 1)))
    .filter((message) => paragraphsOf(message).length > 0);
  if (messages.length === 0) refuse('The model gets nothing from there, so there is nothing to carry over.');

  const kind = kindOf(messages);
  const text = messages.flatMap(paragraphsOf).join('\n\n');
  return {
    kind,
    title:
      kind === 'block'
        ? oneLine(
            text
              .replace(/^\[Summary(?:: (.*))?\]\n/, '$1\n')
              .trim()
              .split('\n')[0],
          )
        : previewOf(messages[0]),
    source: oneLine(masker.text(titleOf(honouringEdits(session, path))), 80),
    project: asText(session.header.cwd),
    tokens: Math.ceil((text.length / 4) * new TokenEstimator(skeleton, path, agent).ratio),
    text,
  };
}
