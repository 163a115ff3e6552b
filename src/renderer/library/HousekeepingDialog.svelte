<!-- Asks before sessions go to the trash, or are copied to another project folder. -->
<script lang="ts">
  import type { LibraryRow } from '../../core/library/row.ts';
  import { startup } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import FolderField from './FolderField.svelte';
  import { housekeeping } from './housekeeping.svelte.ts';
  import { library, titleOf } from './library.svelte.ts';

  const { about, rows }: { about: 'trash' | 'move'; rows: LibraryRow[] } = $props();

  const NAMED = 6;
  let typed = $state('');
  let isBusy = $state(false);

  const onclose = (): void => (housekeeping.asking = undefined);

  async function move(event: Event): Promise<void> {
    event.preventDefault();
    isBusy = true;
    await housekeeping.move(rows, typed || undefined).finally(() => (isBusy = false));
  }
</script>

{#snippet sessions()}
  <ul>
    {#each rows.slice(0, NAMED) as row (row.handle)}
      <li class="row">
        <span class="clip grow">{titleOf(row)}</span>
        <span class="tag caption clip">{library.projectName(row.project)}</span>
      </li>
    {/each}
    {#if rows.length > NAMED}<li class="caption">{t('and {count} more', { count: rows.length - NAMED })}</li>{/if}
  </ul>
{/snippet}

{#if about === 'move'}
  <Dialog title={t('Go on in another folder')} {onclose}>
    <p class="faint">
      {t(
        'Each session is copied whole, and Pi lists the copy in the folder that you choose. Drafts go with the copy. The originals are untouched.',
      )}
    </p>
    {@render sessions()}
    <form id="move-sessions" onsubmit={move} hidden={startup.host !== 'web'}>
      <FolderField bind:value={typed} />
    </form>
    {#snippet footer()}
      <button class="button" onclick={onclose}>{t('Cancel')}</button>
      <button class="button primary" form="move-sessions" disabled={isBusy}>
        {startup.host === 'web' ? t('Copy') : t('Choose the folder…')}
      </button>
    {/snippet}
  </Dialog>
{:else}
  <Dialog
    title={plural(rows.length, 'Move {count} session to the trash?', 'Move {count} sessions to the trash?')}
    {onclose}
  >
    <p class="faint">
      {housekeeping.canTrash
        ? t(
            'Pi no longer lists a session in the system’s trash, but you can put it back. Quit any Pi that has it open: Coppice sees only those with its extension.',
          )
        : t('Only the desktop app can use the system’s trash. Archive the session instead.')}
    </p>
    {@render sessions()}
    {#snippet footer()}
      <button class="button" onclick={onclose}>{t('Cancel')}</button>
      {#if housekeeping.canTrash}
        <button class="button danger" onclick={() => housekeeping.trash(rows)}>{t('Move to the trash')}</button>
      {:else}
        <button class="button primary" onclick={() => housekeeping.archive(rows, true).then(onclose)}>
          {t('Archive')}
        </button>
      {/if}
    {/snippet}
  </Dialog>
{/if}

<style>
  ul {
    padding: 6px 12px;
    border-radius: var(--radius);
    background: var(--surface-sunken);
    line-height: 24px;
  }
</style>
