import type { ContextEvent } from '@earendil-works/pi-coding-agent';
import { sumOf } from '../core/figures.ts';
import { withoutAtoms } from '../core/planner/atom-text.ts';
import type { RelayedResult } from '../core/planner/tools.ts';
import { roomIn, tokensInText } from '../core/planner/window.ts';
import { fullTextOf, textOf } from '../core/session/message.ts';
import { staleReasoningOf } from '../core/session/providers.ts';

type Message = ContextEvent['messages'][number];

const DROPPED = [{ type: 'text' as const, text: '(Dropped to save room.)' }];

/** Forgetting breaks the provider's cache, so what is merely spent goes only once it is this share of the talk. */
const WORTH_FORGETTING = 0.4;

/** The system prompt has its own share of the window. */
const sizeOf = (messages: Message[]): number =>
  sumOf(messages, (message) => (message.role === 'system' ? 0 : tokensInText(fullTextOf(message)) + 10));

/** Each reply that made calls, with their results. */
function roundsIn(messages: Message[]): Message[][] {
  const rounds: Message[][] = [];
  for (const message of messages) {
    if (message.role === 'assistant') rounds.push([message]);
    if (message.role === 'toolResult') rounds.at(-1)?.push(message);
  }
  return rounds.filter((round) => round.length > 1);
}

const isAnswer = (message: Message): boolean => message.role === 'toolResult' && message.toolName === 'ask';

function dropResults(round: Message[]): void {
  for (const message of round) if (message.role === 'toolResult' && !isAnswer(message)) message.content = DROPPED;
}

/** `messages`, with the reads among the first `count` less the atoms that a later result among those has settled. */
function withoutSettled(messages: Message[], count: number): Message[] {
  const settled: NonNullable<RelayedResult['settled']>[] = [];
  const isSettled = (atom: number): boolean => settled.some(({ first, last }) => first <= atom && atom <= last);
  const left = [...messages];
  for (let at = Math.min(count, messages.length) - 1; at >= 0; at--) {
    const message = messages[at];
    if (message.role !== 'toolResult') continue;
    const details = message.details as Pick<RelayedResult, 'settled'> | undefined;
    if (details?.settled) settled.push(details.settled);
    if (message.toolName === 'read') {
      left[at] = { ...message, content: [{ type: 'text', text: withoutAtoms(textOf(message), isSettled) }] };
    }
  }
  return left;
}

/** Makes a reply fit for a talk in which something before it has changed. */
function detach(message: Message): void {
  if (message.role !== 'assistant') return;
  // Pi would cap the next reply by the size that this one recorded.
  message.usage = { ...message.usage, input: 0, output: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0 };
  if (staleReasoningOf(message.model) === 'refused') {
    message.content = message.content.filter(({ type }) => type !== 'thinking');
  }
}

/**
 * Keeps the planner's talk short and inside its window. What it has summarised goes first, then the oldest results, then
 * the calls that they answered. The user's words stay, and so does the latest round, which the model has not seen.
 */
export class Forgetter {
  /** How many of the oldest rounds have lost their results, and how many are gone. */
  #emptied = 0;
  #removed = 0;
  /** How many messages there were when something was last forgotten. */
  #outdated = 0;

  /** `all` is Pi's copy, made anew for each request. */
  fit(all: Message[], window: number): Message[] {
    const { full, eased } = roomIn(window);
    const size = sizeOf(this.#left(all, this.#outdated));
    const isFull = size > full;
    if (isFull || sizeOf(this.#left(all, all.length)) < size * (1 - WORTH_FORGETTING)) this.#outdated = all.length;
    const left = (): Message[] => this.#left(all, this.#outdated);
    const oldRounds = roundsIn(all).length - 1;
    while (isFull && this.#emptied < oldRounds && sizeOf(left()) > eased) this.#emptied++;
    while (isFull && this.#removed < oldRounds && sizeOf(left()) > full) this.#removed++;
    all.slice(0, this.#outdated).forEach(detach);
    return left();
  }

  #left(all: Message[], settledCount: number): Message[] {
    const messages = withoutSettled(all, settledCount);
    const rounds = roundsIn(messages);
    rounds.slice(0, this.#emptied).forEach(dropResults);
    const removable = rounds.slice(0, this.#removed).filter((round) => !round.some(isAnswer));
    const gone = new Set(removable.flat());
    return messages.filter((message) => !gone.has(message));
  }
}
