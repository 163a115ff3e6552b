import { hierarchy } from 'd3-hierarchy';
import { Trait } from './graph.ts';
import { branchesOf, type Turns } from './turns.ts';

/** A branch as a line. */
export interface Run {
  firstRow: number;
  /** From where it forks off to its last node, as fractions of the longest path. */
  from: number;
  to: number;
  /** 0 is the main line. The others lie below it. */
  track: number;
  isPlanning: boolean;
  parent?: Run;
  children: Run[];
}

export interface TreeMap {
  /** By the first node of each branch. */
  runs: Map<number, Run>;
  /** The work on the longest path. */
  longest: number;
  tracks: number;
}

/** Past this many tracks, runs share one. */
const TRACKS = 100;
/** The room that a short run and its name take, unless there are too many to fit. */
const ROOM = 0.3;

function collapse(turns: Turns): Omit<TreeMap, 'tracks'> {
  const { node, next, last, graph } = turns;
  const { branch, parent, work, traits } = graph;
  const runs = new Map<number, Run>();
  let longest = 1;
  for (const firstRow of branchesOf(turns)) {
    let lastRow = firstRow;
    while (next[lastRow] >= 0) lastRow = next[lastRow];
    const first = branch[node[firstRow]];
    const run: Run = {
      firstRow,
      from: work[parent[first] < 0 ? first : parent[first]],
      to: work[last[lastRow]],
      track: 0,
      isPlanning: (traits[node[firstRow]] & Trait.planning) !== 0,
      parent: runs.get(branch[parent[first]]),
      children: [],
    };
    run.parent?.children.push(run);
    runs.set(first, run);
    longest = Math.max(longest, run.to);
  }
  for (const run of runs.values()) {
    run.from /= longest;
    run.to /= longest;
  }
  return { runs, longest };
}

/** Lays the branches out from right to left, each on the nearest free track below its parent's. */
export function mapOf(turns: Turns): TreeMap {
  const map: TreeMap = { ...collapse(turns), tracks: 1 };
  const room = Math.min(ROOM, 3 / map.runs.size);
  const takenFrom = new Float64Array(TRACKS).fill(Infinity);

  function trackFor({ from, to, parent }: Run): number {
    let emptiest = TRACKS - 1;
    for (let track = parent ? parent.track + 1 : 0; track < TRACKS; track++) {
      if (takenFrom[track] >= (parent ? Math.max(to + room / 10, from + room) : to)) return track;
      if (takenFrom[track] > takenFrom[emptiest]) emptiest = track;
    }
    return emptiest;
  }

  const roots = [...map.runs.values()].filter(({ parent }) => !parent);
  hierarchy({ children: roots } as Run, ({ children }) => children.toReversed()).eachBefore(({ data: run, depth }) => {
    if (depth === 0) return;
    run.track = trackFor(run);
    takenFrom[run.track] = Math.min(run.from, takenFrom[run.track]);
    map.tracks = Math.max(map.tracks, run.track + 1);
  });
  return map;
}
