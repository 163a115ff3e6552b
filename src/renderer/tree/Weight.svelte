<!-- Tokens as a bar. The part that the model no longer gets is hollow. -->
<script lang="ts">
  import { t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';

  const { stored, sent, heaviest }: { stored: number; sent: number; heaviest: number } = $props();
  const isCut = $derived(sent < stored * 0.98 - 1);
</script>

<span class="weight row figure" title={t('{tokens} tokens', { tokens: formatTokens(stored) })}>
  <span class="track">
    <span class={['mass meter', { isCut }]} style:width="{Math.min(stored / heaviest, 1) * 100}%">
      {#if isCut}<span style:width="{(sent / stored) * 100}%"></span>{/if}
    </span>
  </span>
  <span class="count soft">
    {#if isCut}<span class="before faint">{formatTokens(stored)} →</span>{/if}
    {formatTokens(Math.max(isCut ? sent : stored, 0))}
  </span>
</span>

<style>
  .weight {
    flex: none;
    font-size: 11.5px;
  }
  .track {
    display: flex;
    justify-content: end;
    width: var(--track);
  }
  .mass {
    justify-content: end;
    min-width: 2px;
    background: var(--mass);
  }
  .isCut {
    background: none;
    box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--block) 55%, transparent);
  }
  .isCut > span {
    background: var(--block);
  }
  .count {
    min-width: var(--count);
    text-align: right;
  }
  .before {
    display: var(--before, inline);
  }
</style>
