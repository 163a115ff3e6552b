import type { Skeleton } from '../session/skeleton.ts';
import type { Omissions } from '../transcript/omissions.ts';
import type { Outline } from './outline.ts';

/** What covers an entry. An anchor covers the context that its draft is made from. */
export const Span = { compacted: 1, block: 2, trim: 4, deletion: 8, draft: 16, anchor: 32 } as const;

/** A draft as far as it can be drawn: ids of its anchor, of the ends of its ranges, and of what it deletes or trims. */
export interface DraftSpans {
  anchor: string;
  ranges: { start: string; end: string }[];
  deletions?: { entryId: string }[];
  trims?: { entryId: string }[];
}

export interface Covering {
  path: Int32Array;
  /** How many entries at the start of the path a compaction replaced. */
  cut: number;
  omissions?: Omissions;
  drafts: DraftSpans[];
}

/** By entry, the spans that cover it on a branch. */
export function spansOn({ count, ids }: Skeleton, { path, cut, omissions, drafts }: Covering): Uint8Array {
  const spans = new Uint8Array(count);
  const cover = (first: number, last: number, span: number): void => {
    for (let depth = first; depth <= last; depth++) spans[path[depth]] |= span;
  };
  cover(0, cut - 1, Span.compacted);
  for (const { entries } of omissions?.blocks ?? []) for (const entry of entries) spans[entry] |= Span.block;
  for (const { entry, omitted, trimmed } of omissions?.changed ?? []) {
    if (spans[entry] & Span.block) continue;
    if (omitted) spans[entry] |= Span.deletion;
    else if (trimmed) spans[entry] |= Span.trim;
  }

  const depths = new Map<string, number>();
  for (let depth = cut; drafts.length > 0 && depth < path.length; depth++) depths.set(ids.of(path[depth]), depth);
  for (const { anchor, ranges, deletions = [], trims = [] } of drafts) {
    if (!depths.has(anchor)) continue;
    cover(cut, depths.get(anchor) ?? -1, Span.anchor);
    const singles = [...deletions, ...trims].map(({ entryId }) => ({ start: entryId, end: entryId }));
    for (const { start, end } of [...ranges, ...singles])
      cover(depths.get(start) ?? Infinity, depths.get(end) ?? -1, Span.draft);
  }
  return spans;
}

export function unionOf(spans: Uint8Array): number {
  let union = 0;
  for (let entry = 0; entry < spans.length; entry++) union |= spans[entry];
  return union;
}

/** On a row of another branch, which the spans only pass. */
export const PASSING = 128;

/** By row, the spans that cover any of its entries. */
export function spansByRow({ rows, rowOf, parentRow }: Outline, path: Int32Array, spans: Uint8Array): Uint8Array {
  const byRow = new Uint8Array(rows);
  for (let depth = 0; depth < path.length; depth++) {
    const entry = path[depth];
    if (spans[entry] !== 0 && rowOf[entry] >= 0) byRow[rowOf[entry]] |= spans[entry];
  }
  for (let row = rowOf[path.at(-1) ?? -1] ?? -1; row >= 0 && parentRow[row] >= 0; row = parentRow[row]) {
    const shared = byRow[row] & byRow[parentRow[row]];
    if (shared !== 0) byRow.fill(shared | PASSING, parentRow[row] + 1, row);
  }
  return byRow;
}
