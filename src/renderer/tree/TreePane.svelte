<!-- The graph with its tools. Without a `head` it is the compact outline beside another view. -->
<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { ContextMenu } from 'bits-ui';
  import { onMount, type Snippet } from 'svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { isOnClickedTab } from '../state/lost-focus.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import CommandItems from '../ui/CommandItems.svelte';
  import Empty from '../ui/Empty.svelte';
  import './lanes.css';
  import NodeActions from './NodeActions.svelte';
  import Outline from './Outline.svelte';
  import { viewCommands } from './tree-commands.ts';
  import type { TreeState } from './tree-state.svelte.ts';
  import TreeBar from './TreeBar.svelte';

  interface Props {
    tree: TreeState;
    /** It gets the way to hand the keys to the rows. */
    head?: Snippet<[focus: () => void]>;
    onsight?: (first: number, last: number) => void;
  }
  const { tree, head, onsight }: Props = $props();
  const compact = $derived(!head);

  const ROW_MENU = [
    ['tree.read', 'tree.recall'],
    ['session.resume', 'session.compress', 'session.label'],
    ['session.fork', 'session.compare'],
    ['carry.pick', 'carry.pickSummary'],
    ['session.copy', 'session.copyId'],
  ];
  let pane: HTMLElement;

  const focus = (): void => (pane.querySelector<HTMLElement>('.outline') ?? pane).focus();

  function showAll(): void {
    tree.search.text = '';
    tree.filter = tree.story.turns.rows > 0 ? 'default' : 'all';
  }

  // When a filter takes the last row away, or brings rows back, the keys stay with the tree.
  const isEmpty = $derived(tree.outline.rows === 0);
  $effect(() => {
    void isEmpty;
    if (document.activeElement === document.body || document.activeElement === pane) focus();
  });

  onMount(() => {
    if (head && isOnClickedTab()) focus();
  });

  commands.provide(() => viewCommands(tree));
</script>

<section
  class="tree-pane column grow"
  aria-label={t('Tree')}
  tabindex="-1"
  data-focus-pane
  bind:this={pane}
  onfocus={focus}
>
  {#if tree.session.skeleton.count === 0}
    <Empty icon={GitBranch} title={t('No entries yet')} text={t('They appear here as Pi writes them.')} />
  {:else}
    {@render head?.(focus)}
    <TreeBar {tree} {compact} onleave={focus} />
    {#if tree.search.answer.error}
      <Empty icon={SearchX} title={t('The search failed')} text={explain(tree.search.answer.error)} />
    {:else if tree.outline.rows === 0}
      <Empty
        icon={tree.isStory ? GitBranch : SearchX}
        title={tree.isStory ? t('Nothing has been said yet') : t('No entry matches')}
        text={tree.isStory ? t('Messages appear here as Pi writes them.') : t('Try other words or another filter.')}
      >
        <button class="button" onclick={showAll}>{t('Show the whole tree')}</button>
      </Empty>
    {:else}
      <ContextMenu.Root>
        <ContextMenu.Trigger class="column grow"><Outline {tree} {compact} {onsight} /></ContextMenu.Trigger>
        <ContextMenu.Portal>
          <ContextMenu.Content class="popup" collisionPadding={8} preventScroll={false}>
            <CommandItems groups={ROW_MENU} />
          </ContextMenu.Content>
        </ContextMenu.Portal>
      </ContextMenu.Root>
    {/if}
    {#if compact}<NodeActions compact />{/if}
  {/if}
</section>

<style>
  section {
    outline: none;
  }
</style>
