import { backend, on } from './backend.ts';
import { OpenSession } from './open-session.svelte.ts';

export type Tab = 'transcript' | 'model' | 'compress';

/** Which session is on screen, and in which tab. */
class Navigation {
  session: OpenSession | undefined = $state.raw();
  tab: Tab = $state('transcript');
  /** The handle being opened, or that could not be. */
  opening: string | undefined = $state();
  failure: unknown = $state.raw();

  /** Opens a session, at an entry if one is given. Resolves to nothing if it failed or a later call overtook it. */
  async open(handle: string, entryId?: string): Promise<OpenSession | undefined> {
    this.failure = undefined;
    this.opening = handle;
    try {
      const current = this.session?.handle === handle ? this.session : undefined;
      await current?.refresh();
      const session = current ?? new OpenSession(handle, await backend.shape({ session: handle }));
      if (this.opening !== handle) return undefined;
      session.select(session.find(entryId));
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

on('sessionChanged', ({ session }) => {
  if (navigation.session?.handle === session) void navigation.session.refresh();
});
on('openRequested', ({ session }) => void navigation.open(session));
