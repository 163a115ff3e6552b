<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { tick, untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { arrange, EVERY_PROJECT, PINNED, type Item } from '../../core/library/arrange.ts';
  import { projectOf } from '../../core/library/row.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { sideOf } from '../state/layout.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { filters } from './filters.svelte.ts';
  import { library, tidyPath } from './library.svelte.ts';
  import SessionRow from './SessionRow.svelte';
  import { closed, grouped, order } from './view.svelte.ts';

  const PAGE = 12;

  let list: VirtualizerHandle | undefined = $state();
  let tree: HTMLElement | undefined = $state();
  let cursorKey: string | undefined = $state();

  const whole = new SvelteSet<string>();
  const items = $derived(
    arrange(filters.rows, library.lineage, {
      order: order.value,
      grouped: grouped.value,
      pins: library.pins,
      closed: new Set(closed.value),
      isBrief: (group) => filters.chosen.length === 0 && !whole.has(group),
    }),
  );
  const current = $derived(navigation.opening ?? navigation.session?.handle);
  const indexOf = (key?: string): number => items.findIndex((item) => item.key === key);
  const cursor = $derived(Math.max(indexOf(cursorKey), 0));
  const levelOf = (item: Item): number => (item.type === 'group' ? 1 : item.type === 'more' ? 2 : item.depth + 2);
  /** Whether a line is open, if it has lines under it. */
  const openness = (item: Item): boolean | undefined =>
    item.type === 'group' || (item.type === 'session' && item.children > 0) ? item.open : undefined;

  const isListed = $derived(library.byHandle.has(current ?? ''));
  $effect(() => {
    if (current && isListed) untrack(() => void reveal(current));
  });

  async function reveal(handle: string): Promise<void> {
    if (indexOf(handle) < 0) whole.add(projectOf(library.byHandle.get(handle)?.cwd ?? ''));
    await tick();
    if (indexOf(handle) >= 0) moveTo(indexOf(handle));
  }

  function groupTitle(key: string): string {
    if (key === PINNED) return t('Pinned');
    return key === EVERY_PROJECT ? t('All projects') : library.projectName(key);
  }

  function moveTo(index: number): void {
    const at = Math.min(Math.max(index, 0), items.length - 1);
    cursorKey = items[at].key;
    list?.scrollToIndex(at, { align: 'nearest' });
  }

  function toggle(item: Item): void {
    closed.value = openness(item) ? [...closed.value, item.key] : closed.value.filter((key) => key !== item.key);
    whole.delete(item.key);
  }

  function activate(item: Item): void {
    cursorKey = item.key;
    if (item.type === 'group') toggle(item);
    else if (item.type === 'session') void navigation.open(item.key);
    else {
      const at = indexOf(item.key);
      whole.add(item.group);
      cursorKey = items[at].key;
    }
  }

  function onkeydown(event: KeyboardEvent): void {
    const item = items[cursor];
    const parent = (): number => items.findLastIndex((other, at) => at < cursor && levelOf(other) < levelOf(item));
    const action = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      PageDown: () => moveTo(cursor + PAGE),
      PageUp: () => moveTo(cursor - PAGE),
      Home: () => moveTo(0),
      End: () => moveTo(Infinity),
      ArrowRight: () => openness(item) !== undefined && (openness(item) ? moveTo(cursor + 1) : toggle(item)),
      ArrowLeft: () => {
        if (openness(item)) toggle(item);
        else if (parent() >= 0) moveTo(parent());
      },
      Enter: () => activate(item),
      ' ': () => activate(item),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  async function focus(): Promise<void> {
    sideOf('library').show(true);
    await tick();
    tree?.focus();
  }

  function openNeighbour(step: 1 | -1): void {
    const sessions = items.filter(({ type }) => type === 'session');
    const next = sessions[sessions.findIndex(({ key }) => key === current) + step];
    if (next) activate(next);
  }

  commands.provide(() => {
    const group = t('Library');
    const pinnable = (): string | undefined => (document.activeElement === tree ? items[cursor]?.key : current);
    return [
      { id: 'library.focus', title: t('Go to the session list'), keys: ['$mod+Shift+e'], run: focus },
      { id: 'library.next', title: t('Open the next session'), keys: ['$mod+PageDown'], run: () => openNeighbour(1) },
      {
        id: 'library.previous',
        title: t('Open the previous session'),
        keys: ['$mod+PageUp'],
        run: () => openNeighbour(-1),
      },
      {
        id: 'library.pin',
        title: t('Pin or unpin the session'),
        keys: ['$mod+d'],
        enabled: () => library.byHandle.has(pinnable() ?? ''),
        run: () => library.togglePin(pinnable() as string),
      },
      {
        id: 'library.collapse',
        title: t('Collapse all projects'),
        run: () => (closed.value = items.flatMap(({ type, key }) => (type === 'group' ? key : []))),
      },
      { id: 'library.expand', title: t('Expand all projects'), run: () => (closed.value = []) },
    ].map((command) => ({ ...command, group }));
  });
</script>

<div
  bind:this={tree}
  class="list grow"
  role="tree"
  tabindex="0"
  aria-label={t('Sessions')}
  aria-activedescendant="library-item-{cursor}"
  {onkeydown}
>
  <Virtualizer bind:this={list} data={items} getKey={({ key }) => key} itemSize={46} keepMounted={[cursor]}>
    {#snippet children(item, index)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <div
        id="library-item-{index}"
        class={['item', { cursor: index === cursor }]}
        role="treeitem"
        aria-level={levelOf(item)}
        aria-selected={item.key === current}
        aria-expanded={openness(item)}
        onclick={() => activate(item)}
      >
        {#if item.type === 'group'}
          <div class={['group row', { open: item.open }]} title={item.key[0] === '\0' ? '' : tidyPath(item.key)}>
            <ChevronRight />
            <span class="clip grow">{groupTitle(item.key)}</span>
            <span class="caption figure">{item.count.toLocaleString('en')}</span>
          </div>
        {:else if item.type === 'more'}
          <div class="more caption">{plural(item.count, 'Show {count} more', 'Show {count} more')}</div>
        {:else}
          <SessionRow {item} ontoggle={() => toggle(item)} />
        {/if}
      </div>
    {/snippet}
  </Virtualizer>
</div>

<style>
  .list {
    padding: 0 6px 8px;
    overflow: hidden auto;
    outline: none;
    overflow-anchor: none;
    user-select: none;
  }
  .item {
    border-radius: var(--radius);

    &:hover {
      background: var(--hover);
    }
    &[aria-selected='true'] {
      background: var(--accent-wash);
    }
  }
  .list:focus-visible .cursor {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .more {
    padding: 5px 22px;
  }
  .group {
    gap: 5px;
    height: 30px;
    padding: 0 8px 0 4px;
    font-weight: 600;

    :global(.lucide) {
      width: 13px;
      height: 13px;
      color: var(--text-faint);
    }
    &.open :global(.lucide) {
      rotate: 90deg;
    }
    .caption {
      font-weight: 400;
    }
  }
</style>
