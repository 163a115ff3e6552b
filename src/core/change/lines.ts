import { CUSTOM, type BatchStamp, type Entry } from '../session/entry.ts';
import type { Session } from '../session/session.ts';
import { tipOf } from '../session/tree.ts';
import type { Line, Writer } from './outcome.ts';

export interface BatchText {
  parent: number;
  lines: Line[];
  /** A label for the last line. It is no step of the batch, since forks drop labels. */
  label?: string;
  /** What the first line's stamp says beyond its place in the batch. */
  opening: Partial<BatchStamp>;
}

/** The lines of a batch as entries, each a child of the one before, and each stamped. */
export function entriesOf(
  { skeleton }: Session,
  { parent, lines, label, opening }: BatchText,
  writer: Writer,
): Entry[] {
  const { batch, now, inPi } = writer;
  const after = skeleton.ids.of(tipOf(skeleton)) ?? null;
  const first: BatchStamp = { version: 1, batch, step: 0, steps: lines.length + (inPi ? 1 : 0), after, ...opening };
  const entries: Entry[] = [];
  const add = ({ copyOf, ...line }: Line): void => {
    const parentId = entries.at(-1)?.id ?? skeleton.ids.of(parent) ?? null;
    // Pi's lines start with these fields, and a repair finds a lost line by that.
    const head = { type: line.type, id: line.id ?? writer.newId(), parentId, timestamp: now };
    const entry: Entry = { ...head, ...line };
    const stamp: BatchStamp = entries.length === 0 ? first : { version: 1, batch, step: entries.length };
    entries.push(inPi ? entry : { ...entry, coppice: { ...stamp, copyOf } });
  };
  if (inPi) add({ type: 'custom', customType: CUSTOM.marker, data: { version: 1, coppice: first } });
  lines.forEach(add);
  if (label) add({ type: 'label', targetId: entries[entries.length - 1].id, label });
  return entries;
}
