<script lang="ts">
  import { startup } from '../state/backend.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import FolderField from './FolderField.svelte';
  import { library, tidyPath } from './library.svelte.ts';
  import Roots from './Roots.svelte';

  let typed = $state('');

  async function add(event: Event): Promise<void> {
    event.preventDefault();
    await library.addFolder(typed || undefined);
    typed = '';
  }
</script>

<Dialog title={t('Session folders')} width="600px" onclose={() => (library.managing = false)}>
  <p class="faint">{t('Coppice lists the sessions in these folders and the folders inside them.')}</p>
  <Roots />
  <form class="row" onsubmit={add}>
    <FolderField bind:value={typed} />
    <button class="button">{startup.host === 'web' ? t('Add') : t('Add a folder…')}</button>
  </form>
  {#if library.status.skipped.length > 0}
    <h3>{t('Not listed')}</h3>
    {#each library.status.skipped as { path, reason } (path)}
      <div>
        <p class="mono">{tidyPath(path)}</p>
        <p class="caption">{say(reason)}</p>
      </div>
    {/each}
  {/if}
</Dialog>
