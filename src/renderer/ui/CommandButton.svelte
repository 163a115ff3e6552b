<!-- A button for a command. Its tooltip teaches the key. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import { commands, isEnabled } from '../state/commands.svelte.ts';
  import { keyName } from './key-names.ts';

  const { id, icon: Icon, text }: { id: string; icon: Component; text?: string } = $props();
  const command = $derived(commands.all.find((candidate) => candidate.id === id));
  const binding = $derived(command?.keys?.[0]);
</script>

<button
  class={['button quiet', { icon: !text }]}
  aria-label={text ? undefined : command?.title}
  title={binding ? `${command?.title} (${keyName(binding)})` : command?.title}
  disabled={command && !isEnabled(command)}
  onclick={() => commands.run(id)}
>
  <Icon />{text}
</button>
