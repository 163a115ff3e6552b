/** What the provider's own errors say of a session that they end. */
import type { Context, ContextItem } from '../context/context.ts';
import { batchOf, undoneBy } from '../context/ownership.ts';
import { asText, type AssistantMessage } from '../session/entry.ts';
import { callsOf, isUnsent } from '../session/message.ts';
import { Flag, Kind, type Batch } from '../session/skeleton.ts';

export interface EndingErrors {
  /** The latest failed reply, and what it says. */
  entry: number;
  text: string;
  count: number;
  /** `refused` is for what the request holds. `full` is for its size, and `other` for the service, the key or the line. */
  cause: 'refused' | 'full' | 'other';
  api: string;
  /** Whether a compaction or a change that still stands may have ended them. */
  hasChangedSince: boolean;
}

const FULL =
  /too long|context (length|window)|context_length|too many tokens|token limit|exceeds the maximum number of tokens/i;
const OTHER =
  /\b(401|402|403|408|429|5\d\d)\b|overloaded|rate.?limit|quota|credit|billing|api.?key|unauthori[sz]ed|authenticat|timed? ?out|network|connection|fetch failed|socket|terminated/i;

/** The latest run of errors since the last reply that worked. */
export function endingErrors({ session, path }: Context): EndingErrors | undefined {
  const { skeleton } = session;
  const { kind, flags } = skeleton;
  const undone = new Set(skeleton.batches.map((batch) => undoneBy(skeleton, batch)));
  const isStanding = (batch?: Batch): boolean => batch !== undefined && !batch.undoes && !undone.has(batch);
  const failures: number[] = [];
  let hasChangedSince = false;
  for (const entry of path.toReversed()) {
    const isReply = kind[entry] === Kind.assistant;
    const isChange =
      kind[entry] === Kind.compaction || (kind[entry] === Kind.contextEdit && isStanding(batchOf(session, entry)));
    if ((isChange && failures.length > 0) || (isReply && !(flags[entry] & Flag.unsent))) break;
    if (isChange) hasChangedSince = true;
    if (isReply && flags[entry] & Flag.failure) failures.push(entry);
  }
  if (failures.length === 0) return undefined;
  const { message } = session.read(failures[0]) as { message: AssistantMessage };
  const text = asText(message.errorMessage);
  const isStated = /^\D{0,40}\b(400|413|422)\b/.test(text);
  const cause = FULL.test(text) ? 'full' : !isStated && OTHER.test(text) ? 'other' : 'refused';
  return { entry: failures[0], text, count: failures.length, cause, api: asText(message.api), hasChangedSince };
}

/** A request's messages as its provider numbers them. Chat Completions counts the system prompt, and each result. */
function numbered(sent: ContextItem[], api: string): ContextItem[][] {
  const turns = sent.filter(({ message }) => message.role !== 'system');
  if (api.includes('completions')) return [[], ...turns.map((item) => [item])];
  const messages: ContextItem[][] = [];
  turns.forEach((item, at) => {
    const joins = item.message.role === 'toolResult' && turns[at - 1]?.message.role === 'toolResult';
    if (joins) messages[messages.length - 1].push(item);
    else messages.push([item]);
  });
  return messages;
}

/** The message that an error names, by a call's id or by its place in the request. */
export function pointedAt({ unprojected }: Context, { text, api }: EndingErrors): ContextItem | undefined {
  const sent = unprojected.filter(({ message }) => !isUnsent(message));
  const words = new Set(text.match(/[\w-]{6,}/g));
  const caller = sent.findLast(({ message }) => callsOf(message).some(({ id }) => words.has(id.split('|')[0])));
  const [, index, part] = /\b(?:messages|contents)[.[](\d+)\]?(?:\.(?:content|parts)[.[](\d+))?/.exec(text) ?? [];
  const named = index === undefined ? undefined : numbered(sent, api)[Number(index)];
  return named?.[Number(part)] ?? named?.[0] ?? caller;
}

/** The latest reply that ended a turn, or whose calls a later request took. */
export function lastGoodReply({ unprojected }: Context): ContextItem | undefined {
  const replies = unprojected.filter(({ message }) => message.role === 'assistant' && !isUnsent(message));
  return replies.findLast(({ message }, at) => callsOf(message).length === 0 || at < replies.length - 1);
}
