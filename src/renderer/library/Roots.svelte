<!-- The folders that Coppice looks in. -->
<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { library, tidyPath } from './library.svelte.ts';

  /** A relative `sessionDir` gives a folder for every project, and most of those were never made. */
  const MISSING_SHOWN = 4;

  const missing = $derived(library.status.roots.filter(({ exists }) => !exists).slice(0, MISSING_SHOWN));
  const roots = $derived(library.status.roots.filter((root) => root.exists || root.added || missing.includes(root)));
</script>

<ul class="framed" aria-label={t('Folders searched')}>
  {#each roots as { path, added, exists } (path)}
    <li class="row soft">
      <Folder />
      <span class="mono grow">{tidyPath(path)}</span>
      {#if !exists}<span class="caption">{t('does not exist')}</span>{/if}
      {#if added}
        <button class="button small" onclick={() => backend.removeFolder({ folder: path })}>{t('Remove')}</button>
      {/if}
    </li>
  {/each}
</ul>

<style>
  li {
    min-height: 36px;
    padding: 4px 12px;
  }
</style>
