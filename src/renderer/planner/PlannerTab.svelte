<!-- The planner's segment of the side panel. It lives as long as the workbench shows the draft. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { plannerCommands, talkOf } from './planner-actions.ts';

  const { bench }: { bench: Workbench } = $props();
  const talk = $derived(talkOf(bench));
  const { status } = $derived(talk.state.standing);

  $effect(() => {
    const shown = talk;
    shown.editor = bench.editor;
    return () => (shown.editor = undefined);
  });
  commands.provide(() => plannerCommands(bench));
</script>

<button
  class="row"
  style:gap="4px"
  aria-pressed={talk.isShown}
  title={t('Ask the Agent')}
  onclick={() => (talk.isShown = true)}
>
  {t('Agent')}
  {#if status === 'working'}
    <LoaderCircle class="turning" />
  {:else if status === 'asking' || status === 'failed'}
    <Glyph name={status === 'asking' ? 'question' : 'error'} size={12} />
  {/if}
</button>
