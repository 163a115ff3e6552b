<!-- The context under the user's prompts, with what the plan does to each row. -->
<script lang="ts">
  import { onMount, tick } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import AtomLine from './AtomLine.svelte';
  import { dragOverRows } from './drag.ts';
  import { moveRangeEdge } from './range-actions.ts';
  import Sizes from './Sizes.svelte';
  import { wordsOf } from './words.ts';

  const { bench }: { bench: Workbench } = $props();
  const { folds, figures } = $derived(bench);

  let list: VListHandle | undefined;
  let frame: HTMLElement;

  /** The largest turn fills its bar, and so does the largest atom. */
  const largest = $derived({
    turn: folds.turns.reduce((most, turn) => Math.max(most, figures.before(turn)), 1),
    atom: bench.atoms.reduce((most, { tokens }) => Math.max(most, tokens), 1),
  });

  let topRow = $state(0);
  /** The prompt whose work is at the top, once its own row has scrolled away. */
  const passed = $derived.by(() => {
    const at = folds.rows[topRow];
    const turn = folds.turnOf[at];
    return turn && turn.first < at && turn.last > at ? turn : undefined;
  });

  function dragEdge(key: string, edge: 'first' | 'last', atom: number): void {
    moveRangeEdge(bench, key, edge, edge === 'last' ? folds.lastUnder(atom) : atom);
    const range = bench.ranges.find((other) => other.key === key);
    if (range) bench.moveTo(range[edge]);
  }

  async function onpointerdown(event: PointerEvent): Promise<void> {
    const target = event.target as HTMLElement;
    const line = target.closest<HTMLElement>('[data-atom]');
    if (event.button !== 0 || !line || !list || target.closest('button')) return;
    const at = Number(line.dataset.atom);
    const edge = target.dataset.edge as 'first' | 'last' | undefined;
    const key = bench.ranges[bench.owners[at]]?.key;
    bench.moveTo(at, event.shiftKey && !edge);
    await dragOverRows(event, frame, list, (row) =>
      edge ? dragEdge(key, edge, folds.rows[row]) : bench.moveTo(folds.rows[row], true),
    );
  }

  onMount(() => {
    bench.scrollTo = (atom, align = 'nearest') => {
      folds.reveal(atom);
      void tick().then(() => {
        const row = folds.rowOf(atom);
        // The prompt that has been passed lies over the top row.
        const isAbove = align !== 'center' && row <= topRow + 1;
        list?.scrollToIndex(isAbove ? Math.max(row - 1, 0) : row, { align });
      });
    };
    bench.focusAtoms = () => frame?.querySelector<HTMLElement>('[role=tree]')?.focus({ preventScroll: true });
    if (!document.activeElement?.matches('input, textarea')) bench.focusAtoms();
  });
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div class="frame grow" bind:this={frame} {onpointerdown}>
  <VList
    bind:this={list}
    data={folds.rows}
    itemSize={30}
    getKey={(at) => at}
    role="tree"
    tabindex={0}
    aria-label={t('Turns')}
    aria-multiselectable="true"
    aria-activedescendant={bench.selection ? `atom-${bench.cursor}` : undefined}
    style="outline: none"
    onscroll={(offset) => (topRow = list?.findItemIndex(offset) ?? 0)}
  >
    {#snippet children(at)}
      {#if bench.atoms[at]}<AtomLine {bench} {at} {largest} />{/if}
    {/snippet}
  </VList>
  {#if passed}
    <button class="passed medium row" tabindex="-1" onclick={() => bench.activate(passed)}>
      <span class="clip grow">{wordsOf(bench.atoms[passed.first], bench.session.skeleton)}</span>
      <Sizes before={figures.before(passed)} after={figures.after(passed)} />
    </button>
  {/if}
</div>

<style>
  .frame {
    position: relative;
    container-type: inline-size;
  }
  .passed {
    position: absolute;
    inset: 0 10px auto 0;
    z-index: 1;
    height: 28px;
    padding: 0 70px 0 36px;
    background: var(--surface);
    box-shadow: 0 1px var(--line-strong);
  }
</style>
