import { compactCount } from '../../core/figures.ts';
import { locale } from '../state/i18n.svelte.ts';

export { compactCount as formatTokens };

export function formatCost(dollars: number): string {
  if (dollars > 0 && dollars < 0.01) return '<$0.01';
  return `$${dollars < 100 ? dollars.toFixed(2) : Math.round(dollars).toLocaleString('en')}`;
}

const formats = new Map<string, Intl.DateTimeFormat>();

export function formatDate(time: number, options: Intl.DateTimeFormatOptions): string {
  if (!time || Number.isNaN(new Date(time).getTime())) return '';
  const key = locale() + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale(), options);
  formats.set(key, format);
  return format.format(time);
}

export function formatClock(time: number): string {
  return formatDate(time, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}

export function formatMoment(time: number): string {
  return formatDate(time, { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });
}
