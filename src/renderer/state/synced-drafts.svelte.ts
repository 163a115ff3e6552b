import { sharesBulk, withoutBulk } from '../../core/draft/bulk.ts';
import type { Draft } from '../../core/draft/draft.ts';
import { mergeDrafts, type PositionOf } from '../../core/draft/merge.ts';
import { Refusal } from '../../core/phrase.ts';
import { backend } from './backend.ts';

/** Those with edits that the service has not confirmed, also of sessions that are no longer on screen. */
export const unsaved = new Set<SyncedDrafts>();

/**
 * This page's copy of a session's drafts. An edit shows at once and is sent with the draft that it was made from, and
 * what others have changed is merged under it. One exchange with the service runs at a time.
 */
export class SyncedDrafts {
  /** The one that this page changed last comes first. */
  all: Draft[] = $state.raw([]);
  readonly client: string = crypto.randomUUID();
  readonly #session: string;
  readonly #positionOf: PositionOf;
  /** Each draft as the service last had it. */
  #bases = new Map<string, Draft>();
  readonly #edited = new Set<string>();
  /** After a broken connection this may have been stored. It is sent again unchanged, which then changes nothing. */
  #sent?: Draft;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(session: string, positionOf: PositionOf) {
    this.#session = session;
    this.#positionOf = positionOf;
  }

  put(draft: Draft): Promise<void> {
    this.all = [draft, ...this.all.filter(({ id }) => id !== draft.id)];
    this.#edited.add(draft.id);
    unsaved.add(this);
    return this.save();
  }

  discard(id: string): Promise<void> {
    this.all = this.all.filter((draft) => draft.id !== id);
    return this.#inTurn(async () => {
      this.#bases.delete(id);
      if (this.#sent?.id === id) this.#sent = undefined;
      await backend.discardDraft({ id, by: this.client });
    });
  }

  load(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#sent) await this.#send(this.#sent);
      const stored = new Map((await backend.drafts({ session: this.#session })).map((draft) => [draft.id, draft]));
      const kept = this.all.flatMap((draft) => {
        const theirs = stored.get(draft.id);
        if (theirs) return mergeDrafts(this.#bases.get(draft.id) ?? theirs, draft, theirs, this.#positionOf);
        return this.#edited.has(draft.id) ? draft : [];
      });
      const isNew = ({ id }: Draft): boolean => !this.#bases.has(id) && !kept.some((draft) => draft.id === id);
      this.all = [...kept, ...[...stored.values()].filter(isNew)];
      this.#bases = stored;
    });
  }

  save(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#sent) await this.#send(this.#sent);
      for (const id of [...this.#edited]) {
        const draft = this.all.find((other) => other.id === id);
        this.#edited.delete(id);
        if (draft) await this.#send(draft);
      }
      if (this.#edited.size === 0) unsaved.delete(this);
    });
  }

  /** For a page that is going, and cannot wait for its turn. */
  saveNow(): void {
    for (const draft of this.all.filter(({ id }) => this.#edited.has(id))) {
      const base = this.#sent?.id === draft.id ? this.#sent : this.#bases.get(draft.id);
      void backend.saveDraft({ session: this.#session, draft, base });
    }
  }

  async #send(draft: Draft): Promise<void> {
    const { id } = draft;
    this.#sent = draft;
    try {
      const merged = await this.#store(draft);
      this.#sent = undefined;
      this.#bases.set(id, merged ?? draft);
      if (!merged) return;
      this.all = this.all.map((now) => (now.id === id ? mergeDrafts(draft, now, merged, this.#positionOf) : now));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'disconnected')) this.#sent = undefined;
      this.#edited.add(id);
      throw error;
    }
  }

  async #store(draft: Draft): Promise<Draft | undefined> {
    const base = this.#bases.get(draft.id);
    const from = { session: this.#session, by: this.client };
    if (base && sharesBulk(base, draft)) {
      const reworded = await backend.rewordDraft({ ...from, draft: withoutBulk(draft), base: withoutBulk(base) });
      if (reworded) return reworded.merged;
    }
    return backend.saveDraft({ ...from, draft, base });
  }

  #inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    // A promise of the caller's own, so that a failure that it ignores is still shown.
    return done.then();
  }
}
