import type { Bounds } from '../change/ranges.ts';
import type { AtomRow } from './timeline.ts';

/** A turn for each prompt, and one for what stands before the first. */
export function turnsOf(atoms: Pick<AtomRow, 'kind'>[]): Bounds[] {
  const starts = atoms.flatMap(({ kind }, at) => (kind === 'user' || at === 0 ? at : []));
  return starts.map((first, turn) => ({ first, last: (starts[turn + 1] ?? atoms.length) - 1 }));
}
