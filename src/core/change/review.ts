import { analysisOf } from '../context/analysis.ts';
import type { Context } from '../context/context.ts';
import { asCount, type Usage } from '../session/entry.ts';

/** A changed context is sent afresh from its first change on, since the provider's prompt cache ends there. */
export interface CacheCost {
  tokens: number;
  /** What that costs beyond reading the same tokens from the cache, if the session records prices. */
  dollars?: number;
  /** What each later request saves. */
  dollarsPerTurn?: number;
  /** The requests after which the smaller context has paid for it. Absent if it is no smaller. */
  paybackTurns?: number;
}

export interface Effect {
  tokensBefore: number;
  tokensAfter: number;
  cache: CacheCost;
}

/** Cache prices relative to plain input at the main providers, for sessions that record none. */
const USUAL = { write: 1.25, read: 0.1 };

function recordedPrices({ unprojected }: Context): typeof USUAL | undefined {
  const usages = unprojected.flatMap(({ message }) =>
    message.role === 'assistant' && message.usage ? [message.usage] : [],
  );
  const price = (field: Exclude<keyof Usage, 'cost' | 'totalTokens' | 'coppice'>): number | undefined => {
    const usage = usages.findLast((candidate) => asCount(candidate[field]) && asCount(candidate.cost?.[field]));
    return usage?.cost && usage.cost[field] / usage[field];
  };
  const write = price('cacheWrite') ?? price('input');
  return write === undefined ? undefined : { write, read: price('cacheRead') ?? write };
}

export function effectOf(before: Context, after: Context): Effect {
  const [tokensBefore, tokensAfter] = [before, after].map((context) => analysisOf(context).size);
  const firstChange = after.items.findIndex(({ message }, at) => {
    const old = before.items[at]?.message;
    return old !== message && JSON.stringify(old) !== JSON.stringify(message);
  });
  const tokens = firstChange < 0 ? 0 : analysisOf(after).tokensIn(after.items.slice(firstChange));

  const prices = recordedPrices(before);
  const { write, read } = prices ?? USUAL;
  const once = tokens * Math.max(write - read, 0);
  const perTurn = (tokensBefore - tokensAfter) * read;
  const paybackTurns = perTurn > 0 ? Math.max(Math.ceil(once / perTurn), 1) : undefined;
  return {
    tokensBefore,
    tokensAfter,
    cache: { tokens, paybackTurns, ...(prices && { dollars: once, dollarsPerTurn: perTurn }) },
  };
}
