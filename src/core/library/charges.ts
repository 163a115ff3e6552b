import { asCount, promptTokensOf, type Usage } from '../session/entry.ts';
import type { PaidRequest } from '../story/cache-misses.ts';

/** How a request stands to the one before it in the file. An `aside`, such as a summary's, is no turn of the talk. */
export const Sequel = { next: 0, edit: 1, summary: 2, move: 3, aside: 4 } as const;
export type Sequel = (typeof Sequel)[keyof typeof Sequel];

/** A paid request of a session. */
export interface Charge extends PaidRequest {
  output: number;
  cost: number;
  sequel: Sequel;
  /** Each tool that answered since the request before, with its share of all that was added. */
  fed: [tool: string, share: number][];
}

/** The names that the numbers of a session's charges stand for. */
export interface ChargeNames {
  models: string[];
  tools: string[];
}

/** Adds a charge as numbers, which is how the index keeps it. `fed` is a tool's place and its share, in turn. */
export function packCharge(
  numbers: number[],
  { time, model, sequel, fed }: { time: number; model: number; sequel: Sequel; fed: number[] },
  usage: Usage,
): void {
  const { total, cacheRead, output } = usage.cost ?? {};
  numbers.push(time, model, sequel, promptTokensOf(usage), asCount(usage.cacheRead), asCount(usage.output));
  numbers.push(asCount(total), asCount(cacheRead), asCount(output), fed.length, ...fed);
}

const SINCE: Record<Sequel, PaidRequest['since']> = {
  [Sequel.next]: undefined,
  [Sequel.edit]: 'edit',
  [Sequel.summary]: 'summary',
  // What another branch had cached is not known here, so no miss is claimed.
  [Sequel.move]: 'summary',
  [Sequel.aside]: undefined,
};

export function unpackCharges(chunks: Float64Array[], { models, tools }: ChargeNames): Charge[] {
  const charges: Charge[] = [];
  for (const numbers of chunks) {
    let at = 0;
    const next = (): number => numbers[at++];
    while (at < numbers.length) {
      const time = next();
      const model = models[next()];
      const sequel = next() as Sequel;
      const prompt = next();
      const cached = next();
      const output = next();
      const cost = next();
      const cachedCost = next();
      const newCost = Math.max(cost - cachedCost - next(), 0);
      const fed: Charge['fed'] = [];
      for (let left = next(); left > 0; left -= 2) fed.push([tools[next()], next()]);
      charges.push({
        time,
        model,
        sequel,
        since: SINCE[sequel],
        prompt,
        cached,
        output,
        cost,
        cachedCost,
        newCost,
        fed,
      });
    }
  }
  return charges;
}
