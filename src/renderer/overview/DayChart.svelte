<script lang="ts">
  import { countDays, splitDays, unitAround, type Days, type Unit } from '../../core/library/days.ts';
  import { emptyTotal, totalsBy, type Spend } from '../../core/library/spending.ts';
  import { formatDays } from '../library/age.ts';
  import { daysFilter, filters } from '../library/filters.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { axisTop, formatAmount, type Measure } from './totals.ts';

  const { days, spending, measure }: { days: Days; spending: Spend[]; measure: Measure } = $props();

  const MOST_BARS = 100;
  /** Of a longer period, the chart shows the last twenty years. */
  const MOST_MONTHS = 240;
  let pointed: string | undefined = $state();

  const unit: Unit = $derived.by(() => {
    if (countDays(days) <= MOST_BARS) return 'day';
    return countDays(days) <= 7 * MOST_BARS ? 'week' : 'month';
  });
  const title = $derived({ day: t('By day'), week: t('By week'), month: t('By month') }[unit]);
  const bars = $derived.by(() => {
    const totals = new Map(totalsBy(spending, ({ day }) => unitAround(day, unit).from).map((sum) => [sum.key, sum]));
    return splitDays(days, unit)
      .slice(-MOST_MONTHS)
      .map((span) => ({ span, ...(totals.get(unitAround(span.from, unit).from) ?? emptyTotal(span.from)) }));
  });
  const top = $derived(axisTop(Math.max(...bars.map((bar) => bar[measure]))));
  const labelEvery = $derived(Math.ceil(bars.length / 8));
  const chosen = $derived(bars.find(({ span }) => filters.has(daysFilter('bar', span))));
  const told = $derived(bars.find(({ key }) => key === pointed) ?? chosen);
  const tabStop = $derived(told ?? bars.findLast(({ sessions }) => sessions.size > 0));

  function describe(bar: (typeof bars)[number]): string {
    const sessions = plural(bar.sessions.size, '{count} session', '{count} sessions');
    return `${formatDays(bar.span)} · ${formatAmount(measure, bar[measure])} · ${sessions}`;
  }

  function labelOf({ from }: Days): string {
    return formatDays(
      { from, to: from },
      countDays(days) > 365 ? { month: 'short', year: 'numeric' } : { month: 'short', day: 'numeric' },
    );
  }

  function step({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const buttons = [...(currentTarget.parentElement?.querySelectorAll('button') ?? [])] as HTMLElement[];
    buttons[buttons.indexOf(currentTarget) + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)]?.focus();
  }
</script>

<section aria-label={title}>
  <div class="row">
    <h2 class="grow">{title}</h2>
    <span class="caption figure">{told ? describe(told) : t('Click a bar to list its sessions')}</span>
  </div>
  <div class="chart caption figure">
    <div class="scale column" aria-hidden="true">
      {#each [top, top / 2, 0] as value (value)}<span>{formatAmount(measure, value)}</span>{/each}
    </div>
    <div class={['bars', { choosing: chosen }]} style:--gap="{bars.length > 40 ? 1 : 3}px">
      {#each bars as day (day.key)}
        {#if day.sessions.size > 0}
          <button
            aria-label={describe(day)}
            aria-pressed={day === chosen}
            tabindex={day === tabStop ? 0 : -1}
            onclick={() => filters.toggle(daysFilter('bar', day.span))}
            onkeydown={step}
            onfocus={() => (pointed = day.key)}
            onblur={() => (pointed = undefined)}
            onpointerenter={() => (pointed = day.key)}
            onpointerleave={() => (pointed = undefined)}
          >
            <span style:height="{(100 * day[measure]) / top}%"></span>
          </button>
        {:else}
          <span></span>
        {/if}
      {/each}
    </div>
    <div class="ticks" aria-hidden="true">
      {#each bars as { key, span }, at (key)}<span>{at % labelEvery === 0 ? labelOf(span) : ''}</span>{/each}
    </div>
  </div>
</section>

<style>
  .chart {
    display: grid;
    grid-template: 160px auto / auto minmax(0, 1fr);
    gap: 6px 10px;
    margin-top: 18px;
  }
  .scale {
    justify-content: space-between;
    margin: -8px 0;
    text-align: right;
  }
  .bars,
  .ticks {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
  }
  .bars {
    border-bottom: 1px solid var(--line-strong);
    background: linear-gradient(var(--line) 1px, transparent 1px) 0 0 / 100% 50%;
  }
  button {
    display: flex;
    align-items: end;
    justify-content: center;
    padding: 0 var(--gap);

    &:hover {
      background: var(--hover);
    }
    span {
      flex: 1;
      max-width: 56px;
      min-height: 1px;
      border-radius: 2px 2px 0 0;
      background: var(--accent);
      opacity: 0.8;
    }
  }
  .choosing span {
    opacity: 0.3;
  }
  .bars button:is(:hover, [aria-pressed='true']) span {
    opacity: 1;
  }
  .ticks {
    grid-column: 2;

    span {
      display: flex;
      justify-content: center;
    }
  }
</style>
