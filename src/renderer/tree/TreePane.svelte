<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { ContextMenu } from 'bits-ui';
  import { tick } from 'svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { sideOf } from '../state/layout.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import CommandItems from '../ui/CommandItems.svelte';
  import Split from '../ui/Split.svelte';
  import Empty from '../ui/Empty.svelte';
  import './lanes.css';
  import NodeActions from './NodeActions.svelte';
  import Outline from './Outline.svelte';
  import { viewCommands } from './tree-commands.ts';
  import type { TreeState } from './tree-state.svelte.ts';
  import TreeBar from './TreeBar.svelte';
  import TreeMap from './TreeMap.svelte';

  const { tree }: { tree: TreeState } = $props();

  const ROW_MENU = [
    ['session.resume', 'session.compress', 'session.label'],
    ['session.fork', 'session.compare'],
    ['session.copy', 'session.copyId'],
  ];
  let pane: HTMLElement;

  const focus = (): void => (pane.querySelector<HTMLElement>('.outline') ?? pane).focus();

  function showAll(): void {
    tree.search.text = '';
    tree.filter = tree.whole.rows > 0 ? 'default' : 'all';
  }

  async function enter(): Promise<void> {
    sideOf('tree').show(true);
    await tick();
    focus();
  }

  // When a filter takes the last row away, or brings rows back, the keys stay with the tree.
  const isEmpty = $derived(tree.outline.rows === 0);
  $effect(() => {
    void isEmpty;
    if (document.activeElement === document.body || document.activeElement === pane) focus();
  });

  commands.provide(() => [
    { id: 'tree.focus', title: t('Go to the tree'), group: t('Tree'), keys: ['$mod+Shift+t'], run: enter },
    ...viewCommands(tree),
  ]);
</script>

<section class="tree-pane column grow" aria-label={t('Tree')} tabindex="-1" data-focus-pane bind:this={pane}>
  {#if tree.session.skeleton.count === 0}
    <Empty icon={GitBranch} title={t('No entries yet')} text={t('They appear here as Pi writes them.')} />
  {:else}
    <Split
      name="map"
      direction="vertical"
      min={12}
      max={70}
      label={t('Resize the map')}
      toggle={{ title: t('Show or hide the map'), keys: ['$mod+Shift+m'] }}
    >
      {#snippet side()}<TreeMap {tree} />{/snippet}
      <TreeBar {tree} onleave={focus} />
      {#if tree.search.error}
        <Empty icon={SearchX} title={t('The search failed')} text={explain(tree.search.error)} />
      {:else if tree.outline.rows === 0}
        <Empty icon={SearchX} title={t('No entry matches')} text={t('Try other words or another filter.')}>
          <button class="button" onclick={showAll}>{t('Show the whole tree')}</button>
        </Empty>
      {:else}
        <ContextMenu.Root>
          <ContextMenu.Trigger class="column grow"><Outline {tree} /></ContextMenu.Trigger>
          <ContextMenu.Portal>
            <ContextMenu.Content class="popup" preventScroll={false}>
              <CommandItems groups={ROW_MENU} />
            </ContextMenu.Content>
          </ContextMenu.Portal>
        </ContextMenu.Root>
      {/if}
      <NodeActions />
    </Split>
  {/if}
</section>

<style>
  section {
    outline: none;
  }
</style>
