import type { Days } from '../../core/library/days.ts';
import { locale, t } from '../state/i18n.svelte.ts';
import { formatDate } from '../ui/format.ts';

/** How long ago, in a few characters. */
export function formatAge(time: number, now: number): string {
  const minutes = Math.floor((now - time) / 60_000);
  if (Math.abs(minutes) <= 1) return t('now');
  if (minutes > 0 && minutes < 60) return t('{count}m', { count: minutes });
  if (minutes > 0 && minutes < 24 * 60) return t('{count}h', { count: Math.floor(minutes / 60) });
  if (minutes > 0 && minutes < 7 * 24 * 60) return t('{count}d', { count: Math.floor(minutes / 24 / 60) });
  const isRecent = minutes > 0 && minutes < 300 * 24 * 60;
  return formatDate(time, isRecent ? { month: 'short', day: 'numeric' } : { month: 'short', year: 'numeric' });
}

/** Days of the calendar, which read the same in every time zone. */
export function formatDays(
  { from, to }: Days,
  options: Intl.DateTimeFormatOptions = { year: 'numeric', month: 'short', day: 'numeric' },
): string {
  return new Intl.DateTimeFormat(locale(), { ...options, timeZone: 'UTC' }).formatRange(new Date(from), new Date(to));
}
