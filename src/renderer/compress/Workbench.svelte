<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Redo2 from '@lucide/svelte/icons/redo-2';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { untrack } from 'svelte';
  import { Workbench } from '../draft/workbench.svelte.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { sideOf } from '../state/layout.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import Empty from '../ui/Empty.svelte';
  import Keys from '../ui/Keys.svelte';
  import DraftNotices from './DraftNotices.svelte';
  import Locate from './Locate.svelte';
  import PlanList from './PlanList.svelte';
  import Review from './Review.svelte';
  import SidePanel from './SidePanel.svelte';
  import SizeBar from './SizeBar.svelte';
  import { workbenchCommands } from './workbench-commands.ts';

  const { session }: { session: OpenSession } = $props();

  const bench = new Workbench(untrack(() => session));
  const { changes } = bench;
  let isReviewing = $state(false);

  const unwritten = $derived({ text: t('This range needs a summary first.'), failure: true });

  function review(): void {
    const pending = bench.ranges.find(({ summary }) => !summary.trim());
    isReviewing = !pending;
    if (!pending) return toasts.dismiss(unwritten);
    bench.activate(pending);
    bench.focusField('summary');
    toasts.show(unwritten);
  }

  function lookFurther(): void {
    if (changes.unseen.length === 0) changes.step(1);
    else bench.activate(changes.unseen[0]);
    bench.showSelection();
    bench.focusAtoms();
  }

  function leaveField(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (event.key !== 'Escape' || event.isComposing || target.closest('[role=tree], dialog, .popup')) return;
    event.preventDefault();
    bench.focusAtoms();
  }

  commands.provide(() => workbenchCommands(bench, review));

  $effect(() => {
    sideOf('library').isLent = true;
    return () => (sideOf('library').isLent = false);
  });
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div class="workbench column grow" onkeydown={leaveField}>
  {#if bench.timeline.error}
    <Empty title={t('This context cannot be compressed')} error={bench.timeline.error} />
  {:else if !bench.timeline.value}
    <Empty busy title={t('Measuring the context…')} />
  {:else}
    <SizeBar {bench} />
    <DraftNotices {bench} />
    <div class="panes grow">
      <div class="column">
        <Locate {bench} />
        {#if bench.atoms.length > 0}
          <PlanList {bench} />
        {:else}
          <Empty title={t('There is nothing in the context here')} text={t('Select a later node in the tree.')} />
        {/if}
        <footer class="bar bottom">
          {#if changes.all.length > 0}
            <button class={['button quiet', { unseen: changes.unseen.length > 0 }]} onclick={lookFurther}>
              {changes.unseen.length > 0 ? t('{count} to look at', { count: changes.unseen.length }) : t('Next change')}
              <ChevronRight /><Keys command="compress.nextChange" />
            </button>
            <button class="button quiet" title={t('Show the whole plan')} onclick={() => bench.deselect()}>
              {plural(changes.all.length, '{count} change', '{count} changes')}
            </button>
          {/if}
          <span class="grow"></span>
          <CommandButton id="compress.undo" icon={Undo2} />
          <CommandButton id="compress.redo" icon={Redo2} />
        </footer>
      </div>
      <SidePanel {bench} />
    </div>
  {/if}
</div>

{#if isReviewing}
  <Review {bench} onclose={() => (isReviewing = false)} />
{/if}

<style>
  .workbench {
    container-type: inline-size;
  }
  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(340px, 45%, 800px) minmax(0, 1fr);
  }
  footer {
    gap: 2px;
    padding: 0 8px 0 6px;
  }
  .button.unseen {
    color: var(--accent);
  }
  @container (width < 720px) {
    .panes {
      grid-template: minmax(0, 2fr) minmax(0, 3fr) / minmax(0, 1fr);
    }
  }
</style>
