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

/** `stored` has everything unfolded, and `sent` is what the model gets. Both show text as it was written. */
export type Manner = 'rendered' | 'stored' | 'sent';

/** What a list of entries keeps while its rows come and go: what is unfolded, and which dialog is open. */
export class Reading {
  readonly #session: () => OpenSession;
  readonly manner: Manner;
  readonly #choices = new SvelteMap<string, boolean>();
  /** What was chosen for all the folds of an entry, and for all of a kind. */
  readonly #byEntry = new SvelteMap<string, boolean>();
  readonly unfolded: Partial<Record<FoldKind, boolean>> = $state({});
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

  isOpen(kind: FoldKind, entry: number, name: string, usually = false): boolean {
    const key = `${this.session.epoch}/${entry}`;
    const chosen = this.#choices.get(`${key}/${kind}/${name}`) ?? this.#byEntry.get(key);
    return chosen ?? (this.revealed === entry || (this.unfolded[kind] ?? (usually || this.manner === 'stored')));
  }

  setOpen(kind: FoldKind, entry: number, name: string, open: boolean): void {
    this.#choices.set(`${this.session.epoch}/${entry}/${kind}/${name}`, open);
  }

  /** Unfolds one entry, whatever was chosen for it before. -1 unfolds none. */
  reveal(entry: number): void {
    this.#forget(entry);
    this.revealed = entry;
  }

  /** Folds or unfolds all that some entries hold. */
  setWhole(entries: number[], open: boolean): void {
    for (const entry of entries) {
      this.#forget(entry);
      this.#byEntry.set(`${this.session.epoch}/${entry}`, open);
    }
  }

  toggleAll(...kinds: FoldKind[]): void {
    const open = !this.unfolded[kinds[0]];
    this.#choices.clear();
    this.#byEntry.clear();
    this.revealed = -1;
    for (const kind of kinds) this.unfolded[kind] = open;
  }

  #forget(entry: number): void {
    const key = `${this.session.epoch}/${entry}`;
    this.#byEntry.delete(key);
    for (const choice of this.#choices.keys()) if (choice.startsWith(`${key}/`)) this.#choices.delete(choice);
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
