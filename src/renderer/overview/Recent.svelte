<script lang="ts">
  import { isActive } from '../../core/library/attention.ts';
  import { formatAge } from '../library/age.ts';
  import { library, titleOf } from '../library/library.svelte.ts';
  import WindowShare from '../library/WindowShare.svelte';
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { formatCost, formatMoment } from '../ui/format.ts';

  const SHOWN = 12;
  const rows = $derived(library.newestFirst.slice(0, SHOWN));
</script>

{#if rows.length > 0}
  <section class="home-section" aria-label={t('Recent work')}>
    <header class="row"><h2>{t('Recent work')}</h2></header>
    <ul class="framed">
      {#each rows as row (row.handle)}
        <li>
          <button onclick={() => navigation.open(row.handle)}>
            <span class="row">
              <span class={['clip', { faint: !row.title }]}>{titleOf(row)}</span>
              {#if isActive(row, library.now)}<span class="chip tone-accent">{t('Active now')}</span>{/if}
            </span>
            <span class="caption clip">{library.projectName(row.project)}</span>
            <span class="caption row"><WindowShare {row} /></span>
            <span class="caption figure end">{row.cost > 0 ? formatCost(row.cost) : ''}</span>
            <span class="caption figure end" title={formatMoment(row.modified)}>
              {formatAge(row.modified, library.now)}
            </span>
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  button {
    --track: 40px;
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 130px) 78px 48px 68px;
    align-items: center;
    gap: 14px;
    width: 100%;
    height: 36px;
    padding: 0 14px;
  }
  .end {
    text-align: right;
  }
</style>
