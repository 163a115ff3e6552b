<!-- A size, and what a plan makes of it. -->
<script lang="ts">
  import { formatTokens } from '../ui/format.ts';

  const { before, after = before }: { before: number; after?: number } = $props();
  const [was, is] = $derived([formatTokens(before), formatTokens(after)]);
</script>

<span class="sizes figure">
  {#if was !== is}<span class="faint">{was} →</span>{/if}
  <span class={{ faint: was === is, longer: after > before }}>{is}</span>
</span>

<style>
  .sizes {
    flex: none;
    color: var(--text);
    font-size: 12px;
    font-weight: 400;
    text-align: right;
  }
  .longer {
    color: var(--danger);
  }
</style>
