<script lang="ts">
  import type { Hit } from '../../core/contract/library.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatMoment } from '../ui/format.ts';

  const { hit, inSession }: { hit: Hit; inSession: boolean } = $props();

  const titles: Record<Hit['role'], string> = $derived({
    label: t('Label'),
    user: t('Prompt'),
    summary: t('Summary'),
    assistant: t('Reply'),
    thinking: t('Thinking'),
    call: t('{tool} call', { tool: hit.tool }),
    result: t('{tool} output', { tool: hit.tool }),
    other: t('Message'),
  });
  /** Plain and marked text in turn. */
  const pieces = $derived([0, ...hit.marks.flat()].map((start, at, edges) => hit.snippet.slice(start, edges[at + 1])));
</script>

<div class="row">
  <span class="caption clip" title={formatMoment(hit.time)}>{titles[hit.role]}</span>
  <p class={['clamp soft grow', { mono: hit.tool }]}>
    {#each pieces as piece, at (at)}{#if at % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}
  </p>
  {#if inSession && hit.time}
    <span class="caption figure">{formatMoment(hit.time)}</span>
  {/if}
</div>

<style>
  div {
    align-items: baseline;
    gap: 12px;
  }
  .clip {
    flex: none;
    width: 76px;
  }
  p {
    --lines: 2;
  }
</style>
