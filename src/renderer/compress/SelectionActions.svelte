<script lang="ts">
  import { obeys } from '../../core/agents/agents.ts';
  import type { Bounds } from '../../core/change/ranges.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Keys from '../ui/Keys.svelte';
  import { canSplit, subjectToKeep } from './range-actions.ts';

  const { bench, selection }: { bench: Workbench; selection: Bounds } = $props();

  const change = $derived(bench.changes.selected);
  /** A prompt's row has the figures of its turn, so its buttons are the turn's too. */
  const headsWork = $derived.by(() => {
    const { first, last } = bench.folds.turnOf[selection.first];
    return first === selection.last && last > first && bench.atoms[first].kind === 'user';
  });
  const isKept = $derived(bench.changes.kept.has(selection.first) && bench.changes.within(selection).length === 0);

  function run(id: string): void {
    bench.focusAtoms();
    commands.run(id);
  }
</script>

{#snippet action(id: string, title: string)}
  <button class="button small" onclick={() => run(id)}>{title}<Keys command={id} /></button>
{/snippet}

<div class="row" role="toolbar" aria-label={t('Selection')}>
  {#if bench.active && subjectToKeep(bench) === bench.active}
    {@render action('compress.keep', t('Keep all'))}
  {:else if bench.active}
    {#if canSplit(bench)}{@render action('compress.split', t('Split here'))}{/if}
    {@render action('compress.keep', t('Keep this row'))}
    {@render action('compress.remove', t('Keep all'))}
  {:else if headsWork}
    {#if obeys(bench.session.agent, 'ranges')}{@render action('compress.summariseTurn', t('Summarise the turn'))}{/if}
    {@render action('compress.deleteTurn', t('Cut the turn'))}
    {@render action('compress.keepTurn', t('Keep the turn'))}
  {:else}
    {#if obeys(bench.session.agent, 'ranges')}{@render action('compress.summarise', t('Summarise'))}{/if}
    {#if change?.way !== 'deleted'}{@render action('compress.delete', t('Cut all'))}{/if}
    {#if isKept}
      {@render action('compress.release', t('Stop keeping'))}
    {:else}
      {@render action('compress.keep', t('Keep all'))}
    {/if}
  {/if}
</div>

<style>
  .button :global(kbd) {
    padding: 0;
    border: 0;
  }
  @container (width < 680px) {
    .button :global(kbd) {
      display: none;
    }
  }
</style>
