import type { Agent } from '../../core/agents/agents.ts';
import type { Change } from '../../core/change/change.ts';
import type { Written } from '../../core/contract/write.ts';
import type { Draft } from '../../core/draft/draft.ts';
import type { View } from '../../core/contract/define.ts';
import type { SessionShape } from '../../core/contract/session.ts';
import type { Header } from '../../core/session/entry.ts';
import { unpackSkeleton, type Skeleton } from '../../core/session/skeleton.ts';
import { isOnPath, labelsOf, nameOf, newestLeafUnder, pathTo, tipOf } from '../../core/session/tree.ts';
import { backend } from './backend.ts';
import { SyncedDrafts } from './synced-drafts.svelte.ts';

/** The session on screen: its skeleton, and the user's place in it. Entries are known by position. */
export class OpenSession {
  readonly handle: string;
  #shape: Omit<SessionShape, 'skeleton'>;
  #refreshing: Promise<void> = Promise.resolve();
  readonly #writing = new Map<string, Promise<Written>>();

  skeleton: Skeleton;
  /** The selected node. It is always on `branch`. */
  selected: number;
  /** The end of the branch being read. */
  leaf: number;
  /** Changes with each `select`, also of the entry already selected, so that views can scroll to it. */
  reveals = $state(0);
  /** Why the file cannot be read now, as after it was deleted. The last skeleton stays. */
  failure: unknown = $state.raw();
  readonly syncedDrafts: SyncedDrafts;
  readonly draftsLoaded: Promise<void>;

  constructor(handle: string, { skeleton, ...shape }: SessionShape, earlier?: Skeleton) {
    this.handle = handle;
    this.#shape = $state.raw(shape);
    this.skeleton = $state.raw(unpackSkeleton(skeleton, earlier));
    this.leaf = $state(tipOf(this.skeleton));
    this.selected = $state(this.leaf);
    this.syncedDrafts = new SyncedDrafts(handle, (id) => this.find(id));
    this.draftsLoaded = this.syncedDrafts.load();
  }

  get drafts(): Draft[] {
    return this.syncedDrafts.all;
  }

  /** Changes when the file is replaced. Whatever was kept by position is then void. */
  readonly epoch: string = $derived.by(() => this.#shape.epoch);
  readonly view: View = $derived.by(() => ({ session: this.handle, epoch: this.epoch }));
  readonly path: string = $derived.by(() => this.#shape.path);
  readonly header: Header = $derived.by(() => this.#shape.header);
  readonly agent: Agent = $derived.by(() => this.#shape.agent);
  readonly unfinishedLine: boolean = $derived.by(() => this.#shape.unfinishedLine);
  /** Where Pi will resume. */
  readonly tip: number = $derived.by(() => tipOf(this.skeleton));
  readonly branch: Int32Array = $derived.by(() => pathTo(this.skeleton, this.leaf));
  readonly labels: Map<string, string> = $derived.by(() => labelsOf(this.skeleton));
  readonly name: string = $derived.by(() => nameOf(this));

  find(id: string | undefined): number {
    return id === undefined ? -1 : this.skeleton.ids.find(id);
  }

  /** Selects a node, and reads the newest branch through it unless it is on the branch being read. */
  select(entry: number): void {
    if (entry < 0) return;
    if (!isOnPath(this.skeleton, entry, this.leaf)) this.leaf = newestLeafUnder(this.skeleton, entry);
    this.selected = entry;
    this.reveals++;
  }

  /** Catches up with the file. Calls run one after another, so an old reply never follows a new one. */
  refresh(): Promise<void> {
    return (this.#refreshing = this.#refreshing.then(async () => {
      try {
        const known = { epoch: this.epoch, count: this.skeleton.count };
        this.#adopt(await backend.shape({ session: this.handle, known }));
        this.failure = undefined;
      } catch (error) {
        this.failure = error;
      }
    }));
  }

  /**
   * Appends a change, unless the file has moved on from `tip`, which is the one on screen if none was reviewed. The
   * same change asked for again meanwhile, as by a double click, is the same write.
   */
  write(change: Change, tip: string | null = this.skeleton.ids.of(this.tip) ?? null): Promise<Written> {
    const key = JSON.stringify(change);
    const written = this.#writing.get(key) ?? this.#write(change, tip).finally(() => this.#writing.delete(key));
    this.#writing.set(key, written);
    return written;
  }

  async #write(change: Change, tip: string | null): Promise<Written> {
    try {
      const written = await backend.write({ view: this.view, tip, request: crypto.randomUUID(), change });
      await this.refresh();
      if (change.kind !== 'label' && change.kind !== 'rename') {
        this.leaf = this.tip;
        this.select(this.tip);
      }
      return written;
    } catch (error) {
      await this.refresh();
      throw error;
    }
  }

  #adopt({ skeleton: packed, ...shape }: SessionShape): void {
    const earlier = this.skeleton;
    const isSame = shape.epoch === this.epoch && packed.ids.ends.length === 0;
    if (isSame && shape.unfinishedLine === this.unfinishedLine) return;
    const wasAtTip = this.leaf === this.tip;
    const [leafId, selectedId] = [
      earlier.ids.of(this.leaf),
      this.selected === this.leaf ? undefined : earlier.ids.of(this.selected),
    ];

    this.#shape = shape;
    this.skeleton = unpackSkeleton(packed, earlier);
    const [leaf, selected] = [this.find(leafId), this.find(selectedId)];
    const follows = leaf < 0 || (wasAtTip && (selected < 0 || isOnPath(this.skeleton, selected, this.tip)));
    this.leaf = follows ? this.tip : newestLeafUnder(this.skeleton, leaf);
    this.selected = selected >= 0 && isOnPath(this.skeleton, selected, this.leaf) ? selected : this.leaf;
  }
}
