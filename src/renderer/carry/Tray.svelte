<script lang="ts">
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { tray } from '../state/tray.svelte.ts';

  void tray.load();
  commands.provide(() => [
    {
      id: 'carry.tray',
      title: t('Open the tray'),
      group: t('Carry over'),
      keys: ['$mod+Shift+y'],
      run: () => tray.open(),
    },
  ]);
</script>

{#if tray.isOpen}
  {#await import('./TrayDialog.svelte') then { default: TrayDialog }}
    <TrayDialog onclose={() => (tray.isOpen = false)} />
  {/await}
{/if}
