<!-- What to do while there is no draft: begin one, or go on from the commit just made. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { obeys } from '../../core/agents/agents.ts';
  import { bearsMessage } from '../../core/context/window.ts';
  import { inPi } from '../state/in-pi.svelte.ts';
  import { startup } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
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

{#if isFresh}
  <Empty icon={CircleCheck} title={t('The context is compressed')} text={nextStep}>
    {#if !pi && startup.host === 'electron'}
      <CommandButton id="session.terminal" class="primary" text={t('Resume in a terminal')} />
    {:else if !pi}
      <CommandButton id="session.copyCommand" class="primary" />
    {/if}
    <CommandButton id="compress.undoCommit" class="" />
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
    <CommandButton id="compress.suggest" class="primary" />
  </Empty>
{/if}
