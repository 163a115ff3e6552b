import { createContext } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import { PROFILES } from '../../core/agents/agents.ts';
import type { Message } from '../../core/session/entry.ts';
import type { BlockFace } from '../../core/context/blocks.ts';
import { backend } from '../state/backend.ts';
import { t } from '../state/i18n.svelte.ts';
import type { OpenSession } from '../state/open-session.svelte.ts';
import { estimatorOf } from '../state/sizes.ts';
import { toasts } from '../state/toasts.svelte.ts';

/** An entry in a row. `message` is given when the model gets something other than what is stored. */
export interface Part {
  entry: number;
  message?: Message;
  tokens?: number;
  edited?: boolean;
  trimmed?: boolean;
}

export type FoldKind = 'tool' | 'output' | 'thinking' | 'text';

export interface Fold {
  open: boolean;
  toggle: () => void;
}

/** `stored` has everything unfolded, and `sent` is what the model gets. Both show text as it was written. */
export type Manner = 'rendered' | 'stored' | 'sent';

/** What a list of entries keeps while its rows come and go: what is unfolded, and which dialog is open. */
export class Reading {
  readonly #session: () => OpenSession;
  readonly manner: Manner;
  /** By entry, what was chosen for each of its folds, and for `all` the others. */
  readonly #choices = new SvelteMap<string, Record<string, boolean | undefined>>();
  /** What was chosen for all the folds of a kind. */
  readonly #unfolded: Partial<Record<FoldKind, boolean>> = $state({});
  /** The entry that the user was brought to. It is unfolded, since what they look for may be anywhere in it. */
  revealed = $state(-1);
  raw: number | undefined = $state();
  originals: { title: string; entries: number[] } | undefined = $state.raw();

  /** The size to show for an entry. A list of what the model gets has its own. */
  tokensOf = (entry: number): number => estimatorOf(this.session).storedTokens(entry);

  constructor(session: () => OpenSession, manner: Manner = 'rendered') {
    this.#session = session;
    this.manner = manner;
  }

  get session(): OpenSession {
    return this.#session();
  }

  get isLiteral(): boolean {
    return this.manner !== 'rendered';
  }

  /** Whether the list is what the model gets, and the words that the agent puts around a message are known. */
  get showsWrappers(): boolean {
    return this.manner === 'sent' && PROFILES[this.session.agent].reading.hasKnownWrappers;
  }

  /** `name` tells it from the entry's other folds of its kind. */
  fold(kind: FoldKind, entry: number, name: string, usually = false): Fold {
    const [key, fold] = [this.#keyOf(entry), `${kind}/${name}`];
    const choices = this.#choices.get(key);
    const chosen = choices?.[fold] ?? choices?.all;
    const open = chosen ?? (this.revealed === entry || (this.#unfolded[kind] ?? (usually || this.manner === 'stored')));
    return { open, toggle: () => this.#choices.set(key, { ...choices, [fold]: !open }) };
  }

  /** Unfolds one entry, whatever was chosen for it before. -1 unfolds none. */
  reveal(entry: number): void {
    this.#choices.delete(this.#keyOf(entry));
    this.revealed = entry;
  }

  /** Folds or unfolds all that some entries hold. */
  setWhole(entries: number[], open: boolean): void {
    for (const entry of entries) this.#choices.set(this.#keyOf(entry), { all: open });
  }

  toggleAll(...kinds: FoldKind[]): void {
    const open = !this.#unfolded[kinds[0]];
    this.#choices.clear();
    this.revealed = -1;
    for (const kind of kinds) this.#unfolded[kind] = open;
  }

  #keyOf(entry: number): string {
    return `${this.session.epoch}/${entry}`;
  }

  recall({ blockId, topic, entries }: BlockFace): void {
    this.originals = { title: t('Originals of {block}', { block: topic || blockId }), entries };
  }
}

export const [getReading, setReading] = createContext<Reading>();

export async function copy(text: string): Promise<void> {
  await backend.copyText({ text });
  toasts.show({ text: t('Copied') });
}
