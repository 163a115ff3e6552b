<script lang="ts">
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatDate } from '../ui/format.ts';
  import { filters, type Choice } from '../library/filters.svelte.ts';
  import { axisTop, type Measure, type Total } from './totals.ts';

  interface Props {
    days: Total<number>[];
    measure: Measure;
    format: (value: number) => string;
  }
  const { days, measure, format }: Props = $props();

  let pointed: number | undefined = $state();

  const top = $derived(axisTop(Math.max(...days.map((day) => day[measure]))));
  const ticks = $derived([0, 1, 2, 3, 4].map((step) => days[Math.round((step * (days.length - 1)) / 4)].key));
  const chosen = $derived(days.find(({ key }) => filters.idOf('date') === String(key)));
  const told = $derived(days.find(({ key }) => key === pointed) ?? chosen);
  const tabStop = $derived(told ?? days.findLast(({ sessions }) => sessions.size > 0));

  const dateOf = (day: number): string => formatDate(day, { dateStyle: 'medium' });

  function describe(day: Total<number>): string {
    const sessions = plural(day.sessions.size, '{count} session', '{count} sessions');
    return `${dateOf(day.key)} · ${format(day[measure])} · ${sessions}`;
  }

  function choiceOf({ key, sessions }: Total<number>): Choice {
    return { kind: 'date', id: String(key), title: dateOf(key), keeps: ({ handle }) => sessions.has(handle) };
  }

  function step({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const bars = [...(currentTarget.parentElement?.querySelectorAll('button') ?? [])] as HTMLElement[];
    bars[bars.indexOf(currentTarget) + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)]?.focus();
  }
</script>

<section aria-label={t('By day')}>
  <div class="row">
    <h2 class="grow">{t('By day')}</h2>
    <span class="caption figure">{told ? describe(told) : t('Click a bar to list its sessions')}</span>
  </div>
  <div class="chart caption figure">
    <div class="scale column" aria-hidden="true">
      {#each [top, top / 2, 0] as value (value)}<span>{format(value)}</span>{/each}
    </div>
    <div class={['bars', { choosing: chosen }]} style:--gap="{days.length > 100 ? 0 : days.length > 40 ? 1 : 3}px">
      {#each days as day (day.key)}
        {#if day.sessions.size > 0}
          <button
            aria-label={describe(day)}
            aria-pressed={day === chosen}
            tabindex={day === tabStop ? 0 : -1}
            onclick={() => filters.toggle(choiceOf(day))}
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
    <div class="ticks row" aria-hidden="true">
      {#each ticks as day (day)}<span>{formatDate(day, { month: 'short', day: 'numeric' })}</span>{/each}
    </div>
  </div>
</section>

<style>
  .chart {
    display: grid;
    grid-template: 180px auto / auto minmax(0, 1fr);
    gap: 6px 10px;
    margin-top: 18px;
  }
  .scale {
    justify-content: space-between;
    margin: -8px 0;
    text-align: right;
  }
  .bars {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    border-bottom: 1px solid var(--line-strong);
    background: linear-gradient(var(--line) 1px, transparent 1px) 0 0 / 100% 50%;
  }
  button {
    display: flex;
    align-items: end;
    padding: 0 var(--gap);

    &:hover {
      background: var(--hover);
    }
    span {
      flex: 1;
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
    justify-content: space-between;
  }
</style>
