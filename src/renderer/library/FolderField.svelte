<!-- A browser has no folder picker, so there the path is typed. -->
<script lang="ts">
  import { startup } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';

  let { value = $bindable() }: { value: string } = $props();
  const placeholder = $derived(t('The path of a folder on the machine that runs Coppice'));
</script>

{#if startup.host === 'web'}<input
    class="field"
    style:width="100%"
    required
    aria-label={t('Folder')}
    {placeholder}
    bind:value
  />{/if}
