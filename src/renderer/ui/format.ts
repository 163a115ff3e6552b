import { compactCount } from '../../core/figures.ts';
import type { Note } from '../../core/session/skeleton.ts';
import { shareKept } from '../../core/transcript/curve.ts';
import { locale } from '../state/i18n.svelte.ts';

export { compactCount as formatTokens };

/** What a commit took off the context, if anything: tokens for ranges, and a share for deletions. */
export function savingOf(note: Note | undefined): string {
  if (note?.type === 'state' && note.savedTokens > 0) return `−${compactCount(note.savedTokens)}`;
  const percent = note?.type === 'deletion' ? Math.round((1 - shareKept(note)) * 100) : 0;
  return percent > 0 ? `−${percent}%` : '';
}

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
  return formatDate(time, { dateStyle: 'medium', timeStyle: 'short' });
}
