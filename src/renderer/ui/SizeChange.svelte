<!-- The size of a context, and what a change makes of it. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { formatTokens } from './format.ts';

  const { before, after }: { before: number; after: number } = $props();
</script>

<p class="sizes row figure">
  <span class={{ faint: after !== before }}>≈{formatTokens(before)}</span>
  {#if after !== before}<ArrowRight /><span>≈{formatTokens(after)}</span>{/if}
  {#if after < before}<span class="chip tone-accent figure">−{Math.round((1 - after / before) * 100)}%</span>{/if}
</p>

<style>
  .sizes {
    gap: 5px;
    font-size: 17px;
    font-weight: 600;
    line-height: 24px;
  }
</style>
