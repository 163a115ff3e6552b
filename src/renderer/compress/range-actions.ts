import { PROTECTIONS, refOf } from '../../core/context/atoms.ts';
import { cover, keep, moveEdge, type Placed } from '../../core/draft/edit-ranges.ts';
import { backend } from '../state/backend.ts';
import { plural, say, t } from '../state/i18n.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';

const newKey = (): string => crypto.randomUUID();

/** Makes the atoms a range, and says why if a protected one splits it. */
export function summariseAtoms(bench: Workbench, { first, last }: { first: number; last: number }): void {
  const ranges = cover(bench.ranges, bench.atoms, first, last, newKey);
  const made = ranges.filter((range) => range.first <= last && first <= range.last);
  const blocked = bench.atoms.flatMap(({ protection }, at) =>
    protection && first <= at && at <= last ? { ref: refOf(at), reason: say(PROTECTIONS[protection]) } : [],
  );
  if (made.length === 0) {
    const text = blocked[0]
      ? t('Can’t compress {ref}: {reason}.', blocked[0])
      : t('Can’t compress only shell commands or failed replies: Pi sends no summary in those.');
    return toasts.show({ text, failure: true });
  }
  if (blocked.length > 0) {
    const text = plural(
      blocked.length,
      'The selection goes around {ref}: {reason}.',
      'The selection goes around {count} protected atoms, first {ref}: {reason}.',
      blocked[0],
    );
    toasts.show({ text, remark: true });
  }
  bench.setRanges(ranges);
  bench.moveTo(made[0].first);
  bench.focusField('summary');
}

export function keepAtoms(bench: Workbench, { first, last }: { first: number; last: number }): void {
  bench.setRanges(keep(bench.ranges, bench.atoms, first, last, newKey));
}

export function canSplit({ ranges, owners, cursor }: Workbench): boolean {
  return cursor > (ranges[owners[cursor]]?.first ?? Infinity);
}

export function splitAtCursor(bench: Workbench): void {
  keepAtoms(bench, { first: bench.cursor, last: bench.cursor - 1 });
  bench.moveTo(bench.cursor);
}

export function rangeAfter({ ranges }: Workbench, range: Placed | undefined): Placed | undefined {
  return range && ranges[ranges.indexOf(range) + 1];
}

export function mergeWithNext(bench: Workbench, range: Placed): void {
  summariseAtoms(bench, { first: range.first, last: rangeAfter(bench, range)?.last ?? range.last });
}

export function moveRangeEdge(bench: Workbench, key: string, edge: 'first' | 'last', to: number): void {
  const ranges = moveEdge(bench.ranges, bench.atoms, key, edge, to);
  if (ranges.some((range, at) => range !== bench.ranges[at])) bench.setRanges(ranges, `${key} ${edge}`);
}

export function removeRange(bench: Workbench, key: string): void {
  const index = bench.ranges.findIndex((range) => range.key === key);
  bench.editor.edit((draft) => ({ ...draft, ranges: draft.ranges.filter((range) => range.key !== key) }));
  bench.activeKey = (bench.ranges[index] ?? bench.ranges.at(-1))?.key;
}

/** Adds a factual summary to what the range already says. */
export async function writeFacts(bench: Workbench, { key }: Placed): Promise<void> {
  const index = bench.ranges.findIndex((range) => range.key === key);
  const written = await backend.summarise({ ...bench.at, ranges: bench.settledRanges(), index });
  const range = bench.ranges.find((other) => other.key === key);
  const lines = written.summary.split('\n').filter((line) => !range?.summary.includes(line));
  if (range)
    bench.reword(key, {
      topic: range.topic || written.topic,
      summary: [range.summary.trim(), ...lines].filter(Boolean).join('\n'),
    });
}
