<!-- The spans that cross one row: what is in force on the left, and what is drafted on the right. -->
<script lang="ts">
  import { PASSING, Span } from '../../core/graph/spans.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { TreeState } from './tree-state.svelte.ts';

  const { tree, row, heading }: { tree: TreeState; row: number; heading: number } = $props();

  /** Of those that share a rail, the first that covers the row is drawn. */
  const RAILS = [
    ['compacted', 'block', 'trim', 'deletion'],
    ['draft', 'anchor'],
  ] as const;
  const titles = $derived({
    compacted: t('Compacted away: the model gets a summary'),
    block: t('Summarised in a block'),
    trim: t('Trimmed'),
    deletion: t('Deleted from the context'),
    draft: t('In the draft'),
    anchor: t('Before the draft’s anchor'),
  });

  const drawn = $derived.by(() => {
    const { spans, outline, blocks } = tree;
    return RAILS.map((rail) => {
      const on = (at: number): (typeof rail)[number] | undefined => rail.find((span) => spans[at] & Span[span]);
      const span = on(row);
      const startsBlock = (at: number): boolean => span === 'block' && blocks.has(at);
      const opens = on(row - 1) !== span || startsBlock(row);
      const closes = row + 1 === outline.rows || on(row + 1) !== span || startsBlock(row + 1);
      return { span, opens, closes };
    });
  });
</script>

<span class={['rails', { passing: tree.spans[row] & PASSING }]} style:--heading="{heading}px">
  {#each drawn as { span, opens, closes }, at (at)}
    {#if span}
      <span class={['rail', span, { opens, closes }]} data-span={span} title={titles[span]} style:left="{6 + at * 13}px"
      ></span>
    {/if}
  {/each}
</span>

<style>
  .rails {
    position: relative;
    flex: none;
    width: var(--rails);
  }
  .passing {
    opacity: 0.25;
    pointer-events: none;
  }
  .rail {
    position: absolute;
    inset-block: 0;
  }
  .opens {
    top: calc(var(--heading) + 3px);
  }
  .closes {
    bottom: 3px;
  }
</style>
