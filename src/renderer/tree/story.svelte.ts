import { chaptersOf, labelledIn, lastSaid, rowsFrom, type Chapter } from '../../core/graph/chapters.ts';
import { graphOf, type Graph } from '../../core/graph/graph.ts';
import {
  branchesOf,
  heaviestOf,
  isTurn,
  turnsOf,
  weightsOf,
  type Turns,
  type Weights,
} from '../../core/graph/turns.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { billOf, type Bill, type Miss } from '../../core/story/bill.ts';
import { TITLE_PROMPTS } from '../../core/story/tale.ts';
import { backend } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { Query } from '../state/query.svelte.ts';
import { estimatorOf } from '../state/sizes.ts';
import { previewsOf, talesOf, type Previews, type Tales, type Told } from './on-screen.svelte.ts';
import { pendingNodesOf, type PendingNode } from './pending-nodes.ts';

const FEW_CALLS = 30;

export type Reach = 'turn' | 'chapter' | 'branch';

/** A turn, a chapter or a branch, in figures. */
export interface Stretch {
  /** Its rows among the turns, and its first and last entry. */
  rows: number[];
  first: number;
  last: number;
  prompts: number;
  calls: number;
  stored: number;
  sent: number;
  cost: number;
  labelled: number[];
  /** The time of its last message. */
  ended: number;
}

/** The open session as turns, chapters and branches, however they are shown. Make it while a component starts. */
export class Story {
  readonly session: OpenSession;
  readonly #title: Query<string>;

  constructor(session: OpenSession) {
    this.session = session;
    this.#title = new Query(() => (this.titlePrompts > 0 ? backend.title({ view: session.view }) : undefined), {
      early: true,
    });
  }

  readonly previews: Previews = $derived.by(() => previewsOf(this.session.view));
  readonly #tales: Tales = $derived.by(() => talesOf(this.session.view, true));
  readonly #words: Tales = $derived.by(() => talesOf(this.session.view, false));
  readonly pendingNodes: PendingNode[] = $derived.by(() => pendingNodesOf(this.session));
  /** As text, so that typing in a draft does not lay the tree out again. */
  readonly #anchors: string = $derived(JSON.stringify(this.pendingNodes.map(({ anchor }) => anchor)));
  #earlier?: Turns;
  readonly turns: Turns = $derived.by(() => {
    const graph = graphOf(this.session.skeleton, JSON.parse(this.#anchors) as number[], this.#earlier?.graph);
    return (this.#earlier = turnsOf(graph, this.#earlier));
  });
  readonly graph: Graph = $derived(this.turns.graph);
  readonly labelled: Map<number, number[]> = $derived(labelledIn(this.turns));
  readonly chapters: Map<number, Chapter> = $derived(chaptersOf(this.turns, this.labelled));
  /** The first row of each branch. */
  readonly branches: number[] = $derived(branchesOf(this.turns));
  /** The rows of the branch being read, and how many of them are prompts. */
  readonly readRows: number[] = $derived.by(() => {
    const { rowOf, parentRow } = this.turns;
    const rows: number[] = [];
    for (let row = rowOf[this.session.leaf] ?? -1; row >= 0; row = parentRow[row]) rows.push(row);
    return rows.reverse();
  });
  readonly promptsOnBranch: number = $derived.by(() => {
    const { node, graph } = this.turns;
    return this.readRows.filter((row) => graph.skeleton.kind[node[row]] === Kind.user).length;
  });
  readonly weights: Weights = $derived.by(() => weightsOf(this.turns, this.session.branch, estimatorOf(this.session)));
  readonly #heaviestTurn: number = $derived(heaviestOf(this.turns, this.weights.stored));
  readonly #heaviestChapter: number = $derived(heaviestOf(this.turns, this.weights.stored, this.chapters));
  readonly #heaviestBranch: number = $derived(heaviestOf(this.turns, this.weights.stored, new Set(this.branches)));
  readonly bill: Bill = $derived.by(() => billOf(this.session.skeleton, this.session.branch));
  readonly #misses: Map<number, Miss[]> = $derived(
    Map.groupBy(this.bill.misses, ({ request }) => this.turns.rowOf[request.entry]),
  );

  /** How many of the prompts that a title may come from there are. Later ones cannot change it. */
  readonly titlePrompts: number = $derived.by(() => {
    const { kind } = this.session.skeleton;
    let prompts = 0;
    for (let at = 0; at < kind.length && prompts < TITLE_PROMPTS; at++) if (kind[at] === Kind.user) prompts++;
    return prompts;
  });

  readonly title: string = $derived.by(() => {
    if (this.session.name) return this.session.name;
    if (this.titlePrompts === 0) return t('No prompt yet');
    const { value, loading } = this.#title;
    return value || (loading ? '…' : t('Untitled session'));
  });

  /** By the first node of a branch, the summary that was written on leaving it. */
  readonly #farewells: Map<number, number> = $derived.by(() => {
    const { branch, skeleton } = this.graph;
    const summaries = this.turns.node.filter((node) => skeleton.kind[node] === Kind.branchSummary);
    const left = [...summaries].filter((entry) => entry > 0 && branch[entry - 1] !== branch[entry]);
    return new Map(left.map((entry) => [branch[entry - 1], entry]));
  });

  /** The tokens of the largest turn, chapter or branch. */
  heaviest(reach: Reach): number {
    if (reach === 'turn') return this.#heaviestTurn;
    return reach === 'chapter' ? this.#heaviestChapter : this.#heaviestBranch;
  }

  pendingAt(node: number): PendingNode | undefined {
    return this.pendingNodes[node - this.session.skeleton.count];
  }

  /** `row` is the stretch's first among the turns. */
  stretchAt(row: number, reach: Reach): Stretch {
    const { turns, weights, labelled } = this;
    const { kind, time } = this.session.skeleton;
    const rows = reach === 'turn' ? [row] : rowsFrom(turns, row, reach === 'chapter' ? this.chapters : undefined);
    const stretch: Stretch = {
      rows,
      first: turns.node[row],
      last: turns.last[rows[rows.length - 1]],
      prompts: 0,
      calls: 0,
      stored: 0,
      sent: 0,
      cost: 0,
      labelled: [],
      ended: time[lastSaid(turns, rows.findLast((at) => isTurn(turns, at)) ?? row)],
    };
    for (const at of rows) {
      if (kind[turns.node[at]] === Kind.user) stretch.prompts++;
      stretch.calls += turns.calls[at];
      stretch.stored += weights.stored[at];
      stretch.sent += weights.sent[at];
      stretch.cost += turns.cost[at];
      if (labelled.has(at)) stretch.labelled.push(...(labelled.get(at) ?? []));
    }
    return stretch;
  }

  missesIn({ rows }: Stretch): Miss[] {
    const misses = this.#misses;
    return rows.flatMap((row) => misses.get(row) ?? []);
  }

  wordsOf({ first, last }: Pick<Stretch, 'first' | 'last'>): Told | undefined {
    return this.#words.of({ first, last });
  }

  /** The deeds of many calls take a while to read, so the words come first. */
  taleOf({ first, last, calls }: Stretch, withDeeds: boolean): Told | undefined {
    if (!withDeeds) return this.wordsOf({ first, last });
    if (calls <= FEW_CALLS) return this.#tales.of({ first, last });
    const words = this.wordsOf({ first, last });
    return words && (this.#tales.of({ first, last }) ?? words);
  }

  /** Asks for these tales now, and not once all that is being drawn has been. */
  readAhead(stretches: Stretch[], withDeeds: boolean): void {
    for (const stretch of stretches) this.taleOf(stretch, withDeeds);
    for (const tales of [this.#words, this.#tales]) void tales.ask();
  }

  /** Its first label, or else its first real request. Nothing until that has been read. */
  nameOf(stretch: Stretch): string | undefined {
    const { labels, skeleton } = this.graph;
    if (skeleton.kind[stretch.first] === Kind.transaction) return t('Planning');
    const label = labels.get(stretch.labelled[0])?.label;
    if (label) return label;
    const tale = this.wordsOf(stretch);
    return tale && (tale.prompt || tale.summary || tale.outcome || t('No prompt'));
  }

  /** The summary that was written on leaving the branch that a node is on. */
  farewellOf(node: number): number | undefined {
    return this.#farewells.get(this.graph.branch[node]);
  }
}
