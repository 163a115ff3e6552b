<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import FolderX from '@lucide/svelte/icons/folder-x';
  import { ContextMenu } from 'bits-ui';
  import { tick, untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { arrange, EVERY_PROJECT, PINNED, type Item } from '../../core/library/arrange.ts';
  import { projectOf, type LibraryRow } from '../../core/library/row.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { sideOf } from '../state/layout.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import CommandItems from '../ui/CommandItems.svelte';
  import { filters } from './filters.svelte.ts';
  import { library, tidyPath } from './library.svelte.ts';
  import { housekeepingCommands, LIST_MENU } from './list-commands.ts';
  import SelectionBar from './SelectionBar.svelte';
  import SessionRow from './SessionRow.svelte';
  import { closed, grouped, order } from './view.svelte.ts';

  const PAGE = 12;

  let list: VirtualizerHandle | undefined = $state();
  let tree: HTMLElement | undefined = $state();
  let cursorKey: string | undefined = $state();

  const whole = new SvelteSet<string>();
  const selection = new SvelteSet<string>();
  /** The line from which Shift extends the selection. */
  let pivot: string | undefined;
  /** Whether the list had the focus last. A menu or a dialog only borrows it. */
  let isInUse = $state(false);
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

  const selected = $derived(filters.rows.filter(({ handle }) => selection.has(handle)));
  const missing = $derived(new Set(library.status.missing.map(projectOf)));
  const targets: LibraryRow[] = $derived.by(() => {
    if (selected.length > 0) return selected;
    const item = isInUse ? items[cursor] : undefined;
    if (item?.type === 'group') return filters.rows.filter((row) => groupOf(row) === item.key);
    const row = library.byHandle.get(item?.key ?? current ?? '');
    return row ? [row] : [];
  });

  const isListed = $derived(library.byHandle.has(current ?? ''));
  $effect(() => {
    void navigation.sought;
    if (current && isListed) untrack(() => void reveal(current));
  });

  function groupOf(row: LibraryRow): string {
    if (library.pins.has(row.handle)) return PINNED;
    return grouped.value ? projectOf(row.project) : EVERY_PROJECT;
  }

  /** Opens whatever is folded above a session. */
  function unfoldTo(row: LibraryRow): void {
    const above = [groupOf(row)];
    for (let at = library.lineage.get(row); at; at = library.lineage.get(at.parent)) {
      above.push(at.parent.handle, groupOf(at.parent));
    }
    closed.value = closed.value.filter((key) => !above.includes(key));
    if (indexOf(row.handle) < 0) for (const key of above) whole.add(key);
  }

  async function reveal(handle: string): Promise<void> {
    const row = filters.rows.find((other) => other.handle === handle);
    if (row && indexOf(handle) < 0) unfoldTo(row);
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

  function extendTo(index: number): void {
    if (selected.length === 0 || indexOf(pivot) < 0) pivot = items[cursor].key;
    moveTo(index);
    const ends = [indexOf(pivot), cursor];
    selection.clear();
    for (const { key } of items.slice(Math.min(...ends), Math.max(...ends) + 1)) selection.add(key);
  }

  function flip(item: Item): void {
    if (item.type !== 'session') return;
    cursorKey = pivot = item.key;
    if (!selection.delete(item.key)) selection.add(item.key);
  }

  function click({ shiftKey, ctrlKey, metaKey }: MouseEvent, item: Item): void {
    if (shiftKey) extendTo(indexOf(item.key));
    else if (ctrlKey || metaKey) flip(item);
    else activate(item);
  }

  /** The menu acts on the selection if it is opened inside it, and otherwise on its own line. */
  function aim(item: Item): void {
    if (!selection.has(item.key)) selection.clear();
    cursorKey = item.type === 'more' ? item.group : item.key;
    tree?.focus();
  }

  function noteFocus({ target }: Event): void {
    if (target instanceof Element && !target.closest('dialog, .popup')) isInUse = tree?.contains(target) ?? false;
  }

  function activate(item: Item): void {
    cursorKey = item.key;
    if (item.type === 'session') selection.clear();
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
    const go = event.shiftKey ? extendTo : moveTo;
    const action = {
      ArrowDown: () => go(cursor + 1),
      ArrowUp: () => go(cursor - 1),
      PageDown: () => go(cursor + PAGE),
      PageUp: () => go(cursor - PAGE),
      Home: () => go(0),
      End: () => go(Infinity),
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
    const scope = '[data-session-list]';
    return [
      { id: 'library.focus', title: t('Go to the session list'), keys: ['$mod+Shift+e'], run: focus },
      { id: 'library.next', title: t('Open the next session'), keys: ['$mod+PageDown'], run: () => openNeighbour(1) },
      {
        id: 'library.previous',
        title: t('Open the previous session'),
        keys: ['$mod+PageUp'],
        run: () => openNeighbour(-1),
      },
      ...housekeepingCommands(() => targets),
      {
        id: 'library.select',
        title: t('Select or deselect the session'),
        keys: ['x'],
        scope,
        isMovement: true,
        run: () => flip(items[cursor]),
      },
      {
        id: 'library.selectAll',
        title: t('Select all listed sessions'),
        keys: ['$mod+a'],
        scope,
        run: () => filters.rows.forEach(({ handle }) => selection.add(handle)),
      },
      {
        id: 'library.deselect',
        title: t('Clear the selection'),
        keys: ['Escape'],
        scope,
        enabled: () => selected.length > 0,
        run: () => selection.clear(),
      },
      {
        id: 'library.collapse',
        title: t('Collapse all projects'),
        run: () => (closed.value = items.flatMap(({ type, key }) => (type === 'group' ? key : []))),
      },
      { id: 'library.expand', title: t('Expand all projects'), run: () => (closed.value = []) },
    ];
  });
</script>

<svelte:document onfocusin={noteFocus} onpointerdown={noteFocus} />

<ContextMenu.Root>
  <ContextMenu.Trigger class="column grow">
    <div
      bind:this={tree}
      data-session-list
      aria-multiselectable="true"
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
            class={['item pickable', { cursor: index === cursor }]}
            role="treeitem"
            aria-level={levelOf(item)}
            aria-selected={selected.length > 0
              ? item.type === 'session' && selection.has(item.key)
              : item.key === current}
            aria-expanded={openness(item)}
            onclick={(event) => click(event, item)}
            oncontextmenu={() => aim(item)}
          >
            {#if item.type === 'group'}
              <div class={['group row', { open: item.open }]} title={item.key[0] === '\0' ? '' : tidyPath(item.key)}>
                <ChevronRight />
                <span class="clip grow">{groupTitle(item.key)}</span>
                {#if missing.has(item.key)}
                  {const title = $derived(t('This folder is gone. Right-click to go on in its new place.'))}
                  <span class="gone row" role="img" aria-label={title} {title}><FolderX /></span>
                {/if}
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
  </ContextMenu.Trigger>
  <ContextMenu.Portal>
    <ContextMenu.Content class="popup" collisionPadding={8}><CommandItems groups={LIST_MENU} /></ContextMenu.Content>
  </ContextMenu.Portal>
</ContextMenu.Root>
{#if selected.length > 0}<SelectionBar rows={selected} />{/if}

<style>
  .list {
    padding: 0 6px 8px;
    overflow: hidden auto;
    outline: none;
    overflow-anchor: none;
    user-select: none;
  }
  .more {
    padding: 5px 22px;
  }
  .group {
    --icon: 13px;
    gap: 5px;
    height: 30px;
    padding: 0 8px 0 4px;
    font-weight: 600;

    :global(.lucide) {
      color: var(--text-faint);
    }
    &.open > :global(.lucide) {
      rotate: 90deg;
    }
  }
</style>
