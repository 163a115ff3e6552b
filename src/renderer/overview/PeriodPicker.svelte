<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { DropdownMenu as Menu } from 'bits-ui';
  import { isDay, neighbourOf, type Days } from '../../core/library/days.ts';
  import { ALL_TIME, daysFilter, filters, filterTitle, PERIOD_FILTERS } from '../library/filters.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';

  const { days }: { days: Days } = $props();

  const presets = [...PERIOD_FILTERS, ALL_TIME];
  const preset = $derived(presets.find((filter) => filters.has(filter)));
  const title = $derived.by(() => {
    if (preset) return filterTitle(preset);
    return filters.period ? t('Custom') : t('Latest 30 days');
  });

  function choose(chosen: Days): void {
    filters.set('period', daysFilter('period', chosen).value);
  }

  /** A year passes through 0002 and 0020 while it is typed. A day past the other end takes that end along. */
  function type(end: keyof Days, day: string): void {
    if (!isDay(day) || day < '1970') return;
    const typed = { ...days, [end]: day };
    choose(typed.from <= typed.to ? typed : { from: day, to: day });
  }
</script>

{#snippet field(end: keyof Days, label: string)}
  <input
    class="field figure"
    type="date"
    max="9998-12-31"
    aria-label={label}
    value={days[end]}
    onchange={({ currentTarget }) => type(end, currentTarget.value)}
  />
{/snippet}

<div class="row wraps" role="group" aria-label={t('Period')}>
  <Menu.Root>
    <Menu.Trigger class="button">{title}<ChevronDown /></Menu.Trigger>
    <Menu.Portal>
      <Menu.Content class="popup" align="start" sideOffset={4}>
        {#each presets as filter (filter.value)}
          <Menu.Item onSelect={() => filters.set('period', filter.value)}>
            <span class="grow">{filterTitle(filter)}</span>
            {#if filter === preset}<Check />{/if}
          </Menu.Item>
        {/each}
      </Menu.Content>
    </Menu.Portal>
  </Menu.Root>
  <IconButton icon={ChevronLeft} label={t('The period before')} onclick={() => choose(neighbourOf(days, -1))} />
  {@render field('from', t('First day'))}
  <span class="faint" aria-hidden="true">–</span>
  {@render field('to', t('Last day'))}
  <IconButton icon={ChevronRight} label={t('The period after')} onclick={() => choose(neighbourOf(days, 1))} />
</div>

<style>
  .row {
    gap: 4px;
  }
  .field {
    height: 28px;
    padding-block: 0;
  }
</style>
