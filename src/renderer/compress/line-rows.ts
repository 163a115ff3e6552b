/** The rows of the aligned view: each block of the selection, and under it its lines. */
import type { Content } from '../../core/contract/compress.ts';
import { keyOfTarget } from '../../core/deletion/target.ts';
import { alignedRows, type AlignedRow } from '../../core/draft/aligned.ts';
import { cutsIn, keyOfText, type EntryText } from '../../core/draft/edit-lines.ts';
import type { DeletionTarget } from '../../core/session/entry.ts';
import type { Trim } from '../../core/trim/trim.ts';

interface OfContent {
  content: Content;
  /** Whether the whole block goes. */
  isGone: boolean;
}

export type TextRow = OfContent & AlignedRow & { text: EntryText; lines: string[]; label?: string };
export type LineRow = (OfContent & { kind: 'block' }) | (OfContent & { kind: 'argument'; label: string }) | TextRow;

/** The lines that a text opens with, among other long ones and alone. */
const LEAST_OPENING = 4;
const MOST_OPENING = 16;

const NONE: ReadonlySet<number> = new Set();
const split = new WeakMap<EntryText, string[]>();

function linesOf(text: EntryText): string[] {
  const lines = split.get(text) ?? text.text.split('\n');
  split.set(text, lines);
  return lines;
}

/** With `gone` as `all`, a summary replaces everything. `shown` has the unfolded lines of each text. */
export function lineRows(
  contents: Content[],
  trims: Trim[],
  gone: DeletionTarget[] | 'all',
  shown: ReadonlyMap<string, ReadonlySet<number>>,
): LineRow[] {
  const goneKeys = new Set(gone === 'all' ? [] : gone.map(keyOfTarget));
  const long = contents.flatMap(({ texts }) => texts).filter((text) => linesOf(text).length > LEAST_OPENING);
  const opening = long.length > 1 ? LEAST_OPENING : MOST_OPENING;
  return contents.flatMap((content): LineRow[] => {
    const { target } = content;
    const isGone = gone === 'all' || goneKeys.has(target.entryId) || goneKeys.has(keyOfTarget(target));
    const rows = content.texts.flatMap((text): LineRow[] => {
      const lines = linesOf(text);
      const cuts = isGone ? [{ from: 1, to: lines.length }] : cutsIn(trims, text);
      const own = alignedRows(lines.length, cuts, shown.get(keyOfText(text)) ?? NONE, opening);
      const label = text.argument?.join('.');
      if (lines.length === 1) return own.map((row) => ({ ...row, content, isGone, text, lines, label }));
      const heading: LineRow[] = label ? [{ kind: 'argument', content, isGone, label }] : [];
      return [...heading, ...own.map((row) => ({ ...row, content, isGone, text, lines }))];
    });
    return [{ kind: 'block', content, isGone }, ...rows];
  });
}
