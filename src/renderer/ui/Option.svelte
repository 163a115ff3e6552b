<!-- A row of a listbox, which stays in sight while it is selected. The keys are the list's, or its search field's. -->
<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements';

  const { selected, children, ...rest }: HTMLAttributes<HTMLDivElement> & { selected: boolean } = $props();

  function keepInSight(row: HTMLElement): void {
    if (selected) row.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="pickable" role="option" aria-selected={selected} style:padding="6px 10px" {...rest} {@attach keepInSight}>
  {@render children?.()}
</div>
