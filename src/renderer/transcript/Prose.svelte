<!-- What someone wrote, as Markdown, folded if it is long. -->
<script lang="ts">
  import { headOf, showControls } from '../../core/transcript/text.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { Body } from './body.svelte.ts';
  import Markdown from './Markdown.svelte';
  import Output from './Output.svelte';
  import { getReading } from './reading.svelte.ts';

  const { body, name, text, lines = 120 }: { body: Body; name: string; text: string; lines?: number } = $props();
  const reading = getReading();

  const head = $derived(headOf(text, lines));
  const isLong = $derived(head.length < text.length || body.isCut(text));
  const open = $derived(isLong && reading.isOpen('text', body.entry, name));

  $effect(() => {
    if (open) body.loadWhole();
  });
</script>

{#if reading.isLiteral && isLong}
  <Output {body} {name} {text} />
{:else if reading.isLiteral}
  <p class="markdown literal">{showControls(text)}</p>
{:else}
  <Markdown text={open ? text : head} />
  {#if isLong}
    <button class="unfold" aria-expanded={open} onclick={() => reading.setOpen('text', body.entry, name, !open)}>
      {open ? t('Show less') : t('Show all')}
    </button>
  {/if}
{/if}

<style>
  .unfold {
    align-self: start;
    padding: 0;
  }
</style>
