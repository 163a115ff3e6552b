import { cacheMisses, type CacheMiss } from '../story/cache-misses.ts';
import { Sequel, type Charge } from './charges.ts';
import type { Day } from './days.ts';

export interface Amount {
  cost: number;
  tokens: number;
}

export type MissCause = CacheMiss<unknown>['cause'];

/** What one session spent on one model in one day. */
export interface Spend extends Amount {
  handle: string;
  day: Day;
  model: string;
  /** What cache misses cost above the price of cached tokens. */
  misses: Part<MissCause>[];
  /** What it cost to send each tool's output, in every request that held it. */
  tools: Part[];
}

export interface Part<Key = string> extends Amount {
  key: Key;
}

export interface Account {
  handle: string;
  charges: Charge[];
}

function addTo<Key>(parts: Part<Key>[], key: Key, cost: number, tokens: number): void {
  const part = parts.find((other) => other.key === key);
  if (!part) parts.push({ key, cost, tokens });
  else {
    part.cost += cost;
    part.tokens += tokens;
  }
}

/**
 * The tools' output in a context, from one request to the next. What a request grew by, less the reply before it, is
 * what was added. After a compaction, a commit or a move, each tool is taken to keep its share.
 */
class ToolOutput {
  readonly #held = new Map<string, number>();
  #previous?: Charge;

  /** Moves on to a request, and adds what it paid for each tool to `parts`. */
  pay(charge: Charge, parts: Part[] = []): void {
    const { prompt, cached, newCost, cachedCost, sequel, fed } = charge;
    const previous = this.#previous ?? charge;
    this.#previous = charge;
    const goesOn = sequel === Sequel.next && prompt >= previous.prompt;
    const added = goesOn ? Math.max(prompt - previous.prompt - previous.output, 0) : 0;
    const addedUncached = Math.min(added, Math.max(prompt - cached, 0));
    const newPrice = addedUncached > 0 ? newCost / (prompt - cached) : 0;
    const oldPrice = (newCost + cachedCost - addedUncached * newPrice) / (prompt - addedUncached);

    for (const [tool, before] of this.#held) {
      const tokens = goesOn ? before : (before * prompt) / previous.prompt;
      this.#held.set(tool, tokens);
      addTo(parts, tool, tokens * oldPrice, tokens);
    }
    const addedCost = addedUncached * newPrice + (added - addedUncached) * oldPrice;
    for (const [tool, share] of added > 0 ? fed : []) {
      this.#held.set(tool, (this.#held.get(tool) ?? 0) + added * share);
      addTo(parts, tool, addedCost * share, added * share);
    }
  }
}

/**
 * Sums the charges of sessions given oldest first. A fork holds copies of its parent's entries, so requests of the same
 * millisecond, size and cost count once, for the oldest session.
 */
export function spendingOf(accounts: Iterable<Account>, dayOf: (time: number) => Day): Spend[] {
  const counted = new Set<number>();
  const spending: Spend[] = [];
  const isTurn = ({ sequel, prompt }: Charge): boolean => sequel !== Sequel.aside && prompt > 0;
  for (const { handle, charges } of accounts) {
    const sums = new Map<string, Spend>();
    const misses = new Map(cacheMisses(charges.filter(isTurn)).map((miss) => [miss.request, miss]));
    const output = new ToolOutput();
    for (const charge of charges) {
      const { time, model, cost } = charge;
      const tokens = charge.prompt + charge.output;
      // A time leaves room for 11 more bits in a double.
      const identity = time * 2048 + ((tokens + Math.round(cost * 1e8)) % 2039);
      if (time === 0 || counted.has(identity)) {
        if (isTurn(charge)) output.pay(charge);
        continue;
      }
      counted.add(identity);
      const day = dayOf(time);
      const sum = sums.get(day + model) ?? { handle, day, model, tokens: 0, cost: 0, misses: [], tools: [] };
      sums.set(day + model, sum);
      sum.tokens += tokens;
      sum.cost += cost;
      if (isTurn(charge)) output.pay(charge, sum.tools);
      const miss = misses.get(charge);
      if (miss) addTo(sum.misses, miss.cause, miss.cost, miss.tokens);
    }
    for (const sum of sums.values()) spending.push(sum);
  }
  return spending;
}

export interface Total<Key = string> extends Part<Key> {
  sessions: Set<string>;
}

export function emptyTotal<Key>(key: Key): Total<Key> {
  return { key, cost: 0, tokens: 0, sessions: new Set() };
}

export function totalsOf<Key>(spending: Spend[], partsOf: (spend: Spend) => Part<Key>[]): Total<Key>[] {
  const totals = new Map<Key, Total<Key>>();
  for (const spend of spending) {
    for (const { key, cost, tokens } of partsOf(spend)) {
      const total = totals.get(key) ?? emptyTotal(key);
      totals.set(key, total);
      total.cost += cost;
      total.tokens += tokens;
      total.sessions.add(spend.handle);
    }
  }
  return [...totals.values()];
}

export function totalsBy<Key>(spending: Spend[], keyOf: (spend: Spend) => Key): Total<Key>[] {
  return totalsOf(spending, (spend) => [{ key: keyOf(spend), cost: spend.cost, tokens: spend.tokens }]);
}

export function sumOf(amounts: Amount[]): Amount {
  const sum = (measure: keyof Amount): number => amounts.reduce((total, amount) => total + amount[measure], 0);
  return { cost: sum('cost'), tokens: sum('tokens') };
}
