<script lang="ts">
  import Tray from '../carry/Tray.svelte';
  import TrayButton from '../carry/TrayButton.svelte';
  import { library } from '../library/library.svelte.ts';
  import { sideOf } from '../state/layout.svelte.ts';
  import Home from './Home.svelte';
  import LibraryPane from '../library/LibraryPane.svelte';

  import AppCommands from '../palette/AppCommands.svelte';
  import SearchButton from '../search/SearchButton.svelte';
  import Empty from '../ui/Empty.svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { history } from '../state/history.svelte.ts';
  import { locale, say, t } from '../state/i18n.svelte.ts';
  import { rememberFocus } from '../state/lost-focus.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { settings } from '../state/preferences.svelte.ts';
  import SessionPanes from './SessionPanes.svelte';
  import Split from '../ui/Split.svelte';
  import Toasts from './Toasts.svelte';

  history.start();

  /** The list of sessions is drawn first. */
  let isListed = $state(false);
  requestIdleCallback(() => (isListed = true), { timeout: 200 });

  $effect(() => {
    document.documentElement.dataset.theme = settings.theme;
    document.documentElement.lang = locale();
  });
</script>

<svelte:window onfocusin={rememberFocus} onkeydown={(event) => commands.handleKey(event)} />

<Split
  name="library"
  min={14}
  max={40}
  label={t('Resize the library')}
  toggle={{ title: t('Show or hide the library'), keys: ['$mod+b'] }}
>
  {#snippet side()}<div class="column grow" data-focus-pane>
      <LibraryPane>{#snippet search()}<SearchButton />{/snippet}{#snippet tray()}<TrayButton />{/snippet}</LibraryPane>
    </div>{/snippet}
  <main class="column grow">
    {#if library.status.failure && !sideOf('library').shown}
      <p class="notice wide tone-danger" role="alert">{say(library.status.failure)}</p>
    {/if}
    {#if navigation.failure}
      <Empty title={t('This file cannot be opened')} error={navigation.failure} />
    {:else if navigation.opening && navigation.opening !== navigation.session?.handle}
      <Empty busy title={t('Reading the session…')} />
    {:else if navigation.session}
      {#key navigation.session}<SessionPanes session={navigation.session} />{/key}
    {:else if isListed}
      <Home />
    {/if}
  </main>
</Split>
<AppCommands />
<Tray />
<Toasts />
