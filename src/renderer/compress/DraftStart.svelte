<!-- What to do while there is no draft: begin one, or go on from the commit just made. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { obeys } from '../../core/agents/agents.ts';
  import { bearsMessage } from '../../core/context/window.ts';
  import { inPi } from '../state/in-pi.svelte.ts';
  import { startup } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();
  const { session, undoable } = $derived(bench);

  const takesRanges = $derived(obeys(session.agent, 'ranges'));
  const isShorter = $derived(bench.history.value?.slice(0, 1).some(({ before, after }) => after < before));
  const isFresh = $derived(
    undoable !== undefined &&
      isShorter &&
      session.selected >= session.find(undoable) &&
      session.skeleton.kind.findLastIndex(bearsMessage) < session.find(undoable),
  );
  const pi = $derived(inPi(session.handle));
  const nextStep = $derived.by(() => {
    if (!pi)
      return t(
        'Resume the session to go on. If it is open in a terminal, quit it first: it would not see this commit.',
      );
    if (pi.behind) return t('Run /coppice reload in Pi before you go on, or it leaves this commit behind.');
    return t('Go on in Pi, or select more to leave out. The originals stay in the file.');
  });
</script>

{#snippet action(id: string, title: string, primary = false)}
  <button class={['button', { primary }]} onclick={() => commands.run(id)}>{title}</button>
{/snippet}

{#if isFresh}
  <Empty icon={CircleCheck} title={t('The context is compressed')} text={nextStep}>
    {#if !pi && startup.host === 'electron'}
      {@render action('session.terminal', t('Resume in a terminal'), true)}
    {:else if !pi}
      {@render action('session.copyCommand', t('Copy the command that resumes it'), true)}
    {/if}
    {@render action('compress.undoCommit', t('Undo the last change'))}
  </Empty>
{:else}
  <Empty
    title={t('Choose what to leave out')}
    text={takesRanges
      ? t(
          'Drag the size, or select finished work and summarise it. Nothing changes until you commit, and the originals stay in the file.',
        )
      : t(
          'This agent obeys deletions only. Drag the size, or select stale output and cut it. Nothing changes until you commit.',
        )}
  >
    {@render action('compress.suggest', t('Suggest a plan'), true)}
  </Empty>
{/if}
