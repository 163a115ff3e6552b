import type { Bookmark } from '../../core/contract/transcript.ts';
import { Flag, Kind } from '../../core/session/skeleton.ts';
import { backend, on } from './backend.ts';
import { firstShape } from './first-shape.ts';
import { inPi } from './in-pi.svelte.ts';
import { OpenSession } from './open-session.svelte.ts';
import { unsaved } from './synced-drafts.svelte.ts';

export type Tab = Bookmark['tab'];

const LIVE_MS = 2 * 60_000;

/** Whether a Pi has the session open, or has just written a message to it. */
function isLive({ handle, skeleton: { kind, time, flags }, tip }: OpenSession): boolean {
  const isFresh = Math.abs(Date.now() - time[tip]) < LIVE_MS;
  return inPi(handle) !== undefined || (isFresh && kind[tip] <= Kind.bash && !(flags[tip] & Flag.ours));
}

/** Which session is on screen, and in which tab. */
class Navigation {
  session: OpenSession | undefined = $state.raw();
  tab: Tab = $state('story');
  /** The handle being opened, or that could not be. */
  opening: string | undefined = $state();
  failure: unknown = $state.raw();
  /** The words that a search found in the entry opened last. */
  sought: { entryId?: string; words: string[] } = $state.raw({ words: [] });
  /** The transcript's scroll position, which holds until the next selection. */
  #scroll: { session: OpenSession; reveals: number; at: Bookmark['scroll'] } | undefined = $state.raw();

  readonly bookmark: Bookmark | undefined = $derived.by(() => {
    const { session, tab } = this;
    if (!session) return undefined;
    const idOf = (entry: number): string | undefined =>
      entry === session.tip ? undefined : session.skeleton.ids.of(entry);
    return {
      session: session.handle,
      tab,
      selected: idOf(session.selected),
      leaf: idOf(session.leaf),
      scroll: this.scrollOf(session),
    };
  });

  /** Opens a session, at an entry if one is given, and else on its story unless it is live.
   * Resolves to nothing if it failed or a later call overtook it. */
  open(handle: string, entryId?: string, words: string[] = []): Promise<OpenSession | undefined> {
    return this.#open(handle, (session) => {
      session.select(session.find(entryId));
      if (entryId === undefined && session !== this.session) this.tab = isLive(session) ? 'transcript' : 'story';
      this.sought = { entryId, words };
    });
  }

  visit({ session: handle, tab, selected, leaf, scroll }: Bookmark): Promise<OpenSession | undefined> {
    return this.#open(handle, (session) => {
      for (const entry of [session.find(leaf), session.find(selected)]) session.select(entry < 0 ? session.tip : entry);
      this.#scroll = { session, reveals: session.reveals, at: scroll ?? (selected ? undefined : 'end') };
      this.tab = tab;
    });
  }

  scrolled(session: OpenSession, at: Bookmark['scroll']): void {
    this.#scroll = { session, reveals: session.reveals, at };
  }

  scrollOf(session: OpenSession): Bookmark['scroll'] {
    return this.#scroll?.session === session && this.#scroll.reveals === session.reveals ? this.#scroll.at : undefined;
  }

  async #open(handle: string, arrange: (session: OpenSession) => void): Promise<OpenSession | undefined> {
    this.failure = undefined;
    this.opening = handle;
    try {
      const current = this.session?.handle === handle ? this.session : undefined;
      await current?.refresh();
      const session = current ?? new OpenSession(handle, ...(await firstShape(handle)));
      if (this.opening !== handle) return undefined;
      arrange(session);
      this.session = session;
      this.opening = undefined;
      return session;
    } catch (error) {
      if (this.opening === handle) [this.session, this.failure] = [undefined, error];
      return undefined;
    }
  }

  close(): void {
    this.session = this.opening = this.failure = undefined;
  }
}

export const navigation = new Navigation();

async function catchUp(): Promise<void> {
  // A new service knows a session outside the library only once it has looked up the bookmark.
  await backend.lastBookmark({});
  for (const drafts of unsaved) void drafts.save();
  await Promise.all([navigation.session?.refresh(), navigation.session?.syncedDrafts.load()]);
}

on('sessionChanged', ({ session }) => {
  if (navigation.session?.handle === session) void navigation.session.refresh();
});
on('draftsChanged', ({ session, by }) => {
  const drafts = navigation.session?.handle === session ? navigation.session.syncedDrafts : undefined;
  if (drafts && drafts.client !== by) void drafts.load();
});
on('reconnected', () => void catchUp());
on('openRequested', ({ session }) => void navigation.open(session));
