import type { Order } from '../../core/library/arrange.ts';
import { t } from '../state/i18n.svelte.ts';
import { navigation } from '../state/navigation.svelte.ts';
import { Remembered } from '../state/preferences.svelte.ts';

export const order = new Remembered<Order>('library.order', 'activity');
export const grouped = new Remembered('library.grouped', true);
export const closed = new Remembered<string[]>('library.closed', []);

/** What the window shows with no session open. */
export const home: { page: 'work' | 'spending' } = $state({ page: 'work' });

export function goHome(page: typeof home.page): void {
  home.page = page;
  navigation.close();
}

export function orderTitles(): [Order, string][] {
  return [
    ['activity', t('Last activity')],
    ['created', t('Date started')],
    ['title', t('Name')],
    ['messages', t('Messages')],
    ['context', t('Context size')],
    ['cost', t('Cost')],
  ];
}
