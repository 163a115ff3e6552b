<!-- A block's summary and originals, under the row where it starts. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { plural, t } from '../state/i18n.svelte.ts';
  import EntryList from '../transcript/EntryList.svelte';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import type { Block, TreeState } from './tree-state.svelte.ts';

  const { tree, block, onclose }: { tree: TreeState; block: Block; onclose: () => void } = $props();
  const blocks = $derived(tree.blocks.get(tree.outline.rowOf[block.entries[0]]) ?? []);
  const title = $derived(t('Originals of {block}', { block: block.topic || block.blockId }));
</script>

<section class="recall column grow" aria-label={title}>
  <div class="head row">
    <Glyph name="commit" />
    {#if blocks.length > 1}
      <select class="field" aria-label={t('Block')} bind:value={tree.recalled}>
        {#each blocks as other (other.blockId)}<option value={other}>{other.blockId} {other.topic}</option>{/each}
      </select>
    {:else}
      <strong class="clip">{title}</strong>
    {/if}
    <span class="caption figure clip grow">
      {plural(block.entries.length, '{count} message, as stored', '{count} messages, as stored')} ·
      {formatTokens(block.originalTokens)} → {formatTokens(block.tokens)}
    </span>
    <button class="button quiet icon small" aria-label={t('Close')} onclick={onclose}><X /></button>
  </div>
  <p class="summary clamp soft" title={block.summary}>{block.summary}</p>
  {#key block}<EntryList session={tree.session} entries={block.entries} label={t('Originals')} exact />{/key}
</section>

<style>
  .recall {
    overflow: hidden;
    border: 1px solid color-mix(in srgb, var(--block) 40%, transparent);
    border-radius: 8px;
    background: var(--block-wash);
  }
  .head {
    flex: none;
    height: 36px;
    padding: 0 6px 0 12px;
  }
  select {
    max-width: 50%;
  }
  .summary {
    --lines: 2;
    flex: none;
    margin: -2px 12px 8px 34px;
    font-size: 12.5px;
  }
</style>
