<!-- A button for a command. Its tooltip teaches the key. With no icon and no text, it has the command's title. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { commands, isEnabled } from '../state/commands.svelte.ts';
  import { keyName } from './key-names.ts';

  type Props = HTMLButtonAttributes & { id: string; icon?: Component; text?: string };
  const { id, icon: Icon, text, class: look = 'quiet', ...rest }: Props = $props();
  const command = $derived(commands.all.find((candidate) => candidate.id === id));
  const binding = $derived(command?.keys?.[0]);
  const isIcon = $derived(Icon && !text);
</script>

<button
  class={['button', look, { icon: isIcon }]}
  aria-label={isIcon ? command?.title : undefined}
  title={binding ? `${command?.title} (${keyName(binding)})` : command?.title}
  disabled={command && !isEnabled(command)}
  onclick={() => commands.run(id)}
  {...rest}
>
  {#if Icon}<Icon />{/if}{isIcon ? '' : (text ?? command?.title)}
</button>
