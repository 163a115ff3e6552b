import { untrack } from 'svelte';
import { on as listen } from 'svelte/events';
import type { Bookmark } from '../../core/contract/transcript.ts';
import { backend, startup } from './backend.ts';
import { commands } from './commands.svelte.ts';
import { t } from './i18n.svelte.ts';
import { navigation } from './navigation.svelte.ts';

const MOST_BOOKMARKS = 200;
const STEP_KEY = /^(Arrow\w+|Page\w+|[jk])$/;

const keyOf = (bookmark?: Bookmark): string => JSON.stringify([bookmark?.session, bookmark?.tab, bookmark?.selected]);

/** Opens what was asked for, or else the place where the app was left, unless something else has been opened by then. */
async function openFirst(): Promise<void> {
  const bookmark = startup.session ? undefined : await backend.lastBookmark({});
  if (navigation.opening || navigation.session) return;
  if (startup.session) await navigation.open(startup.session);
  else if (bookmark) await navigation.visit(bookmark);
}

/** Where the user has been. `undefined` stands for the library's home. */
class History {
  #bookmarks: (Bookmark | undefined)[] = $state.raw([]);
  #at = $state(-1);
  #travels = 0;
  #seenReveals: number | undefined;
  /** How many keys in a row have only stepped the selection. Such a walk is one bookmark. */
  #steps = 0;

  readonly canGoBack: boolean = $derived(this.#at > 0);
  readonly canGoForward: boolean = $derived(this.#at < this.#bookmarks.length - 1);

  async go(step: 1 | -1): Promise<void> {
    if (step < 0 ? !this.canGoBack : !this.canGoForward) return;
    const bookmark = this.#bookmarks[(this.#at += step)];
    this.#travels++;
    if (bookmark) await navigation.visit(bookmark);
    else navigation.close();
    this.#travels--;
  }

  /** Call it while the app's component starts. */
  start(): void {
    let isOpening = $state(true);
    void openFirst().finally(() => (isOpening = false));

    $effect(() => {
      const { bookmark, opening, session } = navigation;
      const reveals = session?.reveals;
      if (!isOpening && !opening) untrack(() => this.#record(bookmark, reveals));
    });

    $effect(() =>
      listen(
        window,
        'keydown',
        ({ key, altKey }) => (this.#steps = STEP_KEY.test(key) && !altKey ? this.#steps + 1 : 0),
        { capture: true },
      ),
    );
    $effect(() => listen(window, 'pointerdown', () => (this.#steps = 0), { capture: true }));
    $effect(() =>
      listen(window, 'mouseup', (event) => {
        if (event.button < 3) return;
        event.preventDefault();
        void this.go(event.button === 3 ? -1 : 1);
      }),
    );

    commands.provide(() => [
      {
        id: 'go.back',
        title: t('Back'),
        keys: ['$mod+[', 'Alt+ArrowLeft'],
        enabled: () => this.canGoBack,
        run: () => this.go(-1),
      },
      {
        id: 'go.forward',
        title: t('Forward'),
        keys: ['$mod+]', 'Alt+ArrowRight'],
        enabled: () => this.canGoForward,
        run: () => this.go(1),
      },
    ]);
  }

  #record(bookmark: Bookmark | undefined, reveals?: number): void {
    const current = this.#bookmarks[this.#at];
    // Without a new `reveals`, the selection moved only because the file changed.
    const isChosen =
      reveals !== this.#seenReveals || bookmark?.session !== current?.session || bookmark?.tab !== current?.tab;
    this.#seenReveals = reveals;
    if (this.#at < 0 || (isChosen && keyOf(bookmark) !== keyOf(current) && this.#travels === 0 && this.#steps < 2)) {
      this.#bookmarks = [...this.#bookmarks.slice(Math.max(this.#at + 1 - MOST_BOOKMARKS, 0), this.#at + 1), bookmark];
      this.#at = this.#bookmarks.length - 1;
    }
    this.#bookmarks[this.#at] = bookmark;
    void backend.keepBookmark({ bookmark });
  }
}

export const history = new History();
