<!-- The items of a dropdown or context menu, from the ids of commands. -->
<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import { commands, isEnabled } from '../state/commands.svelte.ts';
  import Keys from './Keys.svelte';

  const { groups }: { groups: string[][] } = $props();
  const sections = $derived(
    groups
      .map((ids) => ids.flatMap((id) => commands.all.find((command) => command.id === id) ?? []))
      .filter(({ length }) => length > 0),
  );
</script>

{#each sections as section, at (at)}
  {#if at > 0}<DropdownMenu.Separator role="separator" />{/if}
  {#each section as command (command.id)}
    <!-- The menu gives the focus back first, so that a dialog knows where to return it. -->
    <DropdownMenu.Item disabled={!isEnabled(command)} onSelect={() => setTimeout(() => commands.run(command.id))}>
      <span class="grow" style:margin-right="16px">{command.title}</span>
      <Keys command={command.id} />
    </DropdownMenu.Item>
  {/each}
{/each}
