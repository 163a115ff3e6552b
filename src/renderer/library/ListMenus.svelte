<script lang="ts">
  import ArrowDownWideNarrow from '@lucide/svelte/icons/arrow-down-wide-narrow';
  import Check from '@lucide/svelte/icons/check';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import { DropdownMenu } from 'bits-ui';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Menu from '../ui/Menu.svelte';
  import { filters, filterTitle, MARK_FILTERS, PERIOD_FILTERS, type Filter } from './filters.svelte.ts';
  import { library } from './library.svelte.ts';
  import { grouped, order, orderTitles } from './view.svelte.ts';

  let filtering = $state(false);

  const names = $derived(new Set(library.rows.flatMap(({ model, models }) => [model, ...models]).filter(Boolean)));
  const models = $derived([...names].sort().map((value): Filter => ({ kind: 'model', value })));

  commands.provide(() => [
    { id: 'library.filter', title: t('Filter the sessions…'), run: () => (filtering = true) },
    {
      id: 'library.unfilter',
      title: t('Clear filters'),
      enabled: () => filters.chosen.length > 0,
      run: () => filters.clear(),
    },
    { id: 'library.group', title: t('Group by project'), run: () => (grouped.value = !grouped.value) },
    ...orderTitles().map(([id, title]) => ({
      id: `library.sort.${id}`,
      title: t('Sort by: {order}', { order: title }),
      run: () => (order.value = id),
    })),
  ]);
</script>

{#snippet option(title: string, checked: boolean, choose: () => unknown)}
  <DropdownMenu.CheckboxItem bind:checked={() => checked, choose}>
    <span class="clip grow">{title}</span>
    {#if checked}<Check />{/if}
  </DropdownMenu.CheckboxItem>
{/snippet}

{#snippet section(title: string, choices: Filter[])}
  <DropdownMenu.Group>
    <DropdownMenu.GroupHeading><div class="heading caption">{title}</div></DropdownMenu.GroupHeading>
    {#each choices as choice (choice.kind + choice.value)}
      {@render option(filterTitle(choice), filters.has(choice), () => filters.toggle(choice))}
    {/each}
  </DropdownMenu.Group>
{/snippet}

<Menu small align="start" icon={ListFilter} label={t('Filter')} bind:open={filtering}>
  {@render section(t('Marks'), MARK_FILTERS)}
  <DropdownMenu.Separator />
  {@render section(t('Period'), PERIOD_FILTERS)}
  {#if models.length > 0}
    <DropdownMenu.Separator />
    {@render section(t('Model'), models)}
  {/if}
</Menu>

<Menu small align="start" icon={ArrowDownWideNarrow} label={t('Sort')}>
  {#each orderTitles() as [id, title] (id)}
    {@render option(title, order.value === id, () => (order.value = id))}
  {/each}
  <DropdownMenu.Separator />
  {@render option(t('Group by project'), grouped.value, () => (grouped.value = !grouped.value))}
</Menu>

<style>
  .heading {
    padding: 4px 8px 2px;
  }
</style>
