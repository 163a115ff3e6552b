import { FILTERS, isBookkeeping, shownBy, type Filter } from '../../core/graph/filter.ts';
import {
  lineTo,
  nextSegment,
  outlineOf,
  previousSegment,
  startsSegment,
  type Outline,
} from '../../core/graph/outline.ts';
import { spansByRow } from '../../core/graph/spans.ts';
import { startsBranch, type Turns } from '../../core/graph/turns.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { isOnPath } from '../../core/session/tree.ts';
import type { Omissions } from '../../core/transcript/omissions.ts';
import { Coverage } from '../state/coverage.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { Remembered } from '../state/preferences.svelte.ts';
import { previewsOf, type Previews } from './on-screen.svelte.ts';
import { TreeSearch } from './search.svelte.ts';
import { Story, type Reach, type Stretch } from './story.svelte.ts';

export const LEVELS = ['tree', 'chapters', 'turns', 'calls'] as const;
export type Level = (typeof LEVELS)[number];
export type Block = Omissions['blocks'][number];

export const REACHES: Record<Level, Reach> = { tree: 'branch', chapters: 'chapter', turns: 'turn', calls: 'turn' };

const NONE: ReadonlySet<number> = new Set();

const chosenFilter = new Remembered<Filter>('tree.filter', 'default');
export const labelTimes = new Remembered('tree.labelTimes', false);

function toggled(set: ReadonlySet<number>, node: number): ReadonlySet<number> {
  return new Set(set.has(node) ? [...set].filter((other) => other !== node) : [...set, node]);
}

/** Keeps what `make` gives for as long as its outline is kept. */
function byOutline<Value>(make: (outline: Outline) => Value): (outline: Outline) => Value {
  const made = new WeakMap<Outline, Value>();
  return (outline) => {
    if (!made.has(outline)) made.set(outline, make(outline));
    return made.get(outline) as Value;
  };
}

/** How much a node's row stands for, if more than its own entry. Under a filter there is no level. */
export function reachOf({ graph: { skeleton }, starts }: Turns, node: number, level?: Level): Reach | undefined {
  if (!level || node >= skeleton.count) return undefined;
  if (REACHES[level] !== 'turn') return REACHES[level];
  return starts[node] && skeleton.kind[node] <= Kind.bash ? 'turn' : undefined;
}

/** How the story of the open session is shown, and the row that the keys act on. Make it while a component starts. */
export class TreeState {
  readonly session: OpenSession;
  readonly story: Story;
  readonly coverage: Coverage;
  readonly search: TreeSearch;
  level: Level = $state('turns');

  constructor(session: OpenSession) {
    this.session = session;
    this.story = new Story(session);
    this.coverage = new Coverage(session);
    this.search = new TreeSearch(session);
  }

  readonly previews: Previews = $derived.by(() =>
    this.search.answered ? previewsOf(this.session.view, this.search.answered) : this.story.previews,
  );

  // As in Pi, folds last until the rows are chosen anew.
  folded: ReadonlySet<number> = $derived.by(() => {
    void [this.session.epoch, this.filter, this.search.answered, this.level];
    return NONE;
  });
  /** The turns that are open where the level has them closed, or the reverse. */
  #flipped: ReadonlySet<number> = $derived.by(() => {
    void [this.session.epoch, this.level];
    return NONE;
  });
  /** The block whose originals are shown under its row. */
  recalled: Block | undefined = $derived.by(() => void [this.coverage.omissions]);
  /** The two nodes at the ends of a stretch that is being marked for a draft. */
  marked: { from: number; to: number } | undefined = $derived.by(() => void [this.session.epoch, this.level]);

  /** Whether rows are turns, chapters or branches. A filter or a search lists single entries. */
  readonly isStory: boolean = $derived.by(() => this.filter === 'default' && !this.search.found);

  /** The layouts of the levels, kept while the graph is, so that zooming back costs nothing. */
  readonly #levels: Partial<Record<Level, Outline>> = $derived.by(() => ({ turns: this.story.turns }));

  readonly outline: Outline = $derived.by(() => {
    const { graph } = this.story;
    if (!this.isStory) return outlineOf(graph, shownBy(graph, this.filter, this.search.found), this.folded);
    if (this.folded.size + this.#flipped.size > 0) return outlineOf(graph, this.#shown(), this.folded);
    return (this.#levels[this.level] ??= outlineOf(graph, this.#shown()));
  });

  readonly #spansOf = $derived.by(() => {
    const [{ branch }, { spans }] = [this.session, this.coverage];
    return byOutline((outline) => spansByRow(outline, branch, spans));
  });
  readonly #lineOf = $derived.by(() => {
    const { leaf } = this.session;
    return byOutline((outline) => lineTo(outline, leaf));
  });
  readonly spans: Uint8Array = $derived(this.#spansOf(this.outline));
  /** The line of the branch being read. */
  readonly line: Uint8Array = $derived(this.#lineOf(this.outline));
  /** By row, the blocks that start in it. */
  readonly blocks: Map<number, Block[]> = $derived.by(() =>
    Map.groupBy(this.coverage.omissions?.blocks ?? [], ({ entries }) => this.outline.rowOf[entries[0]] ?? -1),
  );

  /** The pending node that the keys have moved on to, until an entry is selected again. */
  cursor: number | undefined = $derived.by(() => void [this.session.reveals, this.story.graph]);
  readonly row: number = $derived.by(() => this.outline.rowOf[this.cursor ?? this.session.selected] ?? -1);

  /** The row where Pi resumes. Under a filter, the nearest row above may be too far from it. */
  readonly resumeRow: number = $derived.by(() => {
    const { outline, session, story } = this;
    const row = outline.rowOf[session.tip] ?? -1;
    const isNear = story.turns.rowOf[outline.node[row]] === story.turns.rowOf[session.tip];
    return this.isStory || isNear || this.folded.has(outline.node[row]) ? row : -1;
  });

  /** The entry that actions apply to. If the selected one is hidden, that is the one whose row is marked for it. */
  readonly subject: number = $derived.by(() => {
    const { selected, skeleton } = this.session;
    const row = this.outline.rowOf[selected] ?? -1;
    if (row < 0) return selected;
    if (!this.isStory) return this.outline.node[row];
    let entry = selected;
    while (entry !== this.outline.node[row] && isBookkeeping(skeleton.kind[entry])) entry = skeleton.parent[entry];
    return entry;
  });

  get filter(): Filter {
    return chosenFilter.value;
  }

  set filter(filter: Filter) {
    chosenFilter.value = filter;
  }

  cycleFilter(step: 1 | -1): void {
    this.filter = FILTERS[(FILTERS.indexOf(this.filter) + step + FILTERS.length) % FILTERS.length];
  }

  /** Levels are those of the story, so choosing one leaves a filter or a search. */
  zoomTo(level: Level | undefined): void {
    if (!level) return;
    if (this.filter !== 'default') this.filter = 'default';
    this.search.text = '';
    this.level = level;
  }

  zoomBy(step: number): void {
    this.zoomTo(LEVELS[LEVELS.indexOf(this.level) + step]);
  }

  reachOf(row: number): Reach | undefined {
    return reachOf(this.story.turns, this.outline.node[row], this.isStory ? this.level : undefined);
  }

  stretchAt(row: number): Stretch | undefined {
    const reach = this.reachOf(row);
    return reach && this.story.stretchAt(this.story.turns.rowOf[this.outline.node[row]], reach);
  }

  /** Whether the turn that starts at a node is shown call by call. */
  readonly isOpen: (node: number) => boolean = $derived.by(() => {
    const [areOpen, flipped] = [this.level === 'calls', this.#flipped];
    return (node) => areOpen !== flipped.has(node);
  });

  /** The last entry that a row stands for. */
  endOf(row: number): number {
    const node = this.outline.node[row];
    return this.reachOf(row) === 'turn' && this.isOpen(node) ? node : (this.stretchAt(row)?.last ?? node);
  }

  /** Selects a row, and reads a branch that holds all of it. */
  moveTo(row: number): void {
    const { outline, session } = this;
    if (outline.rows === 0) return;
    const at = Math.max(0, Math.min(row, outline.rows - 1));
    const node = outline.node[at];
    if (this.story.pendingAt(node)) {
      this.cursor = node;
      return;
    }
    const end = this.endOf(at);
    if (!isOnPath(session.skeleton, end, session.leaf)) session.select(end);
    session.select(node);
  }

  /** Selects a row, or opens it if it is a pending node. */
  choose(row: number): void {
    const pending = this.story.pendingAt(this.outline.node[row]);
    if (pending) pending.open();
    else this.moveTo(row);
  }

  hasSteps(row: number): boolean {
    const { turns } = this.story;
    const node = this.outline.node[row];
    return this.reachOf(row) === 'turn' && turns.last[turns.rowOf[node]] !== node;
  }

  canFold(row: number): boolean {
    const { outline } = this;
    return this.folded.has(outline.node[row]) || (outline.size[row] > 1 && startsSegment(outline, row));
  }

  /** Nothing for a row that neither hides anything nor could. */
  isExpanded(row: number): boolean | undefined {
    const node = this.outline.node[row];
    if (this.folded.has(node)) return false;
    return this.hasSteps(row) ? this.isOpen(node) : this.canFold(row) || undefined;
  }

  fold(row: number): void {
    if (this.canFold(row)) this.folded = toggled(this.folded, this.outline.node[row]);
  }

  /** Opens or closes a turn, or else folds or unfolds what is under a row. */
  toggle(row: number): void {
    const node = this.outline.node[row];
    if (this.hasSteps(row) && !this.folded.has(node)) this.#flipped = toggled(this.#flipped, node);
    else if (row >= 0) this.fold(row);
  }

  /** With `steps`, an open turn is closed first. */
  foldOrUp(steps: boolean): void {
    const { row, outline } = this;
    if (row < 0) return;
    const node = outline.node[row];
    if (steps && this.hasSteps(row) && this.isExpanded(row)) this.toggle(row);
    else if (this.canFold(row) && !this.folded.has(node)) this.fold(row);
    else this.moveTo(previousSegment(outline, row));
  }

  /** With `steps`, a closed turn is opened first. */
  unfoldOrDown(steps: boolean): void {
    const { row, outline } = this;
    if (this.folded.has(outline.node[row]) || (steps && row >= 0 && this.isExpanded(row) === false)) this.toggle(row);
    else this.moveTo(nextSegment(outline, Math.max(row, 0)));
  }

  foldSideBranches(): void {
    const { outline } = this;
    const starts = outline.node.filter(
      (_, row) => outline.lane[row] > 0 && startsBranch(outline, row) && outline.size[row] > 1,
    );
    this.folded = new Set([...this.folded, ...starts]);
  }

  #shown(): Uint8Array {
    const { graph, turns, chapters, branches } = this.story;
    const entries = graph.skeleton.count;
    if (this.level === 'tree' || this.level === 'chapters') {
      const shown = new Uint8Array(graph.count).fill(1, entries);
      for (const row of this.level === 'tree' ? branches : chapters.keys()) shown[turns.node[row]] = 1;
      return shown;
    }
    const { rowOf, starts } = turns;
    const isOpen = new Uint8Array(turns.rows).fill(this.level === 'calls' ? 1 : 0);
    for (const node of this.#flipped) isOpen[rowOf[node]] ^= 1;
    const shown = shownBy(graph, 'default');
    for (let entry = 0; entry < entries; entry++) shown[entry] = starts[entry] | (shown[entry] & isOpen[rowOf[entry]]);
    return shown;
  }
}
