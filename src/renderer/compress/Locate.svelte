<!-- Finds atoms by ref, pattern, tool and source. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import { Debounced } from 'runed';
  import { untrack } from 'svelte';
  import type { Source } from '../../core/deletion/parts.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';
  import DeleteMatches from './DeleteMatches.svelte';
  import { findParts } from './deletion-actions.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();

  let input: HTMLInputElement;
  let text = $state('');
  let regex = $state(false);
  let tool = $state('');
  let source: Source | '' = $state('');
  let newestFirst = $state(false);
  let showsFilters = $state(false);
  let isDeleting = $state(false);
  let index = $state(0);

  const pattern = new Debounced(() => text, 120);
  const ref = $derived(Number(/^a(\d{4,})$/.exec(pattern.current.trim())?.[1]) - 1);
  const tools = $derived([...new Set(bench.atoms.flatMap((atom) => atom.tools))].sort());
  const parts = new Query(() => {
    const filters = { pattern: pattern.current, regex, tool: tool || undefined, source: source || undefined };
    const isAsked = bench.atoms.length > 0 && !bench.atoms[ref] && (filters.pattern || tool || source);
    return isAsked ? untrack(() => findParts(bench, filters)) : undefined;
  });
  const matches = $derived.by(() => {
    if (bench.atoms[ref]) return [ref];
    const atoms = parts.value && [
      ...new Set(parts.value.map(({ target }) => bench.positions.get(target.entryId) ?? 0)),
    ];
    return newestFirst ? atoms?.reverse() : atoms;
  });

  function go(to: number): void {
    if (!matches?.length) return;
    index = (to + matches.length) % matches.length;
    bench.activate({ first: matches[index], last: matches[index] });
  }

  function toggleFilters(): void {
    [showsFilters, tool, source] = [!showsFilters, '', ''];
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) go(index + (event.shiftKey ? -1 : 1));
  }

  $effect(() => {
    if (matches) untrack(() => go(0));
  });
  commands.provide(() => [
    { id: 'compress.locate', title: t('Locate'), keys: ['/'], scope: '.workbench', run: () => input.select() },
    {
      id: 'compress.deleteMatches',
      title: t('Delete matches…'),
      keys: ['$mod+Shift+d'],
      enabled: () => Boolean(parts.value?.length),
      run: () => (isDeleting = true),
    },
    { id: 'compress.regex', title: t('Regular expression'), run: () => (regex = !regex) },
    { id: 'compress.filters', title: t('Filter by tool or source'), run: toggleFilters },
  ]);
</script>

<div class="locate column" role="search" aria-label={t('Locate')}>
  <div class="row">
    <input
      class="field grow"
      type="search"
      bind:this={input}
      bind:value={text}
      {onkeydown}
      aria-label={t('Locate by text or ref')}
      placeholder={t('Locate by text or ref')}
    />
    {#if matches}
      <span class="caption figure" role="status">
        {matches.length > 0 ? `${index + 1}/${matches.length}` : t('No match')}
      </span>
      <IconButton icon={ChevronUp} label={t('Previous match')} onclick={() => go(index - 1)} />
      <IconButton icon={ChevronDown} label={t('Next match')} onclick={() => go(index + 1)} />
    {/if}
    {#if parts.value?.length}
      <button class="button small" onclick={() => (isDeleting = true)}>{t('Delete matches…')}</button>
    {/if}
    <button
      class="button quiet icon mono"
      aria-pressed={regex}
      aria-label={t('Regular expression')}
      title={t('Regular expression')}
      onclick={() => (regex = !regex)}
    >
      .*
    </button>
    <IconButton
      icon={ListFilter}
      label={t('Filter by tool or source')}
      aria-expanded={showsFilters}
      onclick={toggleFilters}
    />
  </div>
  {#if showsFilters}
    <div class="row">
      <select class="field grow" bind:value={tool} aria-label={t('Tool')}>
        <option value="">{t('Any tool')}</option>
        {#each tools as name (name)}<option>{name}</option>{/each}
      </select>
      <select class="field grow" bind:value={source} aria-label={t('Source')}>
        <option value="">{t('Any source')}</option>
        <option value="user">{t('Prompts')}</option>
        <option value="assistant">{t('Replies')}</option>
        <option value="tool_call">{t('Tool calls')}</option>
        <option value="tool_result">{t('Tool results')}</option>
      </select>
      <select class="field grow" bind:value={newestFirst} aria-label={t('Order')}>
        <option value={false}>{t('Oldest first')}</option>
        <option value={true}>{t('Newest first')}</option>
      </select>
    </div>
  {/if}
  {#if parts.error}
    <p class="notice tone-danger" role="alert">{explain(parts.error)}</p>
  {/if}
</div>

{#if isDeleting && parts.value}<DeleteMatches {bench} parts={parts.value} onclose={() => (isDeleting = false)} />{/if}

<style>
  .locate {
    flex: none;
    gap: 6px;
    padding: 7px 8px 7px 10px;
    min-height: var(--bar-height);
    border-bottom: 1px solid var(--line);
  }
  .row {
    gap: 4px;
  }
  input {
    border-color: var(--line);
  }
</style>
