<!-- Puts a block's originals, or deleted messages, back into the context. -->
<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { obeys } from '../../core/agents/agents.ts';
  import type { ChangeOf } from '../../core/change/change.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';
  import { getReading } from './reading.svelte.ts';

  const { change }: { change: ChangeOf<'restore' | 'undelete'> } = $props();
  const reading = getReading();
  const { session } = $derived(reading);
  let isWriting = $state(false);

  async function restore(): Promise<void> {
    isWriting = true;
    await session.write(change).finally(() => (isWriting = false));
    toasts.show({ text: t('The originals are back in the context.') });
  }
</script>

{#if obeys(session.agent, 'restores')}
  <button
    class="button small"
    title={session.leaf === session.tip
      ? t('Put the originals back into the context')
      : t('Pi resumes on another branch. Resume on this one first.')}
    disabled={isWriting || session.leaf !== session.tip}
    onclick={restore}
  >
    <Undo2 />{t('Restore')}
  </button>
{/if}
