<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Redo2 from '@lucide/svelte/icons/redo-2';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import { DropdownMenu } from 'bits-ui';
  import { tick, type Component } from 'svelte';
  import { isEmptyPlan } from '../../core/change/change.ts';
  import { talkOf } from '../planner/planner-actions.ts';
  import PlannerPanel from '../planner/PlannerPanel.svelte';
  import PlannerTab from '../planner/PlannerTab.svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import CommandItems from '../ui/CommandItems.svelte';
  import Originals from '../transcript/Originals.svelte';
  import Blocks from './Blocks.svelte';
  import DraftList from './DraftList.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();
  const { editor } = $derived(bench);

  let panel: HTMLElement;
  let showsBlocks = $state(false);
  const talk = $derived(talkOf(bench));
  const show = (blocks: boolean): void => void ([showsBlocks, talk.isShown] = [blocks, false]);
  const isEmpty = $derived(isEmptyPlan(editor.draft));
  const pending = $derived(bench.ranges.filter(({ summary }) => !summary.trim()).length);
  const ailing = $derived(bench.blocks.value?.some(({ standing }) => standing === 'unmatched'));

  $effect(() => {
    bench.focusField = async (field) => {
      show(false);
      await tick();
      panel.querySelector<HTMLElement>(`[name=${field}]`)?.focus();
    };
  });
  $effect(() => {
    if (!isEmpty) showsBlocks = false;
  });

  /** A menu's button would take Ctrl+Enter for Enter. */
  function passChord(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) commands.handleKey(event);
  }

  function leaveField({ key }: KeyboardEvent): void {
    if (key === 'Escape') bench.focusAtoms();
  }
</script>

{#snippet menu(label: string, Icon: Component, groups: string[][], text?: string)}
  <DropdownMenu.Root>
    <DropdownMenu.Trigger
      class={['button', text ? '' : 'quiet icon']}
      aria-label={label}
      title={label}
      onkeydown={passChord}
    >
      <Icon />{#if text}<span class="word">{text}</span>{/if}
    </DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content class="popup" align="end" sideOffset={4} preventScroll={false}>
        <CommandItems {groups} />
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section class="column" bind:this={panel} aria-label={t('Plan')} onkeydown={leaveField}>
  <div class="bar">
    <div class="segments">
      <button aria-pressed={!showsBlocks && !talk.isShown} onclick={() => show(false)}>{t('Draft')}</button>
      <PlannerTab {bench} />
      <button aria-pressed={showsBlocks && !talk.isShown} onclick={() => show(true)}>
        {t('Blocks')}
        {#if bench.blocks.value?.length}<span class={['figure', { ailing }]}>{bench.blocks.value.length}</span>{/if}
      </button>
    </div>
    <span class="grow"></span>
    {@render menu(
      t('Suggest'),
      WandSparkles,
      [
        ['compress.light', 'compress.balanced', 'compress.deep'],
        ['compress.deleteQuarter', 'compress.deleteHalf', 'compress.deleteMost'],
        ['planner.ask'],
      ],
      t('Suggest'),
    )}
    {@render menu(t('Draft actions'), Ellipsis, [
      ['compress.anchor', 'compress.mode', 'compress.send'],
      ['compress.abort', 'compress.undoCommit'],
    ])}
  </div>

  {#if showsBlocks && !talk.isShown}
    <Blocks {bench} />
  {:else}
    {#if talk.isShown}<PlannerPanel {bench} />{:else}<DraftList {bench} />{/if}
    <footer class="row">
      <button
        class="button quiet icon"
        aria-label={t('Undo')}
        title={t('Undo')}
        disabled={!editor.canUndo}
        onclick={() => editor.undo()}
      >
        <Undo2 />
      </button>
      <button
        class="button quiet icon"
        aria-label={t('Redo')}
        title={t('Redo')}
        disabled={!editor.canRedo}
        onclick={() => editor.redo()}
      >
        <Redo2 />
      </button>
      <span class="caption clip grow" role="status">
        {#if pending > 0}{t('{count} to write', { count: pending })}{/if}
      </span>
      <button class="button primary" disabled={isEmpty} onclick={() => commands.run('compress.review')}>
        {t('Review and commit')}
      </button>
    </footer>
  {/if}
</section>

{#if bench.recalled}
  {const { id, topic, entries } = $derived(bench.recalled)}
  <Originals session={bench.session} title={topic || id} {entries} onclose={() => (bench.recalled = undefined)} />
{/if}

<style>
  section {
    border-left: 1px solid var(--line);
    background: var(--surface-side);
  }
  @container (width < 660px) {
    section {
      border-top: 1px solid var(--line);
      border-left: 0;
    }
  }
  .bar {
    container: bar / inline-size;
  }
  @container bar (width < 350px) {
    .bar :global(.button:has(.word:not(:empty)) > svg) {
      display: none;
    }
    .segments > :global(button) {
      padding: 0 7px;
    }
  }
  .ailing {
    color: var(--danger);
  }
  footer {
    flex: none;
    gap: 2px;
    padding: 8px 10px;
    border-top: 1px solid var(--line);
  }
</style>
