import { untrack } from 'svelte';
import { backend } from '../state/backend.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { Query } from '../state/query.svelte.ts';
import { Kind } from '../../core/session/skeleton.ts';

interface Answer {
  query: string;
  epoch: string;
  found: Uint8Array;
}

/** A search of one session's tree. As the session grows, only the new entries are searched. */
export class TreeSearch {
  text = $state('');
  readonly answer: Query<Answer>;
  readonly #session: OpenSession;

  constructor(session: OpenSession) {
    this.#session = session;
    const query = $derived(this.text.trim());
    this.answer = new Query(() => (query ? this.#ask(query) : undefined));
  }

  /** The query that `found` answers. */
  readonly answered: string = $derived.by(() => this.#current?.query ?? '');

  get found(): Uint8Array | undefined {
    return this.#current?.found;
  }

  get #current(): Answer | undefined {
    return this.answer.value?.epoch === this.#session.epoch ? this.answer.value : undefined;
  }

  async #ask(query: string): Promise<Answer> {
    const { view, skeleton } = this.#session;
    const last = untrack(() => this.#current);
    const holds = last?.query === query && !skeleton.kind.includes(Kind.label, last.found.length);
    const kept = holds ? last.found : new Uint8Array();
    const added = await backend.searchTree({ view, query, from: kept.length });
    const found = new Uint8Array(kept.length + added.length);
    found.set(kept);
    found.set(added, kept.length);
    return { query, epoch: view.epoch, found };
  }
}
