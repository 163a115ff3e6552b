<!-- Totals as bars, largest first. Given a kind of filter, each narrows the list. -->
<script lang="ts">
  import type { Total } from '../../core/library/spending.ts';
  import { filters, filterTitle } from '../library/filters.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatAmount, type Measure } from './totals.ts';

  interface Props {
    title: string;
    hint?: string;
    totals: Total[];
    measure: Measure;
    kind?: 'project' | 'model';
    titleOf?: (key: string) => string;
  }
  const { title, hint, totals, measure, kind, titleOf }: Props = $props();

  const AT_FIRST = 6;
  let limit = $state(AT_FIRST);

  const ranked = $derived(totals.toSorted((a, b) => b[measure] - a[measure]));
</script>

{#snippet bar(name: string | undefined, total: Total)}
  <span class="row">
    <span class="clip grow">{name}</span>
    <span class="caption figure">{plural(total.sessions.size, '{count} session', '{count} sessions')}</span>
    <span class="value medium figure">{formatAmount(measure, total[measure])}</span>
  </span>
  <span class="share" style:width="{(100 * total[measure]) / (ranked[0][measure] || 1)}%"></span>
{/snippet}

<section class="column" aria-label={title}>
  <header>
    <h2>{title}</h2>
    {#if hint}<p class="caption">{hint}</p>{/if}
  </header>
  {#each ranked.slice(0, limit) as total (total.key)}
    {#if kind}
      {const filter = $derived({ kind, value: total.key })}
      <button class="total pickable" aria-pressed={filters.has(filter)} onclick={() => filters.toggle(filter)}>
        {@render bar(filterTitle(filter), total)}
      </button>
    {:else}
      <div class="total">{@render bar(titleOf?.(total.key), total)}</div>
    {/if}
  {:else}
    <p class="faint">{t('None in these days.')}</p>
  {/each}
  {#if ranked.length > limit}
    <button class="button quiet small" onclick={() => (limit = Infinity)}>
      {plural(ranked.length - limit, 'Show {count} more', 'Show {count} more')}
    </button>
  {/if}
</section>

<style>
  header {
    margin-bottom: 8px;
  }
  .total {
    margin: 0 -8px;
    padding: 6px 8px 8px;
  }
  .value {
    min-width: 68px;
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
