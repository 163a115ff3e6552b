<!-- The key of a command, if it has one. -->
<script lang="ts">
  import { commands } from '../state/commands.svelte.ts';
  import { keyName } from './key-names.ts';

  const { command }: { command: string } = $props();
  const binding = $derived(commands.all.find(({ id }) => id === command)?.keys?.[0]);
</script>

{#if binding}<kbd aria-hidden="true">{keyName(binding)}</kbd>{/if}
