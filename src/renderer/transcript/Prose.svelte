<!-- What someone wrote, as Markdown, folded if it is long. -->
<script lang="ts">
  import { headOf, showControls } from '../../core/transcript/text.ts';
  import type { Body } from './body.svelte.ts';
  import Markdown from './Markdown.svelte';
  import Output from './Output.svelte';
  import { getReading } from './reading.svelte.ts';
  import Unfold from './Unfold.svelte';

  const { body, name, text, lines = 120 }: { body: Body; name: string; text: string; lines?: number } = $props();
  const reading = getReading();

  const head = $derived(headOf(text, lines));
  const isLong = $derived(head.length < text.length || body.isCut(text));
  const fold = $derived(reading.fold('text', body.entry, name));
  const open = $derived(isLong && fold.open);

  $effect(() => {
    if (open) body.loadWhole();
  });
</script>

{#if reading.isLiteral && isLong}
  <Output {body} {name} {text} />
{:else if reading.isLiteral}
  <p class="markdown">{showControls(text)}</p>
{:else}
  <Markdown text={open ? text : head} />
  {#if isLong}<Unfold {fold} />{/if}
{/if}
