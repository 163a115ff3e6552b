import { isActive } from '../../core/library/attention.ts';
import { addDays, holdsDay, neighbourOf, unitAround, type Day, type Days } from '../../core/library/days.ts';
import { projectOf, type LibraryRow } from '../../core/library/row.ts';
import type { Spend } from '../../core/library/spending.ts';
import { t } from '../state/i18n.svelte.ts';
import { Remembered } from '../state/preferences.svelte.ts';
import { formatDays } from './age.ts';
import { ledger } from './ledger.svelte.ts';
import { library } from './library.svelte.ts';

type MarkKind = 'attention' | 'draft' | 'commit' | 'active' | 'archived';

/** `period` and `bar` are days: the span that the charts show, and a part of it that was clicked. */
export type FilterKind = MarkKind | 'period' | 'bar' | 'model' | 'project';

/** Plain data, so that it can be remembered and is worded in the language of the moment. */
export interface Filter {
  kind: FilterKind;
  value: string;
}

const MARKS: Record<MarkKind, { title: () => string; keeps: (row: LibraryRow) => boolean }> = {
  attention: { title: () => t('Needs you'), keeps: (row) => library.needs(row).length > 0 },
  draft: { title: () => t('Has a draft'), keeps: (row) => library.hasDraft(row) },
  commit: { title: () => t('Has a commit'), keeps: (row) => row.committed },
  active: { title: () => t('Active now'), keeps: (row) => isActive(row, library.now) },
  archived: { title: () => t('Archived'), keeps: (row) => library.archived.has(row.handle) },
};

const lastDays = (count: number) => (today: Day) => ({ from: addDays(today, 1 - count), to: today });

const PRESETS: Record<string, { title: () => string; days: (today: Day) => Days }> = {
  today: { title: () => t('Today'), days: lastDays(1) },
  '7-days': { title: () => t('Last 7 days'), days: lastDays(7) },
  '30-days': { title: () => t('Last 30 days'), days: lastDays(30) },
  week: { title: () => t('This week'), days: (today) => unitAround(today, 'week') },
  'last-week': { title: () => t('Last week'), days: (today) => neighbourOf(unitAround(today, 'week'), -1) },
  month: { title: () => t('This month'), days: (today) => unitAround(today, 'month') },
  'last-month': { title: () => t('Last month'), days: (today) => neighbourOf(unitAround(today, 'month'), -1) },
};

export const MARK_FILTERS = Object.keys(MARKS).map((kind) => ({ kind, value: '' }) as Filter);
export const PERIOD_FILTERS = Object.keys(PRESETS).map((value): Filter => ({ kind: 'period', value }));
export const ALL_TIME: Filter = { kind: 'period', value: 'all' };

export function daysFilter(kind: 'period' | 'bar', { from, to }: Days): Filter {
  return { kind, value: `${from}/${to}` };
}

function daysIn(value: string): Days {
  if (value === ALL_TIME.value) return { from: '0000-01-01', to: '9999-12-31' };
  const [from, to] = value.split('/');
  return PRESETS[value]?.days(library.today) ?? { from, to };
}

export function filterTitle({ kind, value }: Filter): string {
  if (kind === 'model') return value || t('Unknown model');
  if (kind === 'project') return library.projectName(value);
  if (kind !== 'period' && kind !== 'bar') return MARKS[kind].title();
  if (value === ALL_TIME.value) return t('All time');
  return PRESETS[value]?.title() ?? formatDays(daysIn(value));
}

/** What narrows the list and the charts: at most one filter of each kind. */
class Filters {
  readonly #values = new Remembered<Partial<Record<FilterKind, string>>>('library.filters', {});

  readonly chosen: Filter[] = $derived(
    Object.entries(this.#values.value).map(([kind, value]) => ({ kind: kind as FilterKind, value })),
  );
  readonly period: Days | undefined = $derived(this.#daysOf('period'));
  readonly bar: Days | undefined = $derived(this.#daysOf('bar'));

  /** The sessions of the list. One belongs to some days if it spent on them, or was last used then. */
  readonly rows: LibraryRow[] = $derived.by(() => {
    const [model, days] = [this.valueOf('model'), this.bar ?? this.period];
    const spenders = new Set(days ? this.spending().map(({ handle }) => handle) : []);
    return (this.valueOf('archived') === undefined ? library.shown : library.rows).filter(
      (row) =>
        this.#keepsSession(row) &&
        (model === undefined || row.models.includes(model) || (model !== '' && row.model === model)) &&
        (!days || spenders.has(row.handle) || holdsDay(days, library.dayOf(row.modified))),
    );
  });

  /** What the filters leave of the spending. A chart leaves out its own, so that its other choices stay in sight. */
  spending(except?: 'bar' | 'model' | 'project'): Spend[] {
    const model = except === 'model' ? undefined : this.valueOf('model');
    const days = (except === 'bar' ? undefined : this.bar) ?? this.period;
    const sessions = new Set(library.rows.filter((row) => this.#keepsSession(row, except)).map(({ handle }) => handle));
    return ledger.spending.filter(
      (spend) =>
        sessions.has(spend.handle) &&
        (model === undefined || spend.model === model) &&
        (!days || holdsDay(days, spend.day)),
    );
  }

  valueOf(kind: FilterKind): string | undefined {
    return this.#values.value[kind];
  }

  has({ kind, value }: Filter): boolean {
    return this.valueOf(kind) === value;
  }

  /** A bar is a part of the period, and goes with it. */
  set(kind: FilterKind, value: string | undefined): void {
    const others = this.chosen.filter((other) => other.kind !== kind && !(kind === 'period' && other.kind === 'bar'));
    const chosen = value === undefined ? others : [...others, { kind, value }];
    this.#values.value = Object.fromEntries(chosen.map((filter) => [filter.kind, filter.value]));
  }

  toggle(filter: Filter): void {
    this.set(filter.kind, this.has(filter) ? undefined : filter.value);
  }

  clear(): void {
    this.#values.value = {};
  }

  #daysOf(kind: FilterKind): Days | undefined {
    const value = this.valueOf(kind);
    return value === undefined ? undefined : daysIn(value);
  }

  #keepsSession(row: LibraryRow, except?: FilterKind): boolean {
    return this.chosen.every(({ kind, value }) => {
      if (kind === 'project') return except === kind || projectOf(row.project) === value;
      return kind in MARKS ? MARKS[kind as MarkKind].keeps(row) : true;
    });
  }
}

export const filters = new Filters();
