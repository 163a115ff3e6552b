<!-- The Story tab: the head, the map, and the graph. -->
<script lang="ts">
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Remembered } from '../state/preferences.svelte.ts';
  import type { TreeState } from '../tree/tree-state.svelte.ts';
  import TreePane from '../tree/TreePane.svelte';
  import StoryHead from './StoryHead.svelte';
  import StoryMap from './StoryMap.svelte';

  const { tree }: { tree: TreeState } = $props();

  const showsMap = new Remembered('story.map', true);
  const isWhole = $derived(tree.isStory && tree.level === 'tree');
  let sight = $state.raw({ first: 0, last: -1 });

  commands.provide(() => [
    {
      id: 'view.map',
      title: t('Show or hide the map'),
      keys: ['$mod+Shift+m'],
      run: () => (showsMap.value = !showsMap.value),
    },
  ]);
</script>

<TreePane {tree} onsight={(first, last) => (sight = { first, last })}>
  {#snippet head(focus)}
    <StoryHead {tree} onpick={focus} />
    {#if showsMap.value || isWhole}<StoryMap {tree} {sight} {isWhole} onpick={focus} />{/if}
  {/snippet}
</TreePane>
