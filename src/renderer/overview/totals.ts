import type { Amount } from '../../core/library/spending.ts';
import { formatTokens } from '../ui/format.ts';

export type Measure = keyof Amount;

const cents = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });

export function formatAmount(measure: Measure, value: number): string {
  if (measure === 'tokens') return formatTokens(Math.round(value));
  return value > 0 && value < 0.005 ? '<$0.01' : cents.format(value);
}

/** The least round number that is no less than `value`, and whose half is round too. */
export function axisTop(value: number): number {
  if (value <= 0) return 1;
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}
