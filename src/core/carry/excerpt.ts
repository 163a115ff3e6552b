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
import type { Block } from '../session/midcompact-records.ts';
import { requireEntry, type Session } from '../session/session.ts';
import { storedMessages } from '../session/stored-messages.ts';
import { newestLeafUnder, pathTo } from '../session/tree.ts';
import { titleOf } from '../story/tale.ts';
import type { Excerpt, Stretch } from './tray.ts';

/** Gives the messages of a stretch. A block that it touches counts whole, so that its summary is there, and only once. */
function readerOf(session: Session, path: Int32Array): (stretch: Int32Array) => Message[] {
  const { ids, kind } = session.skeleton;
  const overrides = overridesIn(session, { boundary: -1, cut: 0, entries: [...path] });
  const blocks = recallableBlocks({ session, path, state: stateOnPath(session, path) });
  const blockOf = new Map(blocks.flatMap((block) => block.entryIds.map((id) => [id, block] as const)));
  const asEdited = (id: string): Message[] => {
    const [entry, replacement] = [session.find(id), overrides.get(id)?.replacement];
    const messages = entry < 0 || replacement === null ? [] : storedMessages(session.read(entry));
    return messages.map((message) => (replacement ? withContent(message, replacement) : message));
  };

  const messagesIn = (part: Block | string): Message[] => {
    if (typeof part === 'string') return asEdited(part);
    // pi-midcompact's own blocks have no edits.
    const isEdited = part.entryIds.some((id) => overrides.has(id));
    return isEdited ? part.entryIds.flatMap(asEdited) : [{ role: 'user', content: carriedText(part) }];
  };
  return (stretch) => {
    const bearing = [...stretch].filter((at) => bearsMessage(kind[at]));
    return [...new Set(bearing.map((at) => blockOf.get(ids.of(at)) ?? ids.of(at)))].flatMap(messagesIn);
  };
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

/** A block's topic, or else the first line of its summary. */
const topicIn = (text: string): string =>
  oneLine(/^\[Summary(?:: (.*))?\]\s*(.*)/.exec(text)?.slice(1).find(Boolean) ?? '');

function branchExcerpter(stored: Session, leaf: number): (first: number, last: number) => Excerpt {
  const { skeleton, agent, header } = stored;
  const path = pathTo(skeleton, leaf);
  const session = honouringEdits(stored, path);
  const read = readerOf(session, path);
  const masker = new Masker(maskedSecretsOf(stored));
  const source = oneLine(masker.text(titleOf(session, path)), 80);
  const { ratio } = new TokenEstimator(skeleton, path, agent);
  return (first, last) => {
    const [from, to] = [path.indexOf(first), path.indexOf(last)];
    if (from < 0 || to < from) refuse('These entries are no stretch of one branch.');
    const messages = masker
      .value(read(path.subarray(from, to + 1)))
      .filter((message) => paragraphsOf(message).length > 0);
    if (messages.length === 0) refuse('The model gets nothing from there, so there is nothing to carry over.');

    const kind = kindOf(messages);
    const text = messages.flatMap(paragraphsOf).join('\n\n');
    const title = kind === 'block' ? topicIn(text) : previewOf(messages[0]);
    return { kind, title, source, project: asText(header.cwd), tokens: Math.ceil((text.length / 4) * ratio), text };
  };
}

/** Each branch is read to its present end, so a masking that was made after the pick holds too. */
export function excerpterOf(session: Session): (stretch: Stretch) => Excerpt {
  const byLeaf = new Map<number, ReturnType<typeof branchExcerpter>>();
  return ({ firstId, lastId, leafId }) => {
    const leaf = newestLeafUnder(session.skeleton, requireEntry(session, leafId));
    const excerptOf = byLeaf.get(leaf) ?? branchExcerpter(session, leaf);
    byLeaf.set(leaf, excerptOf);
    return excerptOf(requireEntry(session, firstId), requireEntry(session, lastId));
  };
}
