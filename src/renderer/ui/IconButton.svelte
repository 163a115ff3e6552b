<!-- A button that is only an icon. Its label is also its tooltip, unless it is given a `title`. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  const {
    icon: Icon,
    label,
    small,
    ...rest
  }: HTMLButtonAttributes & { icon: Component; label: string; small?: boolean } = $props();
</script>

<button class={['button quiet icon', { small }]} aria-label={label} title={label} {...rest}><Icon /></button>
