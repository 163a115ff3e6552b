<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive';
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
  import Trash from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import type { LibraryRow } from '../../core/library/row.ts';
  import { t } from '../state/i18n.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import { housekeeping } from './housekeeping.svelte.ts';

  const { rows }: { rows: LibraryRow[] } = $props();
</script>

<div class="buttons medium" role="toolbar" aria-label={t('Selected sessions')}>
  <span class="clip grow" role="status">{t('{count} selected', { count: rows.length.toLocaleString('en') })}</span>
  <CommandButton id="library.archive" icon={housekeeping.areArchived(rows) ? ArchiveRestore : Archive} />
  <CommandButton id="library.trash" icon={Trash} />
  <CommandButton id="library.deselect" icon={X} />
</div>

<style>
  div {
    margin: 6px;
    padding: 4px 4px 4px 12px;
    border: 1px solid var(--line-strong);
    border-radius: 8px;
    background: var(--surface-raised);
  }
</style>
