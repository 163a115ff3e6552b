import { CHARGE_WIDTH } from './tally.ts';

/** What one session spent on one model in one day. */
export interface Spend {
  handle: string;
  /** The local midnight that starts the day. */
  day: number;
  model: string;
  tokens: number;
  cost: number;
}

export interface Account {
  handle: string;
  models: string[];
  charges: Float64Array[];
}

export function startOfDay(time: number, daysLater = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/**
 * Sums the charges of sessions given oldest first. A fork holds copies of its parent's entries, so requests of the same
 * millisecond and size count once, for the oldest session.
 */
export function spendingOf(accounts: Iterable<Account>): Spend[] {
  const counted = new Set<number>();
  const spending: Spend[] = [];
  let [day, nextDay] = [0, 0];
  for (const { handle, models, charges } of accounts) {
    const sums = new Map<number, Spend>();
    for (const numbers of charges) {
      for (let at = 0; at < numbers.length; at += CHARGE_WIDTH) {
        const [time, model, tokens, cost] = [numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]];
        // A time leaves room for 11 more bits in a double.
        if (time === 0 || counted.size === counted.add(time * 2048 + (tokens % 2048)).size) continue;
        if (time < day || time >= nextDay) [day, nextDay] = [startOfDay(time), startOfDay(time, 1)];
        const sum = sums.get(day + model) ?? { handle, day, model: models[model], tokens: 0, cost: 0 };
        sums.set(day + model, sum);
        sum.tokens += tokens;
        sum.cost += cost;
      }
    }
    for (const sum of sums.values()) spending.push(sum);
  }
  return spending;
}
