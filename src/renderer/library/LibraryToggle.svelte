<script lang="ts">
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';

  const title = $derived(t('Show or hide the library'));
</script>

<button class="button quiet icon" aria-label={title} {title} onclick={() => commands.run('view.library')}>
  <PanelLeft />
</button>
