<!-- Tokens as a bar. The part that the model no longer gets is hollow. -->
<script lang="ts">
  import { t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';

  const { stored, sent, heaviest }: { stored: number; sent: number; heaviest: number } = $props();
  const isCut = $derived(sent < stored * 0.98 - 1);
</script>

<span class="weight row figure" title={t('{tokens} tokens', { tokens: formatTokens(stored) })}>
  <span class="track">
    <span class={['mass', { isCut }]} style:width="{Math.min(stored / heaviest, 1) * 100}%">
      {#if isCut}<span style:width="{(sent / stored) * 100}%"></span>{/if}
    </span>
  </span>
  <span class="count">
    {#if isCut}<span class="before">{formatTokens(stored)} →</span>{/if}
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
    display: flex;
    justify-content: end;
    min-width: 2px;
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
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
    color: var(--text-soft);
    text-align: right;
    white-space: nowrap;
  }
  .before {
    display: var(--before, inline);
    color: var(--text-faint);
  }
</style>
