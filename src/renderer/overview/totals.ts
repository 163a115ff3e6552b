import { startOfDay, type Spend } from '../../core/library/spending.ts';

export type Measure = 'cost' | 'tokens';

export interface Total<Key = string> extends Record<Measure, number> {
  key: Key;
  sessions: Set<string>;
}

export function emptyTotal<Key>(key: Key): Total<Key> {
  return { key, cost: 0, tokens: 0, sessions: new Set() };
}

export function totalsBy<Key>(spending: Spend[], keyOf: (spend: Spend) => Key): Map<Key, Total<Key>> {
  const totals = new Map<Key, Total<Key>>();
  for (const spend of spending) {
    const key = keyOf(spend);
    const total = totals.get(key) ?? emptyTotal(key);
    totals.set(key, total);
    total.cost += spend.cost;
    total.tokens += spend.tokens;
    total.sessions.add(spend.handle);
  }
  return totals;
}

/** The `count` days that end with the day of `last`. */
export function daysUpTo(last: number, count: number): number[] {
  return Array.from({ length: count }, (_, at) => startOfDay(last, at + 1 - count));
}

/** The least round number that is no less than `value`, and whose half is round too. */
export function axisTop(value: number): number {
  if (value <= 0) return 1;
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}
