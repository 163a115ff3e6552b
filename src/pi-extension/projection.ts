import type { ContextEvent, ExtensionAPI } from '@earendil-works/pi-coding-agent';
import { hasUntoldChange } from '../core/change/size-reply.ts';
import { analysisOf } from '../core/context/analysis.ts';
import { sumOf } from '../core/figures.ts';
import { callsOf, isUnsent, roughTokens } from '../core/session/message.ts';
import { mayBeUntold } from './append.ts';
import type { Context } from '../core/context/context.ts';
import { withContent } from '../core/context/overrides.ts';
import { storedMessages } from '../core/session/stored-messages.ts';
import { keyPrefix, messageKey } from '../core/midcompact/message-key.ts';
import { matchBlocks } from '../core/midcompact/projection.ts';
import type { Block } from '../core/session/midcompact-records.ts';
import { carriedText, summaryMessage } from '../core/midcompact/summary.ts';
import { needsAlternatingTurns } from '../core/session/providers.ts';
import { CUSTOM, type ContentBlock, type Message } from '../core/session/entry.ts';
import { branchOf, contextOf, editorOf } from './branch.ts';

/** A request has no entry ids, so targets are known by key. One that another extension replaced is not found. */
function withEdits(messages: Message[], { session, overrides, window }: Context): Message[] {
  const edits = window.entries.flatMap((entry) => {
    const override = overrides.get(session.skeleton.ids.of(entry));
    return override ? storedMessages(session.read(entry)).map((original) => ({ original, ...override })) : [];
  });
  const byPrefix = Map.groupBy(edits, ({ original }) => keyPrefix(original));
  return messages.flatMap((message) => {
    const candidates = byPrefix.get(keyPrefix(message)) ?? [];
    const at = candidates.findIndex(({ original }) => messageKey(original) === messageKey(message));
    if (at < 0) return message;
    const [{ replacement }] = candidates.splice(at, 1);
    return replacement ? withContent(message, replacement) : [];
  });
}

/** A block that edits or pi-midcompact have applied no longer matches its keys, so none is applied twice. */
function withBlocks(messages: Message[], blocks: Block[]): Message[] {
  const projected = [...messages];
  for (const { block, start, end } of matchBlocks(messages, blocks).reverse()) {
    projected.splice(start, end - start, summaryMessage(block, messages[start].timestamp, carriedText(block)));
  }
  return projected;
}

/** Pi caps a reply by the usage of the last one. Until a reply has recorded the size after a change, ours stands in. */
function withSize(messages: Message[], context: Context): Message[] {
  const at = messages.findLastIndex((message) => message.role === 'assistant' && !isUnsent(message));
  const reply = messages[at];
  if (reply?.role !== 'assistant' || !reply.usage || !hasUntoldChange(context)) return messages;
  const later = sumOf(messages.slice(at + 1), (message) => (message.role === 'system' ? 0 : roughTokens(message)));
  const totalTokens = Math.max(analysisOf(context).size - later, 1);
  return messages.with(at, { ...reply, usage: { ...reply.usage, totalTokens } });
}

/** A summary that was committed for another model can stand in a reply of its own, directly before one with a call. */
function withTurnsJoined(messages: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages.filter((other) => !isUnsent(other))) {
    let content = message.role === 'assistant' && callsOf(message).length > 0 ? message.content : undefined;
    for (let last = joined.at(-1); content && last?.role === 'assistant'; last = joined.at(-1)) {
      if (callsOf(last).length > 0) break;
      content = [...last.content, ...content] as ContentBlock[];
      joined.pop();
    }
    joined.push(content ? withContent(message, { content }) : message);
  }
  return joined;
}

/** Applies what this Pi would not: context edits before 0.87, and on any version the blocks of pi-midcompact. */
export function projectRequests(pi: ExtensionAPI): void {
  pi.on('context', (event, ctx) => {
    const branch = branchOf(ctx);
    const needsEdits = !editorOf(ctx) && branch.some(({ type }) => type === 'context_edit');
    const hasBlocks = branch.some((entry) => entry.type === 'custom' && entry.customType === CUSTOM.state);
    if (!needsEdits && !hasBlocks && !mayBeUntold(branch)) return {};
    const context = contextOf(branch);
    const sent = event.messages as Message[];
    const messages = withBlocks(needsEdits ? withEdits(sent, context) : sent, context.state?.blocks ?? []);
    const ordered = needsAlternatingTurns(ctx.model?.id ?? '') ? withTurnsJoined(messages) : messages;
    return { messages: withSize(ordered, context) as ContextEvent['messages'] };
  });
}
