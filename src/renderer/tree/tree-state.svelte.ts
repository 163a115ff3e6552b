import { FILTERS, isBookkeeping, type Filter } from '../../core/graph/filter.ts';
import { graphOf, type Graph } from '../../core/graph/graph.ts';
import { nextSegment, outlineOf, previousSegment, startsSegment, type Outline } from '../../core/graph/outline.ts';
import { Rank, requestIn } from '../../core/story/title.ts';
import { Kind } from '../../core/session/skeleton.ts';
import { t } from '../state/i18n.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { Remembered } from '../state/preferences.svelte.ts';
import { pendingNodesOf, type PendingNode } from './pending-nodes.ts';
import { Previews } from './previews.svelte.ts';
import { TreeSearch } from './search.svelte.ts';

const NONE: ReadonlySet<number> = new Set();
/** Each is a request of its own, so the search for a title stops somewhere. */
const TITLE_PROMPTS = 20;

const chosenFilter = new Remembered<Filter>('tree.filter', 'default');
export const labelTimes = new Remembered('tree.labelTimes', false);

function toggled(set: ReadonlySet<number>, node: number): ReadonlySet<number> {
  return new Set(set.has(node) ? [...set].filter((other) => other !== node) : [...set, node]);
}

/** How the tree of the open session is shown, and the row that the keys act on. Make it while a component starts. */
export class TreeState {
  readonly session: OpenSession;
  readonly search: TreeSearch;

  constructor(session: OpenSession) {
    this.session = session;
    this.search = new TreeSearch(session);
  }

  readonly previews: Previews = $derived.by(() => new Previews(this.session.view, ''));
  readonly rowPreviews: Previews = $derived.by(() =>
    this.search.answered ? new Previews(this.session.view, this.search.answered) : this.previews,
  );
  readonly pendingNodes: PendingNode[] = $derived.by(() => pendingNodesOf(this.session));
  /** As text, so that typing in a draft does not lay the tree out again. */
  readonly #anchors: string = $derived(JSON.stringify(this.pendingNodes.map(({ anchor }) => anchor)));
  readonly graph: Graph = $derived.by(() => graphOf(this.session.skeleton, JSON.parse(this.#anchors) as number[]));

  // As in Pi, folds last until the rows are chosen anew.
  folded: ReadonlySet<number> = $derived.by(() => {
    void [this.session.epoch, this.filter, this.search.answered];
    return NONE;
  });
  opened: ReadonlySet<number> = $derived.by(() => {
    void this.session.epoch;
    return NONE;
  });

  /** The whole tree, whatever is filtered or folded. */
  readonly whole: Outline = $derived(outlineOf(this.graph, { filter: 'default', opened: this.opened }));
  readonly outline: Outline = $derived.by(() => {
    const { filter, folded, opened } = this;
    const { found } = this.search;
    if (filter === 'default' && !found && folded.size === 0) return this.whole;
    return outlineOf(this.graph, { filter, found, folded, opened });
  });

  /** The last row of each branch of `whole`. */
  readonly ends: number[] = $derived.by(() => {
    const { rows, size, node } = this.whole;
    const entries = this.session.skeleton.count;
    const ends: number[] = [];
    let below = 0;
    // A node with only pending nodes under it still ends its branch.
    for (let row = rows - 1; row >= 0; row--) {
      if (node[row] >= entries) below++;
      else if (size[row] <= below + 1) ends.push(row);
      if (node[row] < entries) below = 0;
    }
    return ends.reverse();
  });

  /** The pending node that the keys have moved on to, until an entry is selected again. */
  cursor: number | undefined = $derived.by(() => void [this.session.reveals, this.graph]);
  readonly row: number = $derived.by(() => this.outline.rowOf[this.cursor ?? this.session.selected] ?? -1);

  /** The entry that actions apply to. If the selected one is hidden, that is the one whose row is marked for it. */
  readonly subject: number = $derived.by(() => {
    const { selected, skeleton } = this.session;
    const { whole, outline } = this;
    const row = outline.rowOf[selected] ?? -1;
    if (row < 0) return selected;
    const isPartOfRow = whole.rowOf[outline.node[row]] === whole.rowOf[selected];
    return isPartOfRow && !isBookkeeping(skeleton.kind[selected]) ? selected : this.entryAt(row);
  });

  /** The session's name, or else its first prompt that is more than a command. */
  readonly title: string = $derived.by(() => {
    const { name, skeleton } = this.session;
    let prompt = skeleton.kind.indexOf(Kind.user);
    if (name || prompt < 0) return name || t('No prompt yet');
    let title = '';
    for (let left = TITLE_PROMPTS; left > 0 && prompt >= 0 && requestIn(title).rank < Rank.request; left--) {
      const preview = this.previews.of(prompt);
      if (!preview) return '…';
      title = preview.text || title;
      prompt = skeleton.kind.indexOf(Kind.user, prompt + 1);
    }
    return title || t('Untitled session');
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

  pendingAt(node: number): PendingNode | undefined {
    return this.pendingNodes[node - this.session.skeleton.count];
  }

  /** Whether the node's row stands for a run of tool calls. */
  isGathered(node: number, { calls } = this.outline): boolean {
    return calls[node] > 1 && !this.opened.has(node);
  }

  /** A run of calls is selected by its last, so that all of it is in context there. */
  entryAt(row: number, outline = this.outline): number {
    const node = outline.node[row];
    return this.isGathered(node, outline) ? outline.lastCall[node] : node;
  }

  moveTo(row: number): void {
    if (this.outline.rows === 0) return;
    const node = this.entryAt(Math.max(0, Math.min(row, this.outline.rows - 1)));
    if (this.pendingAt(node)) this.cursor = node;
    else this.session.select(node);
  }

  /** Selects an entry, or opens a pending node. */
  choose(node: number): void {
    const pending = this.pendingAt(node);
    if (pending) pending.open();
    else this.session.select(node);
  }

  /** Nothing for a row that neither hides anything nor could. */
  isExpanded(row: number): boolean | undefined {
    const { node, size, calls } = this.outline;
    if (this.folded.has(node[row]) || this.isGathered(node[row])) return false;
    return calls[node[row]] > 1 || (size[row] > 1 && startsSegment(this.outline, row)) || undefined;
  }

  toggle(row: number): void {
    const node = this.outline.node[row];
    if (row < 0 || this.isExpanded(row) === undefined) return;
    if (this.outline.calls[node] > 1) this.opened = toggled(this.opened, node);
    else this.folded = toggled(this.folded, node);
  }

  foldOrUp(): void {
    if (this.row < 0) return;
    if (this.isExpanded(this.row)) this.toggle(this.row);
    else this.moveTo(previousSegment(this.outline, this.row));
  }

  unfoldOrDown(): void {
    if (this.isExpanded(this.row) === false) this.toggle(this.row);
    else this.moveTo(nextSegment(this.outline, Math.max(this.row, 0)));
  }

  foldSideBranches(): void {
    const { node, parentRow, lane, size } = this.outline;
    const starts = node.filter((_, row) => lane[row] > lane[parentRow[row]] && size[row] > 1);
    this.folded = new Set([...this.folded, ...starts]);
  }

  unfoldAll(): void {
    this.folded = NONE;
  }
}
