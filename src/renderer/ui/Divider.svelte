<script lang="ts">
  import { PaneResizer } from 'paneforge';

  const { label }: { label: string } = $props();
</script>

<PaneResizer class="divider" aria-label={label} />

<style>
  :global(.divider) {
    position: relative;
    z-index: 2;
    flex: 0 0 1px;
    outline: none;
    background: var(--line);
  }
  :global(.divider::after) {
    position: absolute;
    inset: -3px;
    content: '';
  }
  :global(.divider:is(:hover, :focus-visible, [data-active])) {
    background: var(--accent);
  }
</style>
