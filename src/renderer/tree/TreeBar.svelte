<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import Search from '@lucide/svelte/icons/search';
  import Shapes from '@lucide/svelte/icons/shapes';
  import { DropdownMenu, Popover } from 'bits-ui';
  import { PROFILES } from '../../core/agents/agents.ts';
  import { FILTERS, type Filter } from '../../core/graph/filter.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Keys from '../ui/Keys.svelte';
  import Legend from './Legend.svelte';
  import { filterTitles, IN_TREE } from './tree-commands.ts';
  import type { TreeState } from './tree-state.svelte.ts';

  const { tree, onleave }: { tree: TreeState; onleave: () => void } = $props();
  const search = $derived(tree.search);
  const titles = $derived(filterTitles());

  let field: HTMLInputElement;
  let showsLegend = $state(false);

  function steer(event: KeyboardEvent): void {
    if (event.isComposing || !['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
    event.preventDefault();
    const isOnRow = tree.row >= 0 && tree.entryAt(tree.row) === tree.session.selected;
    if (event.key !== 'Enter') return tree.moveTo(tree.row + (event.key === 'ArrowUp' ? -1 : 1));
    if (!isOnRow) tree.moveTo(tree.row);
    onleave();
  }

  commands.provide(() => {
    const inTree = { group: t('Tree'), scope: IN_TREE };
    return [
      { ...inTree, id: 'tree.search', title: t('Search the tree'), keys: ['/'], run: () => field.select() },
      {
        ...inTree,
        id: 'tree.clearSearch',
        title: t('Clear the tree search'),
        keys: ['Escape'],
        enabled: () => search.text !== '' || document.activeElement === field,
        run: () => {
          search.text = '';
          onleave();
        },
      },
      { ...inTree, id: 'tree.legend', title: t('Show the legend'), keys: ['i'], run: () => (showsLegend = true) },
    ];
  });
</script>

<div class="tools row">
  <label class="row grow faint">
    <Search />
    <input
      class="grow"
      type="search"
      maxlength="1000"
      aria-label={t('Search the tree')}
      placeholder={t('Search the tree')}
      bind:this={field}
      bind:value={tree.search.text}
      onkeydown={steer}
    />
  </label>
  {#if search.text.trim()}
    <span class="caption figure" role="status">
      {search.loading ? t('Searching…') : t('{count} found', { count: tree.outline.rows.toLocaleString('en') })}
    </span>
  {/if}
  <DropdownMenu.Root>
    <DropdownMenu.Trigger
      class={['button quiet small', tree.filter === 'default' ? 'icon' : 'filtering']}
      aria-label={t('Filter: {filter}', { filter: titles[tree.filter] })}
      title={t('Filter: {filter}', { filter: titles[tree.filter] })}
    >
      <ListFilter />{#if tree.filter !== 'default'}{titles[tree.filter]}{/if}
    </DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content class="popup" align="end" sideOffset={4} preventScroll={false}>
        <DropdownMenu.RadioGroup value={tree.filter} onValueChange={(filter) => (tree.filter = filter as Filter)}>
          {#each FILTERS as filter (filter)}
            <DropdownMenu.RadioItem value={filter}>
              <Check opacity={filter === tree.filter ? 1 : 0} />
              <span class="grow">{titles[filter]}</span>
              <Keys command="tree.filter.{filter}" />
            </DropdownMenu.RadioItem>
          {/each}
        </DropdownMenu.RadioGroup>
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
  <Popover.Root bind:open={showsLegend}>
    <Popover.Trigger class="button quiet icon small" aria-label={t('Legend')} title={t('Legend')}>
      <Shapes />
    </Popover.Trigger>
    <Popover.Portal>
      <Popover.Content class="popup" role="dialog" aria-label={t('Legend')} align="end" sideOffset={4}>
        <Legend badge={PROFILES[tree.session.agent].badge} />
      </Popover.Content>
    </Popover.Portal>
  </Popover.Root>
</div>

<style>
  .tools {
    flex: none;
    gap: 2px;
    height: 34px;
    padding: 0 6px 0 11px;
    border-bottom: 1px solid var(--line);
  }
  .tools:has(input:focus) {
    border-color: var(--accent);
  }
  input {
    padding: 0;
    border: 0;
    text-overflow: ellipsis;
    outline: none;
    background: none;
    color: var(--text);
  }
  input::placeholder {
    color: var(--text-faint);
  }
  input::-webkit-search-cancel-button {
    display: none;
  }
  .caption {
    margin-right: 4px;
  }
  .tools :global(.button.filtering) {
    background-color: var(--accent-wash);
    color: var(--accent);
  }
</style>
