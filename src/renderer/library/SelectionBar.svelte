<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
  import Trash from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import type { LibraryRow } from '../../core/library/row.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { housekeeping } from './housekeeping.svelte.ts';

  const { rows }: { rows: LibraryRow[] } = $props();
</script>

{#snippet tool(Icon: typeof X, id: string)}
  {const title = $derived(commands.all.find((command) => command.id === id)?.title)}
  <button class="button quiet icon" aria-label={title} {title} onclick={() => commands.run(id)}><Icon /></button>
{/snippet}

<div class="row" role="toolbar" aria-label={t('Selected sessions')}>
  <span class="clip grow" role="status">{t('{count} selected', { count: rows.length.toLocaleString('en') })}</span>
  {@render tool(housekeeping.areArchived(rows) ? ArchiveRestore : Archive, 'library.archive')}
  {@render tool(Trash, 'library.trash')}
  {@render tool(X, 'library.deselect')}
</div>

<style>
  div {
    flex: none;
    gap: 2px;
    margin: 6px;
    padding: 4px 4px 4px 12px;
    border: 1px solid var(--line-strong);
    border-radius: 8px;
    background: var(--surface-raised);
    font-weight: 500;
  }
</style>
