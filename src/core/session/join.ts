import { blankColumns, copyColumns, emptySkeleton, type Skeleton } from './skeleton.ts';

/** The skeleton of a stretch of a file, read as if nothing came before it, and how many lines do. */
export interface Stretch {
  skeleton: Skeleton;
  linesBefore: number;
}

/** Puts stretches end to end. An entry whose parent is in another stretch is still listed as unlinked. */
export function joinStretches(stretches: Stretch[]): Skeleton {
  const total = stretches.reduce((sum, { skeleton }) => sum + skeleton.count, 0);
  const whole: Skeleton = { ...emptySkeleton(), ...blankColumns(total) };
  for (const { skeleton, linesBefore } of stretches) {
    const base = whole.count;
    copyColumns(skeleton, whole, { at: base });
    whole.count += skeleton.count;
    for (let at = base; at < whole.count; at++) {
      if (whole.parent[at] >= 0) whole.parent[at] += base;
      whole.line[at] += linesBefore;
      whole.ids.push(skeleton.ids.of(at - base));
    }
    for (const [at, note] of Object.entries(skeleton.notes)) whole.notes[base + Number(at)] = note;
    for (const [at, id] of Object.entries(skeleton.unlinked)) whole.unlinked[base + Number(at)] = id;
    for (const batch of skeleton.batches)
      whole.batches.push({ ...batch, first: base + batch.first, last: base + batch.last });
    for (const fault of skeleton.faults) whole.faults.push({ ...fault, line: linesBefore + fault.line });
  }
  return whole;
}
