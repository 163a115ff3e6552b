<script lang="ts">
  import ChartColumn from '@lucide/svelte/icons/chart-column';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { Throttled } from 'runed';
  import { projectOf } from '../../core/library/row.ts';
  import { startOfDay, type Spend } from '../../core/library/spending.ts';
  import { backend } from '../state/backend.ts';
  import HistoryButtons from '../ui/HistoryButtons.svelte';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { Remembered } from '../state/preferences.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { formatCost, formatDate, formatTokens } from '../ui/format.ts';
  import { filters, modelChoice, projectChoice } from '../library/filters.svelte.ts';
  import { library } from '../library/library.svelte.ts';
  import LibraryToggle from '../library/LibraryToggle.svelte';
  import DayChart from './DayChart.svelte';
  import Ranking from './Ranking.svelte';
  import { daysUpTo, emptyTotal, totalsBy, type Measure } from './totals.ts';

  const PERIODS = [30, 90, 365];
  const period = new Remembered('overview.days', PERIODS[0]);
  const preferred = new Remembered<Measure | ''>('overview.measure', '');

  /** Adding up costs by the library, so a larger one is added up less often. */
  const rows = new Throttled(
    () => library.rows,
    () => 1000 + library.rows.length / 2,
  );
  const answer = new Query(async () => (rows.current.length > 0 ? JSON.parse(await backend.spending({})) : []));
  const spending: Spend[] = $derived(answer.value ?? []);

  /** The period ends on the last day of use, so that a library at rest still has something to show. */
  const last = $derived(spending.reduce((latest, { day }) => Math.max(latest, day), 0));
  const days = $derived(daysUpTo(Math.min(last, startOfDay(library.now)), period.value));
  const inPeriod = $derived(spending.filter(({ day }) => day >= days[0] && day <= days[days.length - 1]));

  const project = ({ handle }: Spend): string => projectOf(library.byHandle.get(handle)?.cwd ?? '');

  /** Each chart follows the choices made in the other two. */
  function narrowed(except?: 'date' | 'project' | 'model'): Spend[] {
    const [day, inProject, model] = (['date', 'project', 'model'] as const).map((kind) =>
      kind === except ? undefined : filters.idOf(kind),
    );
    return inPeriod.filter(
      (spend) =>
        (!Number(day) || spend.day === Number(day)) &&
        (model === undefined || spend.model === model) &&
        (inProject === undefined || project(spend) === inProject),
    );
  }

  const byDay = $derived(totalsBy(narrowed('date'), ({ day }) => day));
  const total = $derived(totalsBy(narrowed(), () => '').get('') ?? emptyTotal(''));
  const measure = $derived(preferred.value || (inPeriod.some(({ cost }) => cost > 0) ? 'cost' : 'tokens'));
  const format = $derived(measure === 'cost' ? formatCost : formatTokens);
  const figures = $derived([
    [t('Cost'), formatCost(total.cost)],
    [t('Tokens'), formatTokens(total.tokens)],
    [t('Sessions'), total.sessions.size.toLocaleString('en')],
  ]);
</script>

<div class="bar">
  <LibraryToggle />
  <HistoryButtons />
  <h1 class="grow">{t('Overview')}</h1>
  <div class="segments" role="group" aria-label={t('Measure')}>
    <button aria-pressed={measure === 'cost'} onclick={() => (preferred.value = 'cost')}>{t('Cost')}</button>
    <button aria-pressed={measure === 'tokens'} onclick={() => (preferred.value = 'tokens')}>{t('Tokens')}</button>
  </div>
  <div class="segments" role="group" aria-label={t('Period')}>
    {#each PERIODS as count (count)}
      <button aria-pressed={period.value === count} onclick={() => (period.value = count)}>
        {plural(count, '{count} day', '{count} days')}
      </button>
    {/each}
  </div>
</div>

{#if answer.error}
  <Empty icon={CircleAlert} title={t('The overview cannot be shown')} text={explain(answer.error)} />
{:else if spending.length > 0}
  <div class="scroller grow">
    <div class="page column">
      <div>
        <dl class="row">
          {#each figures as [title, value] (title)}
            <div>
              <dt class="faint">{title}</dt>
              <dd class="figure">{value}</dd>
            </div>
          {/each}
        </dl>
        <p class="caption">
          {t('{from} to {to}. Tokens include cache reads, and what a fork copied counts once.', {
            from: formatDate(days[0], { dateStyle: 'medium' }),
            to: formatDate(days[days.length - 1], { dateStyle: 'medium' }),
          })}
        </p>
      </div>
      <DayChart days={days.map((day) => byDay.get(day) ?? emptyTotal(day))} {measure} {format} />
      <div class="rankings">
        <Ranking
          title={t('By project')}
          totals={totalsBy(narrowed('project'), project)}
          choiceOf={projectChoice}
          {measure}
          {format}
        />
        <Ranking
          title={t('By model')}
          totals={totalsBy(narrowed('model'), ({ model }) => model)}
          choiceOf={modelChoice}
          {measure}
          {format}
        />
      </div>
    </div>
  </div>
{:else if answer.loading}
  <Empty busy title={t('Adding up…')} />
{:else}
  <Empty
    icon={ChartColumn}
    title={t('No usage recorded yet')}
    text={t('Tokens and cost appear here once a model has replied. Choose a session from the list to read it.')}
  />
{/if}

<style>
  .scroller {
    overflow: auto;
  }
  .page {
    gap: 36px;
    max-width: 1000px;
    margin: 0 auto;
    padding: 32px 40px;
  }
  dl {
    gap: 56px;
    margin: 0 0 8px;
  }
  dd {
    margin: 0;
    font-size: 28px;
    font-weight: 600;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }
  .rankings {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
    gap: 36px 48px;
  }
</style>
