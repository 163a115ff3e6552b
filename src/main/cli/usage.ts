import { calendarOf, holdsDay, isDay, type Days } from '../../core/library/days.ts';
import { projectOf } from '../../core/library/row.ts';
import { sumOf, totalsBy, totalsOf, type Amount, type Total } from '../../core/library/spending.ts';
import { compactCount } from '../../core/figures.ts';
import { refuse } from '../../core/phrase.ts';
import { handleOf } from '../sessions/handles.ts';
import type { DataFolder } from '../workspace/data-folder.ts';
import { sweptCatalog } from './catalog.ts';
import { print } from './output.ts';

const byCost = (a: Total, b: Total): number => b.cost - a.cost || b.tokens - a.tokens;

function line(title: string, { cost, tokens }: Amount): string {
  return `${`$${cost.toFixed(2)}`.padStart(11)}  ${compactCount(tokens).padStart(6)}  ${title}`;
}

export async function usage(data: DataFolder, asked: Partial<Days>, json?: boolean): Promise<void> {
  const { from = '0000-01-01', to = '9999-12-31' } = asked;
  for (const day of [from, to]) if (!isDay(day)) refuse('{day} is not a day. Write it as 2026-06-01.', { day });
  if (from > to) refuse('The first day, {from}, is after the last, {to}.', { from, to });

  const catalog = await sweptCatalog(data);
  const projects = new Map(catalog.sessions.map(({ path, summary }) => [handleOf(path), projectOf(summary.project)]));
  const spending = (await catalog.spending(calendarOf())).filter(({ day }) => holdsDay({ from, to }, day));
  const sections = {
    byDay: ['By day', 'day', totalsBy(spending, ({ day }) => day).sort((a, b) => (a.key < b.key ? -1 : 1))],
    byProject: ['By project', 'project', totalsBy(spending, ({ handle }) => projects.get(handle) ?? '').sort(byCost)],
    byModel: ['By model', 'model', totalsBy(spending, ({ model }) => model).sort(byCost)],
    byTool: ['Tool output, estimated', 'tool', totalsOf(spending, ({ tools }) => tools).sort(byCost)],
    cacheMisses: ['Cache misses, by cause', 'cause', totalsOf(spending, ({ misses }) => misses).sort(byCost)],
  } satisfies Record<string, [title: string, field: string, Total[]]>;

  const lists = Object.entries(sections).map(([name, [, field, totals]]) => [
    name,
    totals.map(({ key, cost, tokens }) => ({ [field]: key, cost, tokens: Math.round(tokens) })),
  ]);
  print(json, { ...sumOf(spending), ...Object.fromEntries(lists) }, () => [
    line('in all', sumOf(spending)),
    ...Object.values(sections).flatMap(([title, , totals]) =>
      totals.length > 0 ? ['', title, ...totals.map((total) => line(total.key || '(unknown)', total))] : [],
    ),
  ]);
}
