import { Flag, Kind, notesOf, type Skeleton } from '../session/skeleton.ts';
import { tipOf } from '../session/tree.ts';

export type PlanState = 'open' | 'committed' | 'abandoned';

export const Trait = {
  resumePath: 1,
  planning: 2,
  anchor: 4,
  labelled: 8,
  hasChild: 16,
  /** Something was said or done at it or below it. Bookkeeping alone makes no branch. */
  alive: 32,
} as const;

/** Counted for every message on top of its tokens, so that one without any still has a place on the map. */
const ENTRY_WORK = 25;

/**
 * A session's tree with what the views need to know of each node. The first nodes are the entries, by position.
 * After them come the pending nodes: things that hang on an entry but are not in the file, such as unsent drafts.
 */
export interface Graph {
  skeleton: Skeleton;
  count: number;
  parent: Int32Array;
  /** Every node, each after its parent. */
  order: Int32Array;
  traits: Uint8Array;
  /** The first node of each node's branch. A branch goes on through the child that Pi resumes, or else the longest. */
  branch: Int32Array;
  /** The work from the root down to each node, in about tokens. */
  work: Float64Array;
  labels: Map<number, { label: string; time: number }>;
  /** By the entry that starts the planning branch. */
  plans: Map<number, PlanState>;
  /** How many nodes it took over from an earlier graph, where they stand as they did. */
  kept: number;
}

export function kindBits(...kinds: Kind[]): number {
  return kinds.reduce<number>((mask, kind) => mask | (1 << kind), 0);
}

function placeParentsFirst(parent: Int32Array, order: Int32Array): void {
  const placed = new Uint8Array(parent.length);
  let filled = 0;
  for (let node = 0; node < parent.length; node++) {
    if (!placed[node] && parent[node] < node) {
      placed[(order[filled++] = node)] = 1;
      continue;
    }
    const from = filled;
    for (let at = node; at >= 0 && !placed[at]; at = parent[at]) placed[(order[filled++] = at)] = 1;
    if (filled - from > 1) order.subarray(from, filled).reverse();
  }
}

const SUBSTANCE = kindBits(
  Kind.user,
  Kind.assistant,
  Kind.toolResult,
  Kind.bash,
  Kind.branchSummary,
  Kind.compaction,
  Kind.deletion,
  Kind.transaction,
  Kind.state,
);

/** Marks what is alive, and gives the child in which each entry's branch goes on, or -1. */
function mainChildren({ skeleton: { kind, count }, order, parent, traits }: Graph): Int32Array {
  const main = new Int32Array(order.length).fill(-1);
  const size = new Int32Array(order.length);
  const heaviest = new Int32Array(order.length);
  for (let step = order.length - 1; step >= 0; step--) {
    const node = order[step];
    if (node >= count) continue;
    size[node] += (SUBSTANCE >> kind[node]) & 1;
    if (size[node] > 0) traits[node] |= Trait.alive;
    const above = parent[node];
    if (above < 0) continue;
    size[above] += size[node];
    traits[above] |= Trait.hasChild;
    let weight = 1;
    if (size[node] > 0 && traits[node] & Trait.resumePath) weight = count + 3;
    else if (size[node] > 0) weight = kind[node] === Kind.transaction ? 2 : size[node] + 2;
    if (weight <= heaviest[above]) continue;
    heaviest[above] = weight;
    main[above] = node;
  }
  return main;
}

/** Without `main`, each node goes on in its parent's branch. */
function measure({ skeleton, order, parent, traits, branch, work, kept }: Graph, main?: Int32Array): void {
  const { kind, flags, tokens, count: entries } = skeleton;
  for (let step = kept; step < order.length; step++) {
    const node = order[step];
    const above = parent[node];
    const isPending = node >= entries;
    branch[node] = above >= 0 && (!main || main[above] === node) ? branch[above] : node;
    if (isPending || kind[node] === Kind.transaction) traits[node] |= Trait.planning;
    else if (above >= 0 && kind[node] !== Kind.state) traits[node] |= traits[above] & Trait.planning;
    // What follows a lost line is drawn where the file broke off.
    if (above < 0) work[node] = node > 0 && flags[node] & Flag.orphan ? work[node - 1] : 0;
    else work[node] = work[above] + (isPending || kind[node] > Kind.compaction ? 0 : ENTRY_WORK + tokens[node]);
  }
}

/** Whether a file has only gone on from its tip in a line, so that no node changes its branch or its row. */
function goesOn({ skeleton: earlier, count, traits, branch }: Graph, { ids, parent, kind }: Skeleton): boolean {
  // Whether a deletion is an event depends on the line after it.
  if (ids !== earlier.ids || count !== earlier.count || count === 0 || kind[count - 1] === Kind.deletion) return false;
  for (let at = count - 1; at >= 0 && !(traits[at] & Trait.alive); at = parent[at]) if (branch[at] === at) return false;
  return parent.length >= count && parent.subarray(count).every((above, at) => above === count + at - 1);
}

function build(graph: Graph): void {
  const { skeleton, parent, order, traits } = graph;
  placeParentsFirst(parent, order);
  for (let at = tipOf(skeleton); at >= 0; at = parent[at]) traits[at] = Trait.resumePath;
  measure(graph, mainChildren(graph));
}

function extend(graph: Graph, earlier: Graph): void {
  const { skeleton, count, parent, order, traits } = graph;
  for (const name of ['order', 'traits', 'branch', 'work'] as const) graph[name].set(earlier[name]);
  for (const target of earlier.labels.keys()) traits[target] &= ~Trait.labelled;
  for (let node = (graph.kept = earlier.count); node < count; node++) {
    order[node] = node;
    traits[node] = Trait.resumePath;
    traits[node - 1] |= Trait.hasChild;
    if (!((SUBSTANCE >> skeleton.kind[node]) & 1)) continue;
    for (let at = node; at >= 0 && !(traits[at] & Trait.alive); at = parent[at]) traits[at] |= Trait.alive;
  }
  measure(graph);
}

/** `pendingNodes` gives the entry that each pending node hangs on. `earlier` may spare most of the work. */
export function graphOf(skeleton: Skeleton, pendingNodes: number[] = [], earlier?: Graph): Graph {
  const count = skeleton.count + pendingNodes.length;
  const parent = pendingNodes.length > 0 ? new Int32Array(count) : skeleton.parent;
  if (pendingNodes.length > 0) {
    parent.set(skeleton.parent);
    parent.set(pendingNodes, skeleton.count);
  }
  const traits = new Uint8Array(count);
  const graph: Graph = {
    skeleton,
    count,
    parent,
    traits,
    branch: new Int32Array(count),
    order: new Int32Array(count),
    work: new Float64Array(count),
    labels: new Map(),
    plans: new Map(),
    kept: 0,
  };
  if (earlier && pendingNodes.length === 0 && goesOn(earlier, skeleton)) extend(graph, earlier);
  else build(graph);

  const committed = new Set(notesOf(skeleton, 'state').map(([, note]) => note.transactionId));
  for (const [entry, { targetId, label }] of notesOf(skeleton, 'label')) {
    const target = skeleton.ids.find(targetId, skeleton.count - 1);
    if (target < 0) continue;
    if (label) graph.labels.set(target, { label, time: skeleton.time[entry] });
    else graph.labels.delete(target);
  }
  for (const target of graph.labels.keys()) traits[target] |= Trait.labelled;
  for (const [entry, { id, anchorId }] of notesOf(skeleton, 'transaction')) {
    graph.plans.set(entry, committed.has(id) ? 'committed' : traits[entry] & Trait.resumePath ? 'open' : 'abandoned');
    const anchor = skeleton.ids.find(anchorId, skeleton.count - 1);
    if (anchor >= 0) traits[anchor] |= Trait.anchor;
  }
  return graph;
}

/** The nodes from which a branch starts, with -1 for the roots. Only these can have more than one child. */
export function forkPoints({ count, parent, branch }: Graph): Set<number> {
  const points = new Set<number>();
  for (let node = 0; node < count; node++) if (branch[node] === node) points.add(parent[node]);
  return points;
}
