<script lang="ts">
  const { added, removed }: { added: number; removed: number } = $props();
</script>

<span class="figure">
  {#if added > 0 || removed === 0}<span class="added">+{added}</span>{/if}
  {#if removed > 0}<span class="removed">−{removed}</span>{/if}
</span>

<style>
  .added {
    color: var(--accent);
  }
  .removed {
    color: var(--danger);
  }
</style>
