import { untrack } from 'svelte';
import { on as listen } from 'svelte/events';
import type { Place } from '../../core/contract/transcript.ts';
import { backend, startup } from './backend.ts';
import { commands } from './commands.svelte.ts';
import { t } from './i18n.svelte.ts';
import { navigation } from './navigation.svelte.ts';

const PLACES = 200;
const STEP_KEY = /^(Arrow\w+|Page\w+|[jk])$/;

const keyOf = (place?: Place): string => JSON.stringify([place?.session, place?.tab, place?.selected]);

/** The places that the user has been. No place stands for the library's home. */
class History {
  #places: (Place | undefined)[] = [];
  #at = $state(-1);
  #length = $state(0);
  #travels = 0;
  #seenReveals: number | undefined;
  /** How many keys in a row have only stepped the selection. Such a walk is one place. */
  #steps = 0;

  readonly canGoBack: boolean = $derived(this.#at > 0);
  readonly canGoForward: boolean = $derived(this.#at < this.#length - 1);

  async go(step: 1 | -1): Promise<void> {
    if (step < 0 ? !this.canGoBack : !this.canGoForward) return;
    const place = this.#places[(this.#at += step)];
    this.#travels++;
    if (place) await navigation.visit(place);
    else navigation.close();
    this.#travels--;
  }

  /** Opens what was asked for, or else the place where the app was left. Call it while the app's component starts. */
  start(): void {
    let isOpening = $state(true);
    const opened = startup.session
      ? navigation.open(startup.session)
      : backend.lastPlace({}).then((place) => (place && !navigation.opening ? navigation.visit(place) : undefined));
    void opened.finally(() => (isOpening = false));

    $effect(() => {
      const { place, opening, session } = navigation;
      const reveals = session?.reveals;
      if (!isOpening && !opening) untrack(() => this.#record(place, reveals));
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
        group: t('Go'),
        keys: ['$mod+[', 'Alt+ArrowLeft'],
        enabled: () => this.canGoBack,
        run: () => this.go(-1),
      },
      {
        id: 'go.forward',
        title: t('Forward'),
        group: t('Go'),
        keys: ['$mod+]', 'Alt+ArrowRight'],
        enabled: () => this.canGoForward,
        run: () => this.go(1),
      },
    ]);
  }

  #record(place: Place | undefined, reveals?: number): void {
    const current = this.#places[this.#at];
    // Without a new `reveals`, the selection moved only because the file changed.
    const isChosen =
      reveals !== this.#seenReveals || place?.session !== current?.session || place?.tab !== current?.tab;
    this.#seenReveals = reveals;
    if (this.#at < 0 || (isChosen && keyOf(place) !== keyOf(current) && this.#travels === 0 && this.#steps < 2)) {
      this.#places = [...this.#places.slice(Math.max(this.#at + 1 - PLACES, 0), this.#at + 1), place];
      this.#length = this.#places.length;
      this.#at = this.#length - 1;
    }
    this.#places[this.#at] = place;
    void backend.keepPlace({ place });
  }
}

export const history = new History();
