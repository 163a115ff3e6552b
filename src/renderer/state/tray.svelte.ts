import type { TrayItem } from '../../core/carry/tray.ts';
import { compactCount, sumOf } from '../../core/figures.ts';
import { isOnPath } from '../../core/session/tree.ts';
import { backend, on } from './backend.ts';
import { plural, t } from './i18n.svelte.ts';
import type { OpenSession } from './open-session.svelte.ts';
import { toasts, type Toast } from './toasts.svelte.ts';

/** The work that is picked to be carried over. It belongs to no session. */
class Tray {
  items: TrayItem[] = $state.raw([]);
  isOpen = $state(false);
  #lastToast?: Toast;
  readonly tokens: number = $derived(sumOf(this.items, ({ tokens }) => tokens));

  async load(): Promise<void> {
    this.items = await backend.tray({});
  }

  /** Each stretch is its first and its last entry. */
  async add({ view, skeleton, leaf }: OpenSession, picked: { first: number; last: number }[]): Promise<void> {
    const { ids } = skeleton;
    const stretches = picked.map(({ first, last }) => ({
      firstId: ids.of(first),
      lastId: ids.of(last),
      leafId: ids.of(isOnPath(skeleton, last, leaf) ? leaf : last),
    }));
    const added = await backend.addToTray({ view, stretches });
    await this.load();
    const sizes = { tokens: compactCount(this.tokens) };
    const text =
      added.length === 0
        ? t('That is in the tray already.')
        : plural(
            this.items.length,
            'The tray has {count} item, of {tokens} tokens.',
            'The tray has {count} items, of {tokens} tokens.',
            sizes,
          );
    toasts.dismiss(this.#lastToast);
    this.#lastToast = {
      text,
      remark: added.length === 0,
      action: { title: t('Open the tray'), run: () => this.open() },
    };
    toasts.show(this.#lastToast);
  }

  /** Any entry of a block gives its summary. */
  addBlock(session: OpenSession, { entries: [first] }: { entries: number[] }): Promise<void> {
    return this.add(session, [{ first, last: first }]);
  }

  open(): void {
    toasts.dismiss(this.#lastToast);
    this.isOpen = true;
  }
}

export const tray = new Tray();

on('trayChanged', (items) => (tray.items = items));
on('reconnected', () => void tray.load());
