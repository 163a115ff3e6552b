<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { commands } from '../state/commands.svelte.ts';
  import { sideOf } from '../state/layout.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { explain, toasts } from '../state/toasts.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import ContextBar from './ContextBar.svelte';
  import DraftNotices from './DraftNotices.svelte';
  import Locate from './Locate.svelte';
  import SidePanel from './SidePanel.svelte';
  import Timeline from './Timeline.svelte';
  import { workbenchCommands } from './workbench-commands.ts';
  import { Workbench } from '../draft/workbench.svelte.ts';

  const { session }: { session: OpenSession } = $props();

  const bench = new Workbench(untrack(() => session));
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

  commands.provide(() => workbenchCommands(bench, review));

  const isNarrow = new MediaQuery('width < 1240px');
  $effect(() => {
    sideOf('library').isLent = isNarrow.current;
    return () => (sideOf('library').isLent = false);
  });
</script>

<div class="workbench column grow">
  {#if bench.timeline.error}
    <Empty icon={CircleAlert} title={t('This context cannot be compressed')} text={explain(bench.timeline.error)} />
  {:else if !bench.timeline.value}
    <Empty busy title={t('Measuring the context…')} />
  {:else}
    <ContextBar {bench} />
    <DraftNotices {bench} />
    <div class="panes grow">
      <div class="column">
        <Locate {bench} />
        {#if bench.atoms.length > 0}
          <Timeline {bench} />
        {:else}
          <Empty title={t('There is nothing in the context here')} text={t('Select a later node in the tree.')} />
        {/if}
      </div>
      <SidePanel {bench} />
    </div>
  {/if}
</div>

{#if isReviewing}
  {#await import('./Review.svelte') then { default: Review }}
    <Review {bench} onclose={() => (isReviewing = false)} />
  {/await}
{/if}

<style>
  .workbench {
    container-type: inline-size;
  }
  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(310px, 40%, 440px);
  }
  @container (width < 660px) {
    .panes {
      grid-template: minmax(0, 1fr) minmax(0, 1fr) / minmax(0, 1fr);
    }
    .panes:has(:global([role='log'])) {
      grid-template-rows: minmax(0, 1fr) minmax(0, 3fr);
    }
  }
</style>
