import { Flag, Kind } from '../session/skeleton.ts';
import { Trait, type Graph } from './graph.ts';

/** Pi's five, in the order that it cycles through them. */
export const FILTERS = ['default', 'no-tools', 'user-only', 'labeled-only', 'all'] as const;
export type Filter = (typeof FILTERS)[number];

export const DAMAGED = Flag.orphan | Flag.cycle | Flag.repeatedId;

const bits = (...kinds: Kind[]): number => kinds.reduce<number>((mask, kind) => mask | (1 << kind), 0);

const BOOKKEEPING = bits(
  Kind.contextEdit,
  Kind.label,
  Kind.name,
  Kind.thinkingLevel,
  Kind.usage,
  Kind.marker,
  Kind.sizeReply,
  Kind.custom,
);

export function isBookkeeping(kind: number): boolean {
  return ((1 << kind) & BOOKKEEPING) !== 0;
}

export interface PickOptions {
  filter: Filter;
  /** 1 for each entry that a search found. Without it nothing is being searched for. */
  found?: Uint8Array;
  /** Nodes whose descendants are hidden. */
  folded?: ReadonlySet<number>;
  /** The first entries of the runs of tool calls that are shown call by call. */
  opened?: ReadonlySet<number>;
}

/** By the entry that starts a run of tool calls: how many it has, how many failed, and the last of them. */
export interface CallRuns {
  calls: Int32Array;
  failures: Int32Array;
  lastCall: Int32Array;
}

/** The nodes that get a row, parents first, each with the nearest pick above it or -1. */
export interface Picks extends CallRuns {
  count: number;
  node: Int32Array;
  above: Int32Array;
  /** By node: its own pick, or the nearest above it. */
  standIn: Int32Array;
}

const Verdict = { hidden: 0, shown: 1, call: 2 } as const;

/** What each filter shows: entries of some kinds, and whatever has some traits or flags. */
const RULES: Record<Filter, { kinds: number; traits: number; flags: number }> = {
  default: { kinds: ~BOOKKEEPING, traits: Trait.labelled | Trait.anchor, flags: DAMAGED },
  'no-tools': { kinds: ~(BOOKKEEPING | bits(Kind.toolResult)), traits: Trait.labelled | Trait.anchor, flags: DAMAGED },
  'user-only': { kinds: bits(Kind.user), traits: 0, flags: 0 },
  'labeled-only': { kinds: 0, traits: Trait.labelled, flags: 0 },
  all: { kinds: ~0, traits: 0, flags: 0 },
};

/** A reply that only calls tools is told by its results, unless a search found something in it. */
function judge({ skeleton: { kind, flags, count }, traits }: Graph, filter: Filter, isSearch: boolean): Uint8Array {
  const verdicts = new Uint8Array(traits.length).fill(Verdict.shown);
  const { kinds, traits: marks, flags: faults } = RULES[filter];
  const quiet = filter === 'all' || isSearch ? -1 : Kind.assistant;
  const gathered = filter === 'default' && !isSearch ? Kind.toolResult : -1;
  for (let entry = 0; entry < count; entry++) {
    if ((traits[entry] & marks) | (flags[entry] & faults)) continue;
    const own = kind[entry];
    if (own === gathered) verdicts[entry] = Verdict.call;
    else if (own === quiet && !(flags[entry] & (Flag.text | Flag.unsent)) && traits[entry] & Trait.hasChild)
      verdicts[entry] = Verdict.hidden;
    else verdicts[entry] = (kinds >> own) & 1;
  }
  return verdicts;
}

/** Hides what is under the folded nodes that are shown. */
function fold({ order, parent }: Graph, verdicts: Uint8Array, folded: ReadonlySet<number>): void {
  const closed = new Uint8Array(verdicts.length);
  for (const node of folded) closed[node] = verdicts[node];
  for (let step = 0; step < order.length; step++) {
    const node = order[step];
    if (parent[node] < 0 || !closed[parent[node]]) continue;
    closed[node] = 1;
    verdicts[node] = Verdict.hidden;
  }
}

function gather(
  { order, parent, traits, skeleton: { flags } }: Graph,
  verdicts: Uint8Array,
  isOpened: Uint8Array,
): Picks {
  const [node, above, standIn, calls, failures, lastCall, runThrough] = Array.from(
    { length: 7 },
    () => new Int32Array(order.length),
  );
  let count = 0;
  for (let step = 0; step < order.length; step++) {
    const at = order[step];
    const from = parent[at];
    const verdict = verdicts[at];
    const nearest = from < 0 ? -1 : standIn[from];
    let run = from < 0 || verdict === Verdict.shown || traits[from] & Trait.forks ? -1 : runThrough[from];
    if (verdict === Verdict.call) {
      if (run < 0) run = at;
      calls[run]++;
      lastCall[run] = at;
      failures[run] += flags[at] & Flag.failure ? 1 : 0;
    }
    runThrough[at] = run;
    standIn[at] = nearest;
    if (verdict === Verdict.hidden || (verdict === Verdict.call && run !== at && !isOpened[run])) continue;
    node[count] = at;
    above[count] = nearest;
    standIn[at] = count++;
  }
  return { count, node, above, standIn, calls, failures, lastCall };
}

export function pickRows(graph: Graph, { filter, found, folded, opened }: PickOptions): Picks {
  const verdicts = judge(graph, filter, found !== undefined);
  const entries = graph.skeleton.count;
  if (found) for (let at = 0; at < graph.count; at++) if (at >= entries || !found[at]) verdicts[at] = Verdict.hidden;
  if (folded?.size) fold(graph, verdicts, folded);
  const isOpened = new Uint8Array(graph.count);
  for (const first of opened ?? []) isOpened[first] = 1;
  return gather(graph, verdicts, isOpened);
}
