import { sumOf } from '../figures.ts';
import type { Context } from '../context/context.ts';
import { gaugeOf, usageOf, type Gauge } from '../context/gauge.ts';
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
  const price = (field: Exclude<keyof Usage, 'cost'>): number | undefined => {
    const usage = usages.findLast((candidate) => asCount(candidate[field]) && asCount(candidate.cost?.[field]));
    return usage?.cost && usage.cost[field] / usage[field];
  };
  const write = price('cacheWrite') ?? price('input');
  return write === undefined ? undefined : { write, read: price('cacheRead') ?? write };
}

export function effectOf(before: Context, after: Context, gauge: Gauge = gaugeOf(before)): Effect {
  const tokensBefore = usageOf(gauge, before.items);
  const tokensAfter = usageOf(gauge, after.items);
  const firstChange = after.items.findIndex(({ entry, origin, message }, at) => {
    const old = before.items[at];
    if (old?.entry !== entry || old.origin !== origin) return true;
    return origin !== 'stored' && JSON.stringify(old.message) !== JSON.stringify(message);
  });
  const tokens = firstChange < 0 ? 0 : sumOf(after.items.slice(firstChange), gauge.tokensOf);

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
