<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import FolderCog from '@lucide/svelte/icons/folder-cog';
  import Inbox from '@lucide/svelte/icons/inbox';
  import Settings from '@lucide/svelte/icons/settings';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import Empty from '../ui/Empty.svelte';
  import DropTarget from './DropTarget.svelte';
  import { filters, filterTitle } from './filters.svelte.ts';
  import FoldersDialog from './FoldersDialog.svelte';
  import { housekeeping } from './housekeeping.svelte.ts';
  import HousekeepingDialog from './HousekeepingDialog.svelte';
  import { ledger } from './ledger.svelte.ts';
  import { library } from './library.svelte.ts';
  import ListMenus from './ListMenus.svelte';
  import SessionList from './SessionList.svelte';
  import { goHome, home } from './view.svelte.ts';

  const { search, tray }: { search: Snippet; tray: Snippet } = $props();

  const { phase, progress, sample, barred, failure } = $derived(library.status);
  const activity = $derived(phase === 'listing' ? t('Reading sessions…') : t('Indexing for search…'));

  const isHome = $derived(!navigation.session && !navigation.opening && home.page === 'work');

  $effect(() => {
    if (filters.period ?? filters.bar) ledger.follow();
  });

  commands.provide(() => [
    { id: 'library.overview', title: t('Show what needs you'), keys: ['$mod+Shift+h'], run: () => goHome('work') },
    { id: 'library.spending', title: t('Show spending'), keys: ['$mod+Shift+u'], run: () => goHome('spending') },
    {
      id: 'library.archived',
      title: t('Show or hide the archive'),
      run: () => filters.toggle({ kind: 'archived', value: '' }),
    },
    { id: 'library.addFolder', title: t('Add a folder…'), keys: ['$mod+o'], run: () => library.addFolder() },
    { id: 'library.folders', title: t('Session folders'), run: () => (library.managing = true) },
    {
      id: 'library.sample',
      title: sample ? t('Leave the sample library') : t('Open the sample library'),
      run: () => library.showSample(!sample),
    },
  ]);
</script>

<nav class="column grow" aria-label={t('Library')}>
  <div class="bar">
    {@render search()}
    <CommandButton id="library.spending" icon={ChartColumn} />
  </div>

  {#if sample}
    <div class="notice tone-info">
      <span class="grow">{t('Sample library')}</span>
      <button class="button small" onclick={() => library.showSample(false)}>{t('Leave')}</button>
    </div>
  {/if}
  {#if failure}<div class="notice tone-danger" role="alert"><CircleAlert />{say(failure)}</div>{/if}
  {#if barred > 0}
    <div class="notice tone-draft" role="status">
      <span class="grow">{plural(barred, '{count} folder cannot be read', '{count} folders cannot be read')}</span>
      <button class="button small" onclick={() => (library.managing = true)}>{t('Details')}</button>
    </div>
  {/if}

  {#if library.rows.length > 0}
    <button class="needs pickable medium row" aria-current={isHome ? 'page' : undefined} onclick={() => goHome('work')}>
      <Inbox />
      <span class="clip grow">{t('Needs you')}</span>
      {#if library.needy.length > 0}<span class="caption figure">{library.needy.length.toLocaleString('en')}</span>{/if}
    </button>
  {/if}
  <div class="head buttons">
    <span class="caption clip grow">
      {filters.chosen.length > 0
        ? t('{shown} of {all}', { shown: filters.rows.length, all: library.rows.length })
        : plural(library.shown.length, '{count} session', '{count} sessions')}
    </span>
    <ListMenus />
  </div>
  {#if filters.chosen.length > 0}
    <div class="chosen buttons wraps">
      {#each filters.chosen as choice (choice.kind)}
        <button
          class="chip tone-accent"
          aria-label={t('Remove the filter {title}', { title: filterTitle(choice) })}
          onclick={() => filters.toggle(choice)}
        >
          <span class="clip">{filterTitle(choice)}</span><X />
        </button>
      {/each}
    </div>
  {/if}

  {#if filters.rows.length > 0}
    <SessionList />
  {:else if library.rows.length > 0 && filters.chosen.length === 0}
    <Empty title={t('Every session is archived')}>
      <button class="button" onclick={() => filters.set('archived', '')}>{t('Show the archive')}</button>
    </Empty>
  {:else if library.rows.length > 0}
    <Empty title={t('No session matches')}>
      <button class="button" onclick={() => filters.clear()}>{t('Clear filters')}</button>
    </Empty>
  {:else}
    <div class="grow"></div>
  {/if}

  <div class="foot buttons">
    <CommandButton id="app.settings" icon={Settings} aria-label={t('Settings')} />
    <CommandButton id="library.folders" icon={FolderCog} />
    {@render tray()}
    {#if phase !== 'current'}
      <div class="activity caption column grow" role="progressbar" aria-label={activity} aria-valuenow={100 * progress}>
        <span class="clip">{activity}</span>
        <span class="meter"><span style:width="{100 * progress}%"></span></span>
      </div>
    {/if}
  </div>
</nav>
{#if library.managing}<FoldersDialog />{/if}
{#if housekeeping.asking}<HousekeepingDialog {...housekeeping.asking} />{/if}
<DropTarget />

<style>
  nav {
    background: var(--surface-side);
  }
  .bar {
    gap: 4px;
    padding: 0 6px 0 10px;
  }
  .notice {
    margin: 8px 10px 0;
  }
  .needs {
    flex: none;
    height: 30px;
    margin: 8px 6px 0;
    padding: 0 8px 0 6px;

    &[aria-current] {
      background: var(--pressed);
    }
    :global(.lucide) {
      color: var(--text-faint);
    }
  }
  .head {
    padding: 4px 8px 2px 12px;
  }
  .chosen {
    gap: 4px;
    padding: 0 10px 6px;
  }
  .chip {
    max-width: 100%;
    height: 24px;
  }
  .foot {
    padding: 5px 12px 5px 6px;
    border-top: 1px solid var(--line);
  }
  .activity {
    gap: 2px;
    margin-left: 8px;
  }
  .meter {
    height: 3px;
    span {
      background: var(--accent);
    }
  }
</style>
