<!-- Text of any length. Past a few screens it scrolls by itself, and only the part in view is drawn. -->
<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { piecesOf } from '../../core/transcript/text.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Code from './Code.svelte';
  import type { Language } from './highlight.ts';

  const { text, language, height = '70vh' }: { text: string; language?: Language; height?: string } = $props();

  const PIECE_CHARS = 16_000;
  const INLINE_PIECES = 5;
  const pieces = $derived(piecesOf(text, PIECE_CHARS));
</script>

{#if pieces.length > INLINE_PIECES}
  <VList data={pieces} itemSize={2000} style="height:{height}" tabindex={0} role="group" aria-label={t('Full text')}>
    {#snippet children(piece)}<Code text={piece} {language} />{/snippet}
  </VList>
{:else}
  {#each pieces as piece, at (at)}<Code text={piece} {language} />{/each}
{/if}
