<!-- Monospaced text of an entry, folded to its first lines. -->
<script lang="ts">
  import { countLines, headOf } from '../../core/transcript/text.ts';
  import type { Body } from './body.svelte.ts';
  import type { Language } from './highlight.ts';
  import LongText from './LongText.svelte';
  import { getReading } from './reading.svelte.ts';
  import Unfold from './Unfold.svelte';

  interface Props {
    body: Body;
    /** Tells it from the entry's other folds. */
    name: string;
    text: string;
    language?: Language;
    lines?: number;
  }
  const { body, name, text, language, lines = 12 }: Props = $props();
  const reading = getReading();

  const trimmed = $derived(text.trimEnd());
  const head = $derived(headOf(trimmed, lines));
  const isLong = $derived(head.length < trimmed.length || body.isCut(text));
  const fold = $derived(reading.fold('output', body.entry, name));
  const open = $derived(isLong && fold.open);

  $effect(() => {
    if (open) body.loadWhole();
  });
</script>

<div class={['well soft', { isLong }]}>
  <LongText text={open ? trimmed : head} {language} />
  {#if isLong}<Unfold
      {fold}
      lines={body.isCut(text) || !trimmed.includes('\n') ? undefined : countLines(trimmed)}
    />{/if}
</div>

<style>
  .isLong {
    padding-bottom: 2px;
  }
</style>
