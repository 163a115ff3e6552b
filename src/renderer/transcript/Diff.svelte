<script lang="ts">
  import type { DiffLine } from '../../core/transcript/edits.ts';
  import { showControls } from '../../core/transcript/text.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { Body } from './body.svelte.ts';
  import { highlight, type Language, type Span } from './highlight.ts';
  import Output from './Output.svelte';
  import { getReading } from './reading.svelte.ts';
  import Unfold from './Unfold.svelte';

  const { body, name, lines, language }: { body: Body; name: string; lines: DiffLine[]; language?: Language } =
    $props();
  const reading = getReading();

  const FOLDED_LINES = 16;
  const DRAWN_LINES = 2000;
  const isLong = $derived(lines.length > FOLDED_LINES + 3);
  const fold = $derived(reading.fold('output', body.entry, name));
  const shown = $derived(isLong && !fold.open ? lines.slice(0, FOLDED_LINES) : lines);
  const texts = $derived(shown.map(({ text }) => showControls(text).replaceAll('\n', '')));
  let coloured: { texts: string[]; spans: Span[][] } | undefined = $state.raw();

  $effect(() => {
    const asked = texts;
    if (!language || lines.length > DRAWN_LINES) return;
    return highlight(asked.join('\n'), language, (spans) => (coloured = { texts: asked, spans }));
  });
</script>

{#if lines.length > DRAWN_LINES}
  <Output
    {body}
    {name}
    language="diff"
    text={lines.map(({ sign, text }) => (sign === 'gap' ? '@@' : sign + text)).join('\n')}
  />
{:else}
  <div class="well mono" role="group" aria-label={t('Changes')}>
    {#each shown as { sign, number }, at (at)}
      <div class="line" data-sign={sign}>
        <span class="number">{number}</span><span class="sign">{sign === 'gap' ? '⋯' : sign}</span>
        <svelte:element this={sign === '+' ? 'ins' : sign === '-' ? 'del' : 'span'} class="text as-typed grow">
          {#if coloured?.texts === texts}
            {#each coloured.spans[at] ?? [] as { text, style }, index (index)}<span {style}>{text}</span>{/each}
          {:else}{texts[at]}{/if}
        </svelte:element>
      </div>
    {/each}
    {#if isLong}<Unfold {fold} lines={lines.length} />{/if}
  </div>
{/if}

<style>
  .well {
    padding: 4px 0;
  }
  .line {
    display: flex;
    padding-right: 10px;
    line-height: 18px;
  }
  [data-sign='+'] {
    --tone: var(--accent);
    background: var(--accent-wash);
  }
  [data-sign='-'] {
    --tone: var(--danger);
    background: var(--danger-wash);
  }
  .number,
  .sign {
    flex: none;
    color: var(--tone, var(--text-faint));
    user-select: none;
  }
  .number:not(:empty) {
    width: 38px;
    text-align: right;
  }
  .sign {
    width: 24px;
    text-align: center;
  }
  .text {
    text-decoration: none;
    tab-size: 2;
  }
</style>
