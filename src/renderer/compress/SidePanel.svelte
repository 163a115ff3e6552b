<script lang="ts">
  import { tick } from 'svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { talkOf } from '../planner/planner-actions.ts';
  import PlannerPanel from '../planner/PlannerPanel.svelte';
  import PlannerTab from '../planner/PlannerTab.svelte';
  import { t } from '../state/i18n.svelte.ts';
  import Originals from '../transcript/Originals.svelte';
  import CommandButton from '../ui/CommandButton.svelte';
  import Blocks from './Blocks.svelte';
  import DraftStart from './DraftStart.svelte';
  import Overview from './Overview.svelte';
  import Selection from './Selection.svelte';
  import SelectionActions from './SelectionActions.svelte';
  import { paybackOf } from './words.ts';

  const { bench }: { bench: Workbench } = $props();

  let panel: HTMLElement;
  let showsBlocks = $state(false);
  const talk = $derived(talkOf(bench));
  const showsDraft = $derived(!showsBlocks && !talk.isShown);
  const isEmpty = $derived(bench.changes.all.length === 0);
  const pending = $derived(bench.ranges.filter(({ summary }) => !summary.trim()).length);
  const ailing = $derived(bench.blocks.value?.some(({ standing }) => standing === 'unmatched'));
  const { cache } = $derived(bench.figures.outlook);

  function show(blocks: boolean): void {
    showsBlocks = blocks;
    talk.isShown = false;
  }

  $effect(() => {
    bench.showSelection = () => show(false);
    bench.focusField = async (field) => {
      show(false);
      await tick();
      panel.querySelector<HTMLElement>(`[name=${field}]`)?.focus();
    };
  });
  $effect(() => {
    if (!isEmpty || bench.cursor >= 0) showsBlocks = false;
  });
</script>

<section class="column" bind:this={panel} aria-label={t('Plan')}>
  <div class="bar">
    <div class="segments">
      <button aria-pressed={showsDraft} onclick={() => show(false)}>{t('Draft')}</button>
      <PlannerTab {bench} />
      <button aria-pressed={showsBlocks && !talk.isShown} onclick={() => show(true)}>
        {t('Blocks')}
        {#if bench.blocks.value?.length}<span class={['figure', { ailing }]}>{bench.blocks.value.length}</span>{/if}
      </button>
    </div>
    <span class="grow"></span>
    {#if bench.selection}<SelectionActions {bench} selection={bench.selection} />{/if}
  </div>

  {#if talk.isShown}
    <PlannerPanel {bench} />
  {:else if showsBlocks}
    <Blocks {bench} />
  {:else if bench.selection}
    <Selection {bench} selection={bench.selection} />
  {:else if isEmpty && bench.sizing.notes.length === 0}
    <DraftStart {bench} />
  {:else}
    <Overview {bench} />
  {/if}

  <footer class="bar bottom">
    <span class="faint clip grow">
      {#if pending > 0}{t('{count} to write', { count: pending })}{:else if cache}{paybackOf(cache)}{/if}
    </span>
    <CommandButton id="compress.review" class="primary" />
  </footer>
</section>

{#if bench.recalled}
  {const { id, topic, entries } = $derived(bench.recalled)}
  <Originals session={bench.session} title={topic || id} {entries} onclose={() => (bench.recalled = undefined)} />
{/if}

<style>
  section {
    border-left: 1px solid var(--line);
  }
  @container (width < 720px) {
    section {
      border-top: 1px solid var(--line);
      border-left: 0;
    }
  }
  div.bar {
    container-type: inline-size;
  }
  .ailing {
    color: var(--danger);
  }
  footer {
    padding-left: 16px;
  }
</style>
