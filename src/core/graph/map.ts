import { hierarchy } from 'd3-hierarchy';
import type { Outline } from './outline.ts';

/** The nodes that follow each other in one lane of the outline, collapsed to a line. */
export interface Run {
  firstRow: number;
  lastRow: number;
  /** From where it forks off to its last node, as fractions of the longest path. */
  from: number;
  to: number;
  /** 0 is the main line. Others lie above and below it. */
  track: number;
  parent?: Run;
  children: Run[];
}

export interface TreeMap {
  outline: Outline;
  runs: Run[];
  /** By row. */
  runOf: Int32Array;
  /** The work on the longest path. */
  longest: number;
  top: number;
  bottom: number;
}

/** Past this many tracks on a side, runs share one. */
const TRACKS = 100;
/** The room that a short run and the gap after it take, unless there are too many to fit. */
const ROOM = 0.08;

function collapse(outline: Outline): Pick<TreeMap, 'runs' | 'runOf' | 'longest'> {
  const { rows, node, parentRow, lane, graph } = outline;
  const runs: Run[] = [];
  const runOf = new Int32Array(rows);
  const { work } = graph;
  for (let row = 0; row < rows; row++) {
    const above = parentRow[row];

    if (above >= 0 && lane[above] === lane[row]) {
      runs[(runOf[row] = runOf[above])].lastRow = row;
    } else {
      const parent = above < 0 ? undefined : runs[runOf[above]];
      runOf[row] = runs.push({ firstRow: row, lastRow: row, from: 0, to: 0, track: 0, parent, children: [] }) - 1;
      parent?.children.push(runs[runOf[row]]);
    }
  }

  const longest = runs.reduce((most, { lastRow }) => Math.max(most, work[node[lastRow]]), 1);
  for (const run of runs) {
    run.from = work[node[run.parent ? parentRow[run.firstRow] : run.firstRow]] / longest;
    run.to = work[node[run.lastRow]] / longest;
  }
  return { runs, runOf, longest };
}

/** Lays the runs out from right to left, each on the nearest free track outside its parent's. */
export function mapOf(outline: Outline): TreeMap {
  const map: TreeMap = { outline, ...collapse(outline), top: 0, bottom: 0 };
  const room = Math.min(ROOM, 2 / map.runs.length);
  const takenFrom = new Float64Array(2 * TRACKS + 1).fill(Infinity);

  function trackFor({ to, parent }: Run): number {
    const base = parent?.track ?? 0;
    const sides = base === 0 ? [1, -1] : [Math.sign(base)];
    let emptiest = sides[0] * TRACKS;
    for (let distance = parent ? Math.abs(base) + 1 : 0; distance <= TRACKS; distance++) {
      for (const side of sides) {
        const track = side * distance;
        if (takenFrom[track + TRACKS] > to + room) return track;
        if (takenFrom[track + TRACKS] > takenFrom[emptiest + TRACKS]) emptiest = track;
      }
    }
    return emptiest;
  }

  const roots = map.runs.filter(({ parent }) => !parent);
  hierarchy({ children: roots } as Run, ({ children }) => children.toReversed()).eachBefore(({ data: run, depth }) => {
    if (depth === 0) return;
    run.track = trackFor(run);
    takenFrom[run.track + TRACKS] = Math.min(run.from, takenFrom[run.track + TRACKS]);
    map.top = Math.min(map.top, run.track);
    map.bottom = Math.max(map.bottom, run.track);
  });
  return map;
}
