<!-- The blocks of a message, each call with its result. -->
<script lang="ts">
  import type { Message } from '../../core/session/entry.ts';
  import { blocksOf, oneLine } from '../../core/session/message.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { Body } from './body.svelte.ts';
  import Disclosure from './Disclosure.svelte';
  import Json from './Json.svelte';
  import Picture from './Picture.svelte';
  import Prose from './Prose.svelte';
  import ToolUse from './ToolUse.svelte';

  interface Props {
    body: Body;
    message: Message;
    /** By the id of their call. */
    results?: Map<string, Body | undefined>;
    lines?: number;
  }
  const { body, message, results, lines }: Props = $props();
</script>

{#each blocksOf(message) as block, at (at)}
  {const name = $derived(String(at))}
  {#if block.type === 'text'}
    {#if block.text.trim()}<Prose {body} {name} text={block.text} {lines} />{/if}
  {:else if block.type === 'toolCall'}
    <ToolUse {body} call={block} result={results?.get(block.id)} />
  {:else if block.type === 'thinking'}
    {const text = $derived(block.thinking || t('The provider did not share this thinking.'))}
    <Disclosure
      kind="thinking"
      entry={body.entry}
      {name}
      title={t('Thinking')}
      subject={oneLine(text).replaceAll('**', '')}
    >
      <div class="column faint"><Prose {body} {name} {text} /></div>
    </Disclosure>
  {:else if block.type === 'image'}
    <Picture {body} image={block} />
  {:else}
    <Json {body} {name} value={block.raw} />
  {/if}
{:else}
  {#if !('errorMessage' in message)}<Json {body} name="raw" value={message} />{/if}
{/each}
