<script lang="ts">
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { tray } from '../state/tray.svelte.ts';
  import TrayDialog from './TrayDialog.svelte';

  void tray.load();
  commands.provide(() => [
    { id: 'carry.tray', title: t('Open the tray'), keys: ['$mod+Shift+y'], run: () => tray.open() },
  ]);
</script>

{#if tray.isOpen}
  <TrayDialog onclose={() => (tray.isOpen = false)} />
{/if}
