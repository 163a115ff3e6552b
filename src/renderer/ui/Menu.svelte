<!-- A button that drops a menu. `children` are its items. -->
<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import type { Component, Snippet } from 'svelte';
  import { commands } from '../state/commands.svelte.ts';

  interface Props {
    icon: Component;
    label: string;
    small?: boolean;
    align?: 'start' | 'end';
    open?: boolean;
    children: Snippet;
  }
  let { icon: Icon, label, small, align = 'end', open = $bindable(false), children }: Props = $props();

  /** The button would take Ctrl+Enter for Enter. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) commands.handleKey(event);
  }
</script>

<DropdownMenu.Root bind:open>
  <DropdownMenu.Trigger class={['button quiet icon', { small }]} aria-label={label} title={label} {onkeydown}>
    <Icon />
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="popup" {align} sideOffset={4} preventScroll={false}>
      {@render children()}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
