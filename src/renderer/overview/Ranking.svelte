<!-- Totals as bars, largest first. Each filters the list. -->
<script lang="ts">
  import { plural } from '../state/i18n.svelte.ts';
  import { filters, type Choice } from '../library/filters.svelte.ts';
  import type { Measure, Total } from './totals.ts';

  interface Props {
    title: string;
    totals: Map<string, Total>;
    measure: Measure;
    format: (value: number) => string;
    choiceOf: (key: string) => Choice;
  }
  const { title, totals, measure, format, choiceOf }: Props = $props();

  const AT_FIRST = 8;
  let limit = $state(AT_FIRST);

  const ranked = $derived([...totals.values()].sort((a, b) => b[measure] - a[measure]));
</script>

<section class="column" aria-label={title}>
  <h2>{title}</h2>
  {#each ranked.slice(0, limit) as total (total.key)}
    {const choice = $derived(choiceOf(total.key))}
    <button class="total" aria-pressed={filters.has(choice)} onclick={() => filters.toggle(choice)}>
      <span class="row">
        <span class="clip grow">{choice.title}</span>
        <span class="caption figure">{plural(total.sessions.size, '{count} session', '{count} sessions')}</span>
        <span class="value figure">{format(total[measure])}</span>
      </span>
      <span class="share" style:width="{(100 * total[measure]) / (ranked[0][measure] || 1)}%"></span>
    </button>
  {/each}
  {#if ranked.length > limit}
    <button class="button quiet small" onclick={() => (limit = Infinity)}>
      {plural(ranked.length - limit, 'Show {count} more', 'Show {count} more')}
    </button>
  {/if}
</section>

<style>
  h2 {
    margin-bottom: 8px;
  }
  .total {
    margin: 0 -8px;
    padding: 6px 8px 8px;
    border-radius: var(--radius);

    &:hover {
      background: var(--hover);
    }
    &[aria-pressed='true'] {
      background: var(--accent-wash);
    }
  }
  .value {
    min-width: 56px;
    font-weight: 500;
    text-align: right;
  }
  .share {
    display: block;
    min-width: 2px;
    height: 4px;
    margin-top: 4px;
    border-radius: 2px;
    background: var(--accent);
    opacity: 0.8;
  }
  .button {
    align-self: start;
    margin: 4px -8px 0;
  }
</style>
