import type { Context } from '../context/context.ts';
import { analysisOf } from '../context/analysis.ts';
import { phrase, type Phrase } from '../phrase.ts';
import type { Message, ToolCall } from '../session/entry.ts';
import { blockChars, blocksOf, pathOf, previewOf } from '../session/message.ts';

export interface Share {
  /** A string is from the session, and a phrase is ours. */
  label: string | Phrase;
  tokens: number;
  /** Where to look for it, or -1 if it is in no one place. */
  entry: number;
}

/** Where a context's tokens are, largest first. `turn` and `tool` each add up to the whole request. */
export type Shares = Record<'turn' | 'tool' | 'file', Share[]>;

const SHARES = 60;

class Tally {
  readonly #shares = new Map<unknown, Share & { largest: number }>();

  add(label: Share['label'], entry: number, tokens: number, key: unknown = JSON.stringify(label)): void {
    const share = this.#shares.get(key) ?? { label, tokens: 0, entry, largest: 0 };
    share.tokens += tokens;
    if (tokens > share.largest) [share.entry, share.largest] = [entry, tokens];
    this.#shares.set(key, share);
  }

  get shares(): Share[] {
    const all = [...this.#shares.values()].filter(({ tokens }) => tokens > 0).sort((a, b) => b.tokens - a.tokens);
    const shares = all.slice(0, SHARES).map(({ label, tokens, entry }) => ({ label, tokens, entry }));
    const rest = all.slice(SHARES);
    if (rest.length === 0) return shares;
    const tokens = rest.reduce((sum, share) => sum + share.tokens, 0);
    return [...shares, { label: phrase('{count} more', { count: rest.length }), tokens, entry: -1 }];
  }
}

function sourceOf(message: Message): Share['label'] {
  switch (message.role) {
    case 'user':
      return phrase('Your messages');
    case 'assistant':
      return phrase('Replies');
    case 'toolResult':
      return String(message.toolName);
    case 'bashExecution':
      return phrase('Your shell commands');
    case 'system':
      return phrase('System prompt and tools');
    case 'branchSummary':
    case 'compactionSummary':
      return phrase('Summaries');
    default:
      return phrase('Extension messages');
  }
}

export function sharesOf(context: Context): Shares {
  const { estimator, exchanges, tokensOf } = analysisOf(context);
  const [turns, tools, files] = [new Tally(), new Tally(), new Tally()];
  let turn: Pick<Share, 'label' | 'entry'> = { label: phrase('Before the first prompt'), entry: -1 };
  for (const tally of [turns, tools]) tally.add(phrase('System prompt and tools'), -1, estimator.overhead);

  for (const item of context.items) {
    const { entry, message, block } = item;
    const tokens = tokensOf(item);
    const source = block ? phrase('Summaries') : sourceOf(message);
    const addPart = (share: number, label: Share['label'], call?: ToolCall): void => {
      tools.add(label, entry, share);
      if (call && pathOf(call)) files.add(pathOf(call), entry, share);
    };

    if (block || message.role === 'system' || message.role === 'compactionSummary') turns.add(source, entry, tokens);
    else {
      if (message.role === 'user') turn = { label: previewOf(message), entry };
      turns.add(turn.label, turn.entry < 0 ? entry : turn.entry, tokens, turn);
    }

    if (block || message.role !== 'assistant') {
      addPart(tokens, source, exchanges.callOf.get(item)?.call);
      continue;
    }
    const parts = blocksOf(message).map((part) => ({ part, chars: blockChars(part) }));
    const total = parts.reduce((sum, { chars }) => sum + chars, 0) || 1;
    for (const { part, chars } of parts) {
      const share = (tokens * chars) / total;
      if (part.type === 'toolCall') addPart(share, part.name, part);
      else addPart(share, part.type === 'thinking' ? phrase('Thinking') : source);
    }
  }
  return { turn: turns.shares, tool: tools.shares, file: files.shares };
}
