/** One text with what stays and what goes in a single column, and its long stretches folded. */
import type { LineCut } from '../trim/cuts.ts';
import type { Lines } from './edit-lines.ts';

export type AlignedRow =
  /** Of a line that goes, the first `column` characters may stay. */
  | (Lines & { kind: 'line'; goes: boolean; column?: number })
  /** Lines that stay, out of sight. */
  | (Lines & { kind: 'fold'; goes: false })
  /** Closes a cut, of whose lines `hidden` are out of sight. */
  | (Lines & { kind: 'cut'; goes: true; hidden: number; names: string[] });

/** The lines shown at each end of a stretch that stays, and at the start of a cut. */
const AROUND = 2;
const OF_A_CUT = 3;
/** Fewer lines than this are not worth a fold. */
const LEAST_FOLDED = 3;

/**
 * `cuts` are in order and apart. `shown` are the lines that the reader has asked to see. A text that all stays or all
 * goes shows its first `opening` lines.
 */
export function alignedRows(count: number, cuts: LineCut[], shown: ReadonlySet<number>, opening: number): AlignedRow[] {
  const rows: AlignedRow[] = [];
  const addLine = (line: number, goes: boolean, column?: number): void =>
    void rows.push({ kind: 'line', from: line, to: line, goes, column });

  const addStaying = (from: number, to: number): void => {
    const head = cuts.length === 0 ? opening : AROUND;
    const isHidden = (line: number): boolean => line >= from + head && line <= to - AROUND && !shown.has(line);
    for (let line = from; line <= to; line++) {
      let end = line;
      while (isHidden(end)) end++;
      if (end - line < LEAST_FOLDED) addLine(line, false);
      else {
        rows.push({ kind: 'fold', from: line, to: end - 1, goes: false });
        line = end - 1;
      }
    }
  };

  const addCut = ({ from, to, column, names = [] }: LineCut): void => {
    const size = to - from + 1;
    const head = size === count ? opening : OF_A_CUT;
    let hidden = 0;
    for (let line = from; line <= to; line++) {
      if (size < head + LEAST_FOLDED || line < from + head || shown.has(line)) addLine(line, true, column);
      else hidden++;
    }
    const isLong = size >= head + LEAST_FOLDED;
    if (isLong || names.length > 0) rows.push({ kind: 'cut', from, to, goes: true, hidden, names });
  };

  let next = 1;
  for (const cut of cuts) {
    addStaying(next, cut.from - 1);
    addCut(cut);
    next = cut.to + 1;
  }
  addStaying(next, count);
  return rows;
}
