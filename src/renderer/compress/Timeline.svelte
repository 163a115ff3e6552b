<!-- The atoms at the anchor, grouped by user turn. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { obeys } from '../../core/agents/agents.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import Keys from '../ui/Keys.svelte';
  import { formatTokens } from '../ui/format.ts';
  import AtomDetail from './AtomDetail.svelte';
  import AtomLine from './AtomLine.svelte';
  import { dragOverAtoms } from './drag.ts';
  import { moveRangeEdge } from './range-actions.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();

  let list: VListHandle;
  let frame: HTMLElement;
  let isDragging = $state(false);

  /** For each user atom, the last atom of its turn. */
  const turnEnds = $derived.by(() => {
    const starts = bench.atoms.flatMap(({ kind }, at) => (kind === 'user' ? at : []));
    return new Map(starts.map((start, turn) => [start, (starts[turn + 1] ?? bench.atoms.length) - 1]));
  });
  const marked = $derived.by(() => {
    const { first = 0, last = -1 } = bench.selection ?? {};
    return bench.owners.subarray(first, last + 1).some((owner, at) => owner >= 0 || bench.deleted.has(first + at));
  });
  const isInOneRange = $derived(
    bench.owners[bench.cursor] >= 0 && bench.owners[bench.cursor] === bench.owners[bench.origin],
  );

  async function onpointerdown(event: PointerEvent): Promise<void> {
    const target = event.target as HTMLElement;
    const line = target.closest<HTMLElement>('.atom');
    if (event.button !== 0 || !line || target.closest('button')) return;
    const at = Number(line.closest<HTMLElement>('[data-atom]')?.dataset.atom);
    const edge = target.dataset.edge as 'first' | 'last' | undefined;
    const key = bench.ranges[bench.owners[at]]?.key;
    bench.moveTo(at, event.shiftKey && !edge);
    isDragging = true;
    await dragOverAtoms(event, frame, list, (atom) =>
      edge ? moveRangeEdge(bench, key, edge, atom) : bench.moveTo(atom, true),
    );
    isDragging = false;
  }

  onMount(() => {
    bench.scrollTo = (atom, align = 'nearest') => list.scrollToIndex(atom, { align });
    bench.focusAtoms = () => frame?.focus({ preventScroll: true });
    if (!document.activeElement?.matches('input, textarea')) bench.focusAtoms();
  });
</script>

<div class="frame grow">
  <div
    class="atoms"
    bind:this={frame}
    role="tree"
    tabindex="0"
    aria-label={t('Atoms')}
    aria-multiselectable="true"
    aria-activedescendant={bench.selection ? `atom-${bench.cursor}` : undefined}
    {onpointerdown}
  >
    <VList
      bind:this={list}
      data={bench.atoms}
      itemSize={28}
      getKey={(atom, at) => `${at} ${atom.id}`}
      role="group"
      tabindex={-1}
      style="padding-bottom: 56px"
    >
      {#snippet children(atom, at)}
        {const { first, last } = $derived(bench.selection ?? { first: -1, last: -1 })}
        {const isExpanded = $derived(bench.expanded.has(atom.id))}
        <div
          id="atom-{at}"
          role="treeitem"
          data-atom={at}
          aria-selected={first <= at && at <= last}
          aria-expanded={isExpanded}
        >
          <AtomLine {bench} {atom} {at} turnEnd={turnEnds.get(at)} />
          {#if isExpanded}<AtomDetail {bench} {atom} />{/if}
        </div>
      {/snippet}
    </VList>
  </div>

  {#if bench.selection && !isDragging}
    {const { first, last } = $derived(bench.selection)}
    <div class="actions row" role="toolbar" aria-label={t('Selection')}>
      <span class="caption figure clip">
        {plural(last - first + 1, '{count} atom', '{count} atoms')} · {formatTokens(bench.tokensIn(bench.selection))}
      </span>
      {#if !isInOneRange && obeys(bench.session.agent, 'ranges')}
        <button class="button small primary" onclick={() => commands.run('compress.summarise')}>
          {t('Summarise')}
        </button>
      {/if}
      {#if marked}
        <button class="button small" onclick={() => commands.run('compress.keep')}>
          {t('Keep verbatim')}<Keys command="compress.keep" />
        </button>
      {/if}
      {#if isInOneRange && bench.cursor > bench.ranges[bench.owners[bench.cursor]].first}
        <button class="button small" onclick={() => commands.run('compress.split')}>
          {t('Split here')}<Keys command="compress.split" />
        </button>
      {/if}
      {#if !isInOneRange}
        <button class="button small" onclick={() => commands.run('compress.delete')}>{t('Delete')}</button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .frame {
    position: relative;
    container-type: inline-size;
  }
  .atoms {
    height: 100%;
    outline: none;
  }
  .actions {
    position: absolute;
    bottom: 12px;
    left: 50%;
    gap: 6px;
    max-width: calc(100% - 16px);
    padding: 6px 6px 6px 12px;
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    translate: -50%;
  }
</style>
