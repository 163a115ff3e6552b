import { sumOf } from '../../core/figures.ts';
import type { Chapter } from '../../core/graph/chapters.ts';
import type { Miss } from '../../core/story/bill.ts';
import { plural, t } from '../state/i18n.svelte.ts';
import { formatCost, formatTokens } from '../ui/format.ts';
import type { Stretch } from './story.svelte.ts';

export function formatSpell(milliseconds: number): string {
  const minutes = Math.max(Math.round(milliseconds / 60_000), 1);
  if (minutes < 90) return t('{minutes} min', { minutes });
  const hours = Math.round(minutes / 60);
  return hours < 48 ? t('{hours} h', { hours }) : t('{days} days', { days: Math.round(hours / 24) });
}

export function causeOfMiss({ cause, idleMs }: Miss): string {
  if (cause === 'pause') return t('after a pause of {time}', { time: formatSpell(idleMs) });
  if (cause === 'model') return t('after a change of model');
  return cause === 'edit' ? t('after the context was edited') : t('cause unknown');
}

/** What misses cost, or their tokens where the provider records no price. */
export function priceOfMisses(misses: Miss[]): string {
  const cost = sumOf(misses, (miss) => miss.cost);
  if (cost > 0) return formatCost(cost);
  return t('{tokens} tokens', { tokens: formatTokens(sumOf(misses, (miss) => miss.tokens)) });
}

export function countOfMisses({ length }: Miss[]): string {
  return plural(length, '{count} cache miss', '{count} cache misses');
}

export function causeOfChapter({ cause, pauseMs }: Chapter): string {
  if (cause === 'pause') return t('after a pause of {time}', { time: formatSpell(pauseMs) });
  return cause === 'compaction' ? t('after a compaction') : '';
}

export function figuresOf({ prompts, stored, cost }: Stretch): string {
  const turns = prompts > 0 && plural(prompts, '{count} turn', '{count} turns');
  return [turns, stored >= 1 && formatTokens(stored), cost > 0 && formatCost(cost)].filter(Boolean).join(' · ');
}
