import { overlaps, type Bounds } from '../../core/change/ranges.ts';
import { PROTECTIONS } from '../../core/context/atoms.ts';
import { keepEntries, releaseEntries } from '../../core/draft/choices.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { cover, keep, moveEdge, type Placed } from '../../core/draft/edit-ranges.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Workbench } from '../draft/workbench.svelte.ts';
import { backend } from '../state/backend.ts';
import { plural, say, t } from '../state/i18n.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';

const newKey = (): string => crypto.randomUUID();

/** Makes the atoms a range, and says why if a protected one splits it. */
export function summariseAtoms(bench: Workbench, atoms: Bounds): void {
  if (!bench.isReady) return;
  const ranges = cover(bench.ranges, bench.atoms, atoms.first, atoms.last, newKey);
  const made = ranges.filter((range) => overlaps(range, atoms));
  const blocked = bench.atoms
    .slice(atoms.first, atoms.last + 1)
    .flatMap(({ protection }) => (protection ? { reason: say(PROTECTIONS[protection]) } : []));
  if (made.length === 0) {
    const text = blocked[0]
      ? t('Can’t compress: {reason}', blocked[0])
      : t('Can’t compress only shell commands or failed replies: Pi sends no summary in those.');
    return toasts.show({ text, failure: true });
  }
  if (blocked.length > 0) {
    const text = plural(
      blocked.length,
      'The summary goes around one message: {reason}.',
      'The summaries go around {count} messages. The first: {reason}.',
      blocked[0],
    );
    toasts.show({ text, remark: true });
  }
  bench.setRanges(ranges);
  bench.activate(made[0]);
  bench.focusField('summary');
}

/**
 * Makes an edit that takes some atoms out of suggested summaries. Those cannot be split, so they go, and the
 * suggestion is made again for the rest, at a size that is larger by `tokens`.
 */
export async function dissolving(
  bench: Workbench,
  dissolved: Placed[],
  tokens: number,
  change: (draft: Draft) => Draft,
): Promise<void> {
  const { editor, figures, sizing } = bench;
  if (dissolved.length === 0) return editor.edit(change);
  const size = figures.outlook.after - figures.later + tokens;
  const keys = new Set(dissolved.map(({ key }) => key));
  const step = newKey();
  editor.edit((draft) => {
    const changed = change(draft);
    return { ...changed, ranges: changed.ranges.filter(({ key }) => !keys.has(key)) };
  }, step);
  await sizing.set(size, step);
}

/** Keeps atoms word for word, whatever had been planned for them, and from every later suggestion. */
export async function keepAtoms(bench: Workbench, atoms: Bounds): Promise<void> {
  if (!bench.isReady) return;
  const { first, last } = atoms;
  const dissolved = bench.ranges.filter(
    (range) => range.author === 'suggestion' && overlaps(range, atoms) && (range.first < first || last < range.last),
  );
  const others = bench.ranges.filter((range) => !dissolved.includes(range));
  const ranges = keep(others, bench.atoms, first, last, newKey);
  const returning = bench.figures.before(atoms) - bench.figures.after(atoms);
  await dissolving(bench, dissolved, returning, (draft) =>
    keepEntries(bench.withRanges(draft, ranges), bench.idsIn(atoms)),
  );
}

/** Forgets what was kept or cut by hand in some atoms, and lets the suggestion decide. */
export async function releaseAtoms(bench: Workbench, atoms: Bounds): Promise<void> {
  const step = newKey();
  bench.editor.edit((draft) => releaseEntries(draft, bench.idsIn(atoms)), step);
  if (bench.sizing.size !== undefined) await bench.sizing.set(bench.sizing.size, step);
}

/** The first row of a suggested summary stands for all of it, so that one key takes back any suggested change. */
export function subjectToKeep({ active, selection, cursor, origin }: Workbench): Bounds | undefined {
  return active?.author === 'suggestion' && cursor === active.first && origin === cursor ? active : selection;
}

/** The atoms of a turn less its prompt, or any others as they are. */
export function workIn({ folds, atoms }: Workbench, { first, last }: Bounds): Bounds {
  const isTurn = folds.turnOf[first].last === last && last > first && atoms[first].kind === 'user';
  return { first: isTurn ? first + 1 : first, last };
}

export function canSplit({ ranges, owners, cursor }: Workbench): boolean {
  return cursor > (ranges[owners[cursor]]?.first ?? Infinity);
}

export function splitAtCursor(bench: Workbench): void {
  bench.setRanges(keep(bench.ranges, bench.atoms, bench.cursor, bench.cursor - 1, newKey));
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

/** A suggested one would come back with the next size, so its atoms are kept. */
export async function removeRange(bench: Workbench, key: string): Promise<void> {
  const range = bench.ranges.find((other) => other.key === key);
  if (range?.author === 'suggestion') return keepAtoms(bench, range);
  bench.editor.edit((draft) => ({ ...draft, ranges: draft.ranges.filter((other) => other.key !== key) }));
}

export function addToSummary(bench: Workbench, { key, summary }: Placed, text: string): void {
  bench.reword(key, { summary: [summary.trimEnd(), text].filter(Boolean).join('\n').slice(0, LIMITS.summaryChars) });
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
