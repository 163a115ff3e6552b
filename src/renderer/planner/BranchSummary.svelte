<!-- Has the planner write the summary of the branch that a resume leaves. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { onDestroy, untrack } from 'svelte';
  import { BRANCH_TASK } from '../../core/planner/instructions.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import { formatCost } from '../ui/format.ts';
  import ModelPicker from './ModelPicker.svelte';
  import { models } from './models.svelte.ts';
  import { PlannerTalk } from './talks.svelte.ts';

  let { session, entryId, summary = $bindable() }: { session: string; entryId: string; summary: string } = $props();

  const talk = untrack(() => new PlannerTalk(crypto.randomUUID(), { session, entryId }));
  let isOffered = $state(false);
  const { standing, lines, cost } = $derived(talk.state);
  const last = $derived(lines.at(-1));
  const written = $derived(standing.status === 'idle' && last?.kind === 'planner' ? last.text.trim() : '');
  const failure = $derived(
    standing.status === 'failed' ? say(standing.reason) : models.failure && explain(models.failure),
  );

  // What the user has typed stays, and the planner's words follow it.
  $effect(() => {
    if (written) summary = [untrack(() => summary.trim()), written].filter(Boolean).join('\n\n');
  });
  onDestroy(() => void talk.clear());

  async function write(): Promise<void> {
    await talk.clear();
    if (models.choice) await talk.send(models.choice, BRANCH_TASK);
  }
</script>

<div class="row">
  {#if !isOffered}
    <button class="button small" onclick={() => (isOffered = true)}>
      <Sparkles />{t('Ask the Agent to write it')}
    </button>
  {:else if talk.isBusy}
    <LoaderCircle class="turning faint" />
    <span class="caption grow clip" role="status">{last?.kind === 'step' ? say(last.label) : t('Working…')}</span>
    <button class="button small" onclick={() => talk.stop()}>{t('Stop')}</button>
  {:else}
    <button class="button small" disabled={!models.choice} onclick={write}><Sparkles />{t('Send the branch')}</button>
    <ModelPicker />
    <span class="grow"></span>
  {/if}
  {#if lines.length > 0}<span class="caption figure">{formatCost(cost)}</span>{/if}
</div>
{#if isOffered && failure}<p class="notice tone-danger" role="alert">{failure}</p>{/if}
