<!-- A piece of code or terminal output, in colour. -->
<script lang="ts">
  import { showControls } from '../../core/transcript/text.ts';
  import { highlight, type Language, type Span } from './highlight.ts';
  import { terminalSpans } from './terminal.ts';

  const { text, language }: { text: string; language?: Language } = $props();

  const shown = $derived(showControls(text, !language));
  let spans: Span[] | undefined = $derived(shown.includes('\x1b') ? terminalSpans(shown) : undefined);

  $effect(() => {
    if (!language) return;
    return highlight(shown, language, (lines) => {
      spans = lines.flatMap((line, at) => (at > 0 ? [{ text: '\n' }, ...line] : line));
    });
  });
</script>

<pre>{#if spans}{#each spans as { text, style }, at (at)}<span {style}>{text}</span>{/each}{:else}{shown}{/if}</pre>
