import { DEFAULT_AGENT } from '../../core/agents/agents.ts';
import { TokenEstimator } from '../../core/context/sizes.ts';
import { contextWindow } from '../../core/context/window.ts';
import { chaptersOf } from '../../core/graph/chapters.ts';
import { forkPoints, graphOf } from '../../core/graph/graph.ts';
import { mapOf } from '../../core/graph/map.ts';
import { lineTo } from '../../core/graph/outline.ts';
import { spansByRow, spansOn, unionOf } from '../../core/graph/spans.ts';
import { branchesOf, heaviestOf, turnsOf, weightsOf } from '../../core/graph/turns.ts';
import { blankColumns, emptySkeleton, Flag, Kind, packSkeleton, unpackSkeleton } from '../../core/session/skeleton.ts';
import type { Skeleton } from '../../core/session/skeleton.ts';
import { pathTo, tipOf } from '../../core/session/tree.ts';
import { billOf } from '../../core/story/bill.ts';
import { rowStarts } from '../../core/transcript/rows.ts';
import { barsOf, Scene } from '../story/map-scene.ts';
import { Geometry } from '../tree/geometry.ts';

const ENTRIES = 3000;
const TURN = [
  Kind.user,
  Kind.assistant,
  Kind.toolResult,
  Kind.assistant,
  Kind.toolResult,
  Kind.toolResult,
  Kind.assistant,
];
/** Each takes the place of one prompt in so many. */
const EVENTS = [
  [Kind.compaction, 41],
  [Kind.model, 29],
  [Kind.label, 23],
  [Kind.branchSummary, 37],
] as const;

/** A session with some of all that is common: forks, pauses, failures, cache misses and events. */
export function madeUpSkeleton(): Skeleton {
  const skeleton = { ...emptySkeleton(), ...blankColumns(ENTRIES), count: ENTRIES };
  const { parent, kind, flags, time, tokens, prompt, output, cached, cost, ids, notes } = skeleton;
  for (let at = 0, size = 0; at < ENTRIES; at++) {
    const [turn, step] = [Math.floor(at / TURN.length) + 1, at % TURN.length];
    ids.push(String(at));
    parent[at] = step === 0 && turn % 9 === 0 ? at - 1 - 2 * TURN.length : at - 1;
    kind[at] = (step === 0 && EVENTS.find(([, every]) => turn % every === 0)?.[0]) || TURN[step];
    time[at] = 2e12 + at * 1000 + Math.floor(turn / 7) * 3e6;
    size += tokens[at] = 20 + ((at * 37) % 400);
    if (kind[at] === Kind.assistant) {
      flags[at] = step === TURN.length - 1 ? Flag.text : Flag.calls | (turn % 3 ? 0 : Flag.thinking);
      if (at % 101 === 0) flags[at] |= Flag.unsent;
      [prompt[at], output[at], cost[at]] = [size * 1.1, tokens[at] * (turn % 4), size / 1e6];
      cached[at] = turn % 31 ? prompt[at] - 500 : 0;
    } else if (kind[at] === Kind.compaction) {
      notes[at] = { type: 'compaction', firstKeptId: String(at - TURN.length), tokensBefore: size, form: 'summary' };
      size = 3000;
    } else if (kind[at] === Kind.label) notes[at] = { type: 'label', targetId: String(at - 1), label: 'a' };
    else if (kind[at] === Kind.model) notes[at] = { type: 'setting', value: 'a' };
  }
  return unpackSkeleton(packSkeleton(skeleton));
}

/** The passes over a whole tree that come before its story or transcript is drawn. */
export function rehearse(skeleton: Skeleton): unknown[] {
  // Another branch first, or the path would be remembered.
  pathTo(skeleton, 0);
  const path = pathTo(skeleton, tipOf(skeleton));
  const graph = graphOf(skeleton);
  const turns = turnsOf(graph);
  const story = { turns, chapters: chaptersOf(turns), branches: branchesOf(turns) };
  const estimator = new TokenEstimator(skeleton, path, DEFAULT_AGENT);
  const spans = spansOn(skeleton, { path, cut: contextWindow(skeleton, path, DEFAULT_AGENT).cut, drafts: [] });
  const map = mapOf(turns);
  const scene = new Scene(graph, map, { width: 999, top: 20, base: 56, bottom: 78, gap: 7 });
  const shown = { story, outline: turns, level: 'turns', isStory: true, isOpen: () => false } as const;
  return [
    [estimator, scene, scene.lines(), barsOf(graph, map, 999, path, estimator.curve, spans)],
    [billOf(skeleton, path), heaviestOf(turns, weightsOf(turns, path, estimator).stored)],
    [unionOf(spans), spansByRow(turns, path, spans), lineTo(turns, tipOf(skeleton))],
    [new Geometry(shown, false), new Geometry(shown, true), rowStarts(skeleton, path), forkPoints(graph)],
  ];
}
