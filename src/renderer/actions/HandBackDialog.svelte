<script lang="ts">
  import { startup } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { copy } from '../transcript/reading.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { openTerminal } from './actions.svelte.ts';

  const { session, text: original, onclose }: { session: OpenSession; text: string; onclose: () => void } = $props();
  let text = $derived(original);

  async function take(thenOpen: boolean): Promise<void> {
    await copy(text);
    if (thenOpen) await openTerminal(session);
    onclose();
  }
</script>

<Dialog title={t('Your message')} width="560px" {onclose}>
  <p>{t('Pi now resumes just before this message. Change it if you like, and paste it into Pi.')}</p>
  <textarea class="field" rows="8" aria-label={t('Your message')} bind:value={text}></textarea>
  {#snippet footer()}
    {#if startup.host === 'electron'}
      <button class="button" onclick={() => take(true)}>{t('Copy and open a terminal')}</button>
    {/if}
    <button class="button primary" onclick={() => take(false)}>{t('Copy')}</button>
  {/snippet}
</Dialog>
