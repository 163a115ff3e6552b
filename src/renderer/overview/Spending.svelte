<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import { addDays, holdsDay, type Days } from '../../core/library/days.ts';
  import { projectOf } from '../../core/library/row.ts';
  import { sumOf, totalsBy, totalsOf, type Spend } from '../../core/library/spending.ts';
  import { formatDays } from '../library/age.ts';
  import { ALL_TIME, filters, filterTitle } from '../library/filters.svelte.ts';
  import { ledger } from '../library/ledger.svelte.ts';
  import { library } from '../library/library.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Remembered } from '../state/preferences.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import DayChart from './DayChart.svelte';
  import PeriodPicker from './PeriodPicker.svelte';
  import Ranking from './Ranking.svelte';
  import { formatAmount, type Measure } from './totals.ts';

  const preferred = new Remembered<Measure | ''>('overview.measure', '');

  $effect(() => ledger.follow());

  const used: Days = $derived.by(() => {
    const days = [...new Set(ledger.spending.map(({ day }) => day))].sort();
    return { from: days[0] ?? library.today, to: days.at(-1) ?? library.today };
  });
  /** With no period chosen it ends on the last day of use, so that a library at rest still has something to show. */
  const days: Days = $derived.by(() => {
    if (filters.has(ALL_TIME)) return used;
    const last = used.to < library.today ? used.to : library.today;
    const latest = { from: addDays(last, -29), to: last };
    return filters.period ?? (filters.bar && !holdsDay(latest, filters.bar.from) ? filters.bar : latest);
  });

  function narrowed(except?: 'bar' | 'project' | 'model'): Spend[] {
    return filters.spending(except).filter(({ day }) => holdsDay(days, day));
  }

  const spending = $derived(narrowed());
  const total = $derived(sumOf(spending));
  const misses = $derived(totalsOf(spending, (spend) => spend.misses));
  const measure = $derived(preferred.value || (ledger.spending.some(({ cost }) => cost > 0) ? 'cost' : 'tokens'));
  const figures = $derived([
    [t('Cost'), formatAmount('cost', total.cost)],
    [t('Tokens'), formatAmount('tokens', total.tokens)],
    [t('Sessions'), new Set(spending.map(({ handle }) => handle)).size.toLocaleString('en')],
    [t('Lost to cache misses'), formatAmount(measure, sumOf(misses)[measure])],
  ]);
  const scope = $derived([
    formatDays(filters.bar ?? days),
    ...filters.chosen.filter(({ kind }) => kind !== 'period' && kind !== 'bar').map(filterTitle),
  ]);
  const causes: Record<string, string> = $derived({
    pause: t('After a pause of over five minutes'),
    model: t('After a change of model'),
    edit: t('After the context was edited'),
    unknown: t('For no cause that the session shows'),
  });

  const project = ({ handle }: Spend): string => projectOf(library.byHandle.get(handle)?.project ?? '');
</script>

{#if ledger.error}
  <Empty title={t('Spending cannot be shown')} error={ledger.error} />
{:else if ledger.spending.length > 0}
  <header class="row wraps">
    <h1 class="grow">{t('Spending')}</h1>
    <PeriodPicker {days} />
    <div class="segments" role="group" aria-label={t('Measure')}>
      <button aria-pressed={measure === 'cost'} onclick={() => (preferred.value = 'cost')}>{t('Cost')}</button>
      <button aria-pressed={measure === 'tokens'} onclick={() => (preferred.value = 'tokens')}>{t('Tokens')}</button>
    </div>
  </header>
  <div>
    <dl class="row wraps">
      {#each figures as [title, value] (title)}
        <div>
          <dt class="faint">{title}</dt>
          <dd class="figure">{value}</dd>
        </div>
      {/each}
    </dl>
    <p class="caption">
      {t('{scope}. Tokens include cache reads, and what a fork copied counts once.', { scope: scope.join(' · ') })}
    </p>
  </div>
  <DayChart {days} spending={narrowed('bar')} {measure} />
  <div class="rankings">
    <Ranking title={t('By project')} totals={totalsBy(narrowed('project'), project)} kind="project" {measure} />
    <Ranking title={t('By model')} totals={totalsBy(narrowed('model'), ({ model }) => model)} kind="model" {measure} />
    <Ranking
      title={t('Tool output')}
      hint={t('Estimated, over every request that held it.')}
      totals={totalsOf(spending, ({ tools }) => tools)}
      titleOf={(tool) => tool || t('Unknown tool')}
      {measure}
    />
    <Ranking
      title={t('Cache misses')}
      hint={t('The extra price of input that had been sent before.')}
      totals={misses}
      titleOf={(cause) => causes[cause]}
      {measure}
    />
  </div>
{:else if !ledger.isLoaded || library.status.phase === 'listing'}
  <Empty busy title={t('Adding up…')} />
{:else}
  <Empty
    icon={ChartColumn}
    title={t('No usage recorded yet')}
    text={t('Tokens and cost appear here once a model has replied. Choose a session from the list to read it.')}
  />
{/if}

<style>
  header {
    margin-bottom: -12px;
  }
  h1 {
    min-width: fit-content;
    font-size: 15px;
    letter-spacing: -0.01em;
  }
  dl {
    gap: 12px 56px;
    margin: 0 0 8px;
  }
  dd {
    font-size: 26px;
    font-weight: 600;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }
  .rankings {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
    gap: 32px 48px;
  }
</style>
