/** A context as plain messages, which an agent sends as they stand whatever edits it ignores. */
import { maskedContent } from '../change/mask.ts';
import type { Writer } from '../change/outcome.ts';
import { analysisOf } from '../context/analysis.ts';
import type { Context, ContextItem } from '../context/context.ts';
import { isEditable } from '../context/overrides.ts';
import { sentSummary } from '../context/sent-text.ts';
import { standaloneSummary } from '../midcompact/summary.ts';
import type { Mending } from '../repair/mending.ts';
import { NO_USAGE, type Entry, type EntryBody, type Message, type Usage } from '../session/entry.ts';
import type { Masker } from '../session/masker.ts';
import { blocksOf, callsOf, textOf } from '../session/message.ts';
import { withSoundThinking } from '../session/providers.ts';
import { Kind } from '../session/skeleton.ts';

const prompt = (text: string, timestamp?: number): Message => ({
  role: 'user',
  content: [{ type: 'text', text }],
  timestamp,
});

function plainMessage({ message, origin, block }: ContextItem, masker: Masker): Message | undefined {
  if (origin === 'projected') return prompt(masker.text(standaloneSummary(textOf(message))), message.timestamp);
  // Pi passes over the size in a reply that is older than a message before it, so a summary has no time.
  if (message.role === 'compactionSummary' || message.role === 'branchSummary') {
    return prompt(masker.text(sentSummary(message)), 0);
  }
  if (!isEditable(message)) return masker.value(message);

  const worded =
    block && Array.isArray(message.content)
      ? message.content.map((part) => (part.type === 'text' ? { ...part, text: standaloneSummary(part.text) } : part))
      : message.content;
  const masked = maskedContent(message, { content: worded }, masker);
  const content = masked && withSoundThinking(message, masked.content, () => false);
  if (!content || (message.role === 'assistant' && content.length === 0)) return undefined;
  // A result's details repeat what an edit took out.
  return { ...masker.value(message), content, ...(origin === 'edited' && { details: undefined }) };
}

function bodyOf(message: Message): EntryBody {
  if (message.role !== 'custom') return { type: 'message', message };
  const { customType, content, display, details } = message;
  return { type: 'custom_message', customType, content, display, details };
}

/** Each reply's usage is the size of the new context up to it, at no cost, since Pi caps and compacts by that. */
function messageEntries(context: Context, mending: Mending, masker: Masker, writer: Writer): Entry[] {
  const { session } = context;
  const analysis = analysisOf(context);
  const entries: Entry[] = [];
  let size = analysis.estimator.overhead;
  for (const item of mending.sent) {
    let message = plainMessage(item, masker);
    if (!message) continue;
    const hasShrunk = message.role === 'assistant' && blocksOf(message).length < blocksOf(item.message).length;
    const output =
      hasShrunk || mending.contents.has(item.entry) ? analysis.tokensAs(item, message) : analysis.tokensOf(item);
    size += output;
    if (message.role === 'assistant') {
      const usage: Usage = analysis.estimator.recorded
        ? { ...NO_USAGE, output, totalTokens: size, coppice: { version: 1 } }
        : NO_USAGE;
      const hasLostCalls = message.stopReason === 'toolUse' && callsOf(message).length === 0;
      message = { ...message, usage, stopReason: hasLostCalls ? 'stop' : message.stopReason };
    } else if ('usage' in message) message = { ...message, usage: undefined };
    // A compaction gives the system prompt and its summary, which cannot share an id.
    const id = message.role === 'system' ? writer.newId() : item.id;
    const { timestamp } = session.read(item.entry);
    const body = bodyOf(message);
    entries.push(Object.assign({ type: body.type, id, parentId: null, timestamp }, body));
  }
  return entries;
}

/** The messages as `mending` leaves them, under their own ids, with the model and the thinking level that the agent resumes with. */
export function plainEntries(context: Context, mending: Mending, masker: Masker, writer: Writer): Entry[] {
  const { session, path } = context;
  const { kind } = session.skeleton;
  const entries = messageEntries(context, mending, masker, writer);
  const lastReply = path.findLastIndex((entry) => kind[entry] === Kind.assistant);
  for (const wanted of [Kind.thinkingLevel, Kind.model]) {
    const depth = path.findLastIndex((entry) => kind[entry] === wanted);
    if (depth < 0) continue;
    const { coppice, ...setting } = session.read(path[depth]);
    if (depth > lastReply) entries.push(setting);
    else entries.unshift(setting);
  }
  return entries.map((entry, at) => ({ ...entry, parentId: entries[at - 1]?.id ?? null }));
}
