import { createContext } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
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

export type FoldKind = 'tool' | 'thinking' | 'text';

/** What a list of entries keeps while its rows come and go: what is unfolded, and which dialog is open. */
export class Reading {
  readonly #session: () => OpenSession;
  /** Everything is unfolded, and Markdown is shown as it was written. */
  readonly exact: boolean;
  readonly #choices = new SvelteMap<string, boolean>();
  readonly unfolded: Record<FoldKind, boolean> = $state({ tool: false, thinking: false, text: false });
  /** The entry that the user was brought to. It is unfolded, since what they look for may be anywhere in it. */
  revealed = $state(-1);
  raw: number | undefined = $state();
  originals: { title: string; entries: number[] } | undefined = $state.raw();

  /** The size to show for an entry. A list of what the model gets has its own. */
  tokensOf = (entry: number): number => estimatorOf(this.session).storedTokens(entry);

  constructor(session: () => OpenSession, exact = false) {
    this.#session = session;
    this.exact = exact;
  }

  get session(): OpenSession {
    return this.#session();
  }

  isOpen(kind: FoldKind, entry: number, name: string, usually = false): boolean {
    const chosen = this.#choices.get(`${this.session.epoch}/${entry}/${kind}/${name}`);
    return chosen ?? (usually || this.exact || this.unfolded[kind] || this.revealed === entry);
  }

  setOpen(kind: FoldKind, entry: number, name: string, open: boolean): void {
    this.#choices.set(`${this.session.epoch}/${entry}/${kind}/${name}`, open);
  }

  /** Unfolds one entry, whatever was chosen for it before. -1 unfolds none. */
  reveal(entry: number): void {
    for (const key of this.#choices.keys())
      if (key.startsWith(`${this.session.epoch}/${entry}/`)) this.#choices.delete(key);
    this.revealed = entry;
  }

  toggleAll(kind: FoldKind): void {
    this.#choices.clear();
    this.unfolded[kind] = !this.unfolded[kind];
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
