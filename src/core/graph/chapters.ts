import { groupBy } from '../group.ts';
import { Kind } from '../session/skeleton.ts';
import { isTurn, startsBranch, type Turns } from './turns.ts';

export interface Chapter {
  /** Counted from the root, along the path to it. */
  number: number;
  cause: 'branch' | 'compaction' | 'label' | 'pause';
  pauseMs: number;
}

/** An hour's pause ends any chapter. The more turns it has, the shorter the pause that does, down to three minutes. */
const PAUSE_MS = { longest: 60 * 60_000, shortest: 3 * 60_000 };
const COMMIT_LABEL = /^(midcompact|deletion|trim|undone) /;

/** By row, the entries in it that have a label. A commit's own label only repeats what its row says. */
export function labelledIn({ graph: { labels, skeleton }, rowOf }: Turns): Map<number, number[]> {
  const isOwn = (entry: number): boolean =>
    skeleton.kind[entry] <= Kind.otherMessage || !COMMIT_LABEL.test(labels.get(entry)?.label ?? '');
  return groupBy([...labels.keys()].filter(isOwn), (entry) => rowOf[entry]);
}

/** The chapters by their first row. A compaction ends the chapter that it summarises. */
export function chaptersOf(turns: Turns, labelled = labelledIn(turns)): Map<number, Chapter> {
  const { rows, node, parentRow } = turns;
  const { kind, time, count } = turns.graph.skeleton;
  const chapters = new Map<number, Chapter>();
  const numbers = new Int32Array(rows);
  const lengths = new Int32Array(rows);
  const isCompacted = new Uint8Array(rows);

  function causeAt(row: number, pauseMs: number): Chapter['cause'] | undefined {
    const above = parentRow[row];
    if (startsBranch(turns, row)) return 'branch';
    if (!isTurn(turns, row)) return undefined;
    if (isCompacted[above]) return 'compaction';
    if (lengths[above] === 0) return undefined;
    if (labelled.has(row)) return 'label';
    const isLong = pauseMs >= Math.max(PAUSE_MS.longest / lengths[above], PAUSE_MS.shortest);
    return isLong && kind[node[row]] === Kind.user ? 'pause' : undefined;
  }

  const saidAt = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    if (node[row] >= count) continue;
    const above = parentRow[row];
    const pauseMs = saidAt[above] > 0 ? time[node[row]] - saidAt[above] : 0;
    const cause = causeAt(row, pauseMs);
    saidAt[row] = above < 0 || isTurn(turns, row) ? time[lastSaid(turns, row)] : saidAt[above];
    numbers[row] = (numbers[above] ?? 0) + (cause ? 1 : 0);
    lengths[row] = (cause ? 0 : lengths[above]) + (kind[node[row]] === Kind.user ? 1 : 0);
    if (cause) chapters.set(row, { number: numbers[row], cause, pauseMs });
    if (kind[node[row]] === Kind.compaction || (!cause && !isTurn(turns, row) && isCompacted[above]))
      isCompacted[row] = 1;
  }
  return chapters;
}

/** A row's last message. A label or a name may have been written long after it. */
export function lastSaid({ node, last, graph }: Turns, row: number): number {
  let entry = last[row];
  while (entry !== node[row] && graph.skeleton.kind[entry] > Kind.bash) entry = graph.parent[entry];
  return entry;
}

/** A row and those after it on its branch, up to one that `stops` has. */
export function rowsFrom({ next }: Turns, first: number, stops?: { has(row: number): boolean }): number[] {
  const rows = [first];
  for (let row = next[first]; row >= 0 && !stops?.has(row); row = next[row]) rows.push(row);
  return rows;
}
