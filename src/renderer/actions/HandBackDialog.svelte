<script lang="ts">
  import { startup } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { copy } from '../transcript/reading.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { openTerminal, type Prompt } from './actions.svelte.ts';

  const { session, prompt, onclose }: { session: OpenSession; prompt: Prompt; onclose: () => void } = $props();
  let text = $derived(prompt.text);

  async function take(thenOpen: boolean): Promise<void> {
    await copy(text);
    if (thenOpen) await openTerminal(session);
    onclose();
  }
</script>

<Dialog title={t('Your message')} width="560px" {onclose}>
  <p>{t('Pi now resumes just before this message. Change it if you like, and paste it into Pi.')}</p>
  <textarea class="field" rows="8" aria-label={t('Your message')} bind:value={text}></textarea>
  {#if prompt.images.length > 0}
    <p class="notice tone-draft">
      {plural(
        prompt.images.length,
        'It also had {count} image, which text cannot carry. Attach it again in Pi.',
        'It also had {count} images, which text cannot carry. Attach them again in Pi.',
      )}
    </p>
    <div class="buttons wraps">
      {#each prompt.images as { mimeType, data }, at (at)}<img
          src="data:{mimeType};base64,{data}"
          alt={t('Image')}
        />{/each}
    </div>
  {/if}
  {#snippet footer()}
    {#if startup.host === 'electron'}
      <button class="button" onclick={() => take(true)}>{t('Copy and open a terminal')}</button>
    {/if}
    <button class="button primary" onclick={() => take(false)}>{t('Copy')}</button>
  {/snippet}
</Dialog>

<style>
  img {
    max-width: 160px;
    max-height: 100px;
    border-radius: var(--radius);
  }
</style>
