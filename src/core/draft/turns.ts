import type { Atoms } from './listed-changes.ts';
import type { AtomRow } from './timeline.ts';

/** A turn for each prompt, and one for what stands before the first. */
export function turnsOf(atoms: Pick<AtomRow, 'kind'>[]): Atoms[] {
  const starts = atoms.flatMap(({ kind }, at) => (kind === 'user' || at === 0 ? at : []));
  return starts.map((first, turn) => ({ first, last: (starts[turn + 1] ?? atoms.length) - 1 }));
}
