<script lang="ts">
  import Search from '@lucide/svelte/icons/search';

  import { commands, type Command } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import Keys from '../ui/Keys.svelte';
  import { finder } from './finder.svelte.ts';
  import SearchDialog from './SearchDialog.svelte';

  function stepping(step: number): Pick<Command, 'enabled' | 'run'> {
    return { enabled: () => finder.hitCount > 0, run: () => finder.landOnNext(step) };
  }

  commands.provide(() => [
    { id: 'search.all', title: t('Search all sessions'), keys: ['$mod+k'], run: () => finder.show(false) },
    {
      id: 'search.session',
      title: t('Find in this session'),
      keys: ['$mod+f'],
      enabled: () => navigation.session !== undefined,
      run: () => finder.show(true),
    },
    { id: 'search.file', title: t('Show the history of a file…'), run: () => finder.showFile('') },
    { id: 'search.next', title: t('Go to the next result'), keys: ['F3'], ...stepping(1) },
    { id: 'search.previous', title: t('Go to the previous result'), keys: ['Shift+F3'], ...stepping(-1) },
  ]);
</script>

<button class="field row grow faint" aria-label={t('Search all sessions')} onclick={() => finder.show(false)}>
  <Search />
  <span class="clip grow">{t('Search')}</span>
  <Keys command="search.all" />
</button>
{#if finder.open}<SearchDialog />{/if}

<style>
  button {
    gap: 6px;
    height: 28px;
    padding-right: 4px;
    border-color: var(--line);

    &:hover {
      border-color: var(--line-strong);
    }
  }
  button :global(kbd) {
    border-color: transparent;
  }
</style>
