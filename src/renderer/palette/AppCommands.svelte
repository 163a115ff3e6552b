<!-- What can be done from anywhere: the palette, the shortcut sheet, the settings and the native menus. -->
<script lang="ts">
  import type { MenuBar } from '../../core/contract/menu.ts';
  import { backend, on, startup } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { saveSettings } from '../state/preferences.svelte.ts';
  import SettingsDialog from '../settings/SettingsDialog.svelte';
  import { themeTitles } from '../settings/themes.ts';
  import { focusNextPane } from './focus.ts';
  import { menuBar } from './native-menus.ts';
  import Palette from './Palette.svelte';
  import ShortcutSheet from './ShortcutSheet.svelte';

  /** Building native menus takes the main process a while, so it waits until a session has been drawn. */
  const MENU_DELAY_MS = 250;

  let shown: 'palette' | 'goTo' | 'shortcuts' | 'settings' | undefined = $state();
  const onclose = (): void => (shown = undefined);

  commands.provide(() => [
    { id: 'app.palette', title: t('Command palette…'), keys: ['$mod+Shift+p'], run: () => (shown = 'palette') },
    { id: 'app.goTo', title: t('Go to a session…'), keys: ['$mod+p'], run: () => (shown = 'goTo') },
    {
      id: 'app.shortcuts',
      title: t('Keyboard shortcuts'),
      keys: ['$mod+/', 'Shift+?', 'F1'],
      run: () => (shown = 'shortcuts'),
    },
    { id: 'app.settings', title: t('Settings…'), keys: ['$mod+,'], run: () => (shown = 'settings') },
    { id: 'app.nextPane', title: t('Focus the next pane'), keys: ['F6'], run: () => focusNextPane(1) },
    { id: 'app.previousPane', title: t('Focus the previous pane'), keys: ['Shift+F6'], run: () => focusNextPane(-1) },
    ...themeTitles().map(([theme, title]) => ({
      id: `app.theme.${theme}`,
      title: t('Theme: {theme}', { theme: title }),
      run: () => saveSettings({ theme }),
    })),
  ]);

  $effect(() =>
    on('commandRequested', ({ id }) => {
      if (!document.querySelector('dialog:modal')) commands.run(id);
    }),
  );

  const menus = $derived(JSON.stringify(menuBar()));
  $effect(() => {
    if (startup.host !== 'electron') return;
    const bar = JSON.parse(menus) as MenuBar;
    const timer = setTimeout(() => backend.showMenus({ menus: bar }), MENU_DELAY_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if shown === 'palette'}
  <Palette start=">" {onclose} />
{:else if shown === 'goTo'}
  <Palette start="" {onclose} />
{:else if shown === 'shortcuts'}
  <ShortcutSheet {onclose} />
{:else if shown === 'settings'}
  <SettingsDialog {onclose} />
{/if}
