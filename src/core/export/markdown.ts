import { storedMessages } from '../session/stored-messages.ts';
import { asText, type Message } from '../session/entry.ts';
import { blocksOf, isFailure, textOf, withoutColours } from '../session/message.ts';
import type { Session } from '../session/session.ts';
import { Kind, type Note } from '../session/skeleton.ts';
import { labelsOf } from '../session/tree.ts';
import { titleOf } from '../story/tale.ts';
import { fenced, inert, literal } from './inert.ts';

function* contentOf(message: Message): Generator<string, void> {
  for (const block of blocksOf(message)) {
    if (block.type === 'text') yield inert(block.text);
    else if (block.type === 'image') yield '_(image)_';
    else if (block.type === 'unknown') yield fenced(JSON.stringify(block.raw), 'json');
    else if (block.type === 'thinking') yield* block.thinking ? ['**Thinking**', fenced(block.thinking)] : [];
    else yield* [`**Call: ${literal(block.name)}**`, fenced(JSON.stringify(block.arguments ?? {}, null, 2), 'json')];
  }
}

function* messageOf(message: Message): Generator<string, void> {
  const output = (): string => fenced(withoutColours(textOf(message)));
  switch (message.role) {
    case 'user':
      return yield* contentOf(message);
    case 'assistant':
      yield* contentOf(message);
      if (message.errorMessage) yield `**Error:** ${literal(asText(message.errorMessage))}`;
      return;
    case 'toolResult':
      yield* [`**${isFailure(message) ? 'Failed' : 'Result'}: ${literal(asText(message.toolName))}**`, output()];
      return yield* blocksOf(message).flatMap(({ type }) => (type === 'image' ? '_(image)_' : []));
    case 'bashExecution':
      return yield* [isFailure(message) ? `**Shell, exit code ${message.exitCode}**` : '**Shell**', output()];
    case 'branchSummary':
      return yield* ['**Summary of another branch**', inert(textOf(message))];
    case 'compactionSummary':
      return yield* ['**Compaction**', inert(textOf(message))];
    case 'custom':
      return yield* [`**Extension: ${literal(asText(message.customType))}**`, ...contentOf(message)];
    case 'system':
      return;
    default:
      yield fenced(JSON.stringify(message, null, 2), 'json');
  }
}

function eventOf(kind: number, note: Note | undefined): string | undefined {
  if (note?.type === 'setting') return `${kind === Kind.model ? 'Model' : 'Thinking'}: ${literal(note.value)}`;
  if (note?.type === 'deletion') return `Deleted from context: ${note.targets}`;
  if (note?.type !== 'state' || note.addedBlockIds.length === 0) return undefined;
  return `Compressed ${literal(note.addedBlockIds.join(', '))}`;
}

function* paragraphsOf(session: Session, branch: Int32Array): Generator<string, void> {
  const { skeleton, header } = session;
  const labels = labelsOf(skeleton);
  yield `# ${literal(titleOf(session, branch)) || 'Pi session'}`;
  yield [header.cwd, header.timestamp].map(asText).filter(Boolean).map(literal).join(' · ');
  let speaker = '';
  for (const entry of branch) {
    const kind = skeleton.kind[entry];
    if (kind === Kind.user) yield `## ${(speaker = 'User')}`;
    if (kind === Kind.assistant && speaker !== 'Assistant') yield `## ${(speaker = 'Assistant')}`;
    const label = labels.get(skeleton.ids.of(entry));
    if (label) yield `> Label: ${literal(label)}`;
    const event = eventOf(kind, skeleton.notes[entry]);
    if (event) yield `> ${event}`;
    for (const message of storedMessages(session.read(entry))) yield* messageOf(message);
  }
}

/** A branch as a document, in pieces. It has the original messages, whatever was later compressed. */
export function* markdownOf(session: Session, branch: Int32Array): Generator<string, void> {
  for (const paragraph of paragraphsOf(session, branch)) if (paragraph) yield `${paragraph}\n\n`;
}
