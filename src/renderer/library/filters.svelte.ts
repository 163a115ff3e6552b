import { projectOf, type LibraryRow } from '../../core/library/row.ts';
import { startOfDay } from '../../core/library/spending.ts';
import { t } from '../state/i18n.svelte.ts';
import { library } from './library.svelte.ts';

/** A session counts as active for this long after its last prompt or reply. */
const ACTIVE_MS = 10 * 60_000;

export interface Filter {
  /** Tells it from the other filters of its kind. */
  id: string;
  title: string;
  keeps: (row: LibraryRow) => boolean;
}

type FilterKind = 'date' | 'model' | 'project' | 'draft' | 'commit' | 'active';
export type Choice = Filter & { kind: FilterKind };

export function isActive(row: LibraryRow): boolean {
  return Math.abs(library.now - row.modified) < ACTIVE_MS;
}

export function markChoices(): Choice[] {
  return [
    { kind: 'draft', id: 'draft', title: t('Has a draft'), keeps: (row) => library.hasDraft(row) },
    { kind: 'commit', id: 'commit', title: t('Has a commit'), keeps: (row) => row.committed },
    { kind: 'active', id: 'active', title: t('Active now'), keeps: isActive },
  ];
}

export function dateChoices(): Choice[] {
  const last = (days: number, title: string): Choice => ({
    kind: 'date',
    id: `last-${days}`,
    title,
    keeps: (row) => row.modified >= startOfDay(library.now, 1 - days),
  });
  return [last(1, t('Today')), last(7, t('Last 7 days')), last(30, t('Last 30 days'))];
}

export function modelChoice(model: string): Choice {
  const keeps = (row: LibraryRow): boolean => (row.model !== '' && row.model === model) || row.models.includes(model);
  return { kind: 'model', id: model, title: model || t('Unknown model'), keeps };
}

export function projectChoice(project: string): Choice {
  const keeps = (row: LibraryRow): boolean => projectOf(row.cwd) === project;
  return { kind: 'project', id: project, title: library.projectName(project), keeps };
}

/** What narrows the list: at most one filter of each kind. */
class Filters {
  chosen: Choice[] = $state.raw([]);
  readonly rows: LibraryRow[] = $derived(library.rows.filter((row) => this.chosen.every(({ keeps }) => keeps(row))));

  idOf(kind: FilterKind): string | undefined {
    return this.chosen.find((choice) => choice.kind === kind)?.id;
  }

  has({ kind, id }: Choice): boolean {
    return this.idOf(kind) === id;
  }

  toggle(choice: Choice): void {
    this.chosen = [...this.chosen.filter(({ kind }) => kind !== choice.kind), ...(this.has(choice) ? [] : [choice])];
  }

  clear(): void {
    this.chosen = [];
  }
}

export const filters = new Filters();
