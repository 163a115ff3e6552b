<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import Search from '@lucide/svelte/icons/search';
  import Shapes from '@lucide/svelte/icons/shapes';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { DropdownMenu, Popover } from 'bits-ui';
  import { PROFILES } from '../../core/agents/agents.ts';
  import { FILTERS, type Filter } from '../../core/graph/filter.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import Keys from '../ui/Keys.svelte';
  import Legend from './Legend.svelte';
  import NodeActions from './NodeActions.svelte';
  import { filterTitles, IN_TREE } from './tree-commands.ts';
  import { LEVELS, type TreeState } from './tree-state.svelte.ts';

  const { tree, compact, onleave }: { tree: TreeState; compact: boolean; onleave: () => void } = $props();
  const search = $derived(tree.search);
  const titles = $derived(filterTitles());

  const levels = $derived({ tree: t('Whole tree'), chapters: t('Chapters'), turns: t('Turns'), calls: t('Calls') });

  let field: HTMLInputElement;
  let showsLegend = $state(false);

  function steer(event: KeyboardEvent): void {
    if (event.isComposing || !['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
    event.preventDefault();
    const isOnRow = tree.row >= 0 && tree.outline.node[tree.row] === tree.session.selected;
    if (event.key !== 'Enter') return tree.moveTo(tree.row + (event.key === 'ArrowUp' ? -1 : 1));
    if (!isOnRow) tree.moveTo(tree.row);
    onleave();
  }

  commands.provide(() => [
    { id: 'tree.search', title: t('Search the tree'), keys: ['/'], scope: IN_TREE, run: () => field.select() },
    {
      id: 'tree.clearSearch',
      title: t('Clear the tree search'),
      keys: ['Escape'],
      scope: IN_TREE,
      enabled: () => search.text !== '' || document.activeElement === field,
      run: () => {
        search.text = '';
        onleave();
      },
    },
    { id: 'tree.legend', title: t('Show the legend'), keys: ['i'], scope: IN_TREE, run: () => (showsLegend = true) },
  ]);
</script>

<div class={['strip', { compact }]}>
  <div class="tools row">
    {#if !compact}
      <div class="segments small" role="group" aria-label={t('Zoom')}>
        {#each LEVELS as level (level)}
          <button
            aria-pressed={tree.isStory && tree.level === level}
            onclick={() => {
              tree.zoomTo(level);
              onleave();
            }}
          >
            {levels[level]}
          </button>
        {/each}
      </div>
    {/if}
    <label class="row grow faint">
      <Search />
      <input
        class="bare grow"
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
        {search.answer.loading
          ? t('Searching…')
          : t('{count} found', { count: tree.outline.rows.toLocaleString('en') })}
      </span>
    {/if}
    {#if compact && !search.text}
      <CommandButton id="tree.zoomOut" icon={ZoomOut} /><CommandButton id="tree.zoomIn" icon={ZoomIn} />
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
    {#if !compact}<NodeActions {compact} />{/if}
  </div>
</div>

<style>
  .strip {
    border-bottom: 1px solid var(--line);
  }
  .strip:has(input:focus) {
    border-color: var(--accent);
  }
  .tools {
    gap: 2px;
    max-width: 1480px;
    height: 42px;
    margin: 0 auto;
    padding: 0 12px 0 16px;
  }
  .compact .tools {
    height: 34px;
    padding: 0 6px 0 11px;
  }
  .compact :global(.button.icon) {
    height: 24px;
  }
  .segments {
    margin-right: 12px;
  }
  input {
    text-overflow: ellipsis;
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
