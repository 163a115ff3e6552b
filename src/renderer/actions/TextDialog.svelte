<!-- Asks for one line, and appends it. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { LIMITS } from '../../core/limits.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { Submission } from '../state/submission.svelte.ts';

  interface Props {
    title: string;
    value: string;
    hint: string;
    save: (text: string) => Promise<unknown>;
    onclose: () => void;
    children?: Snippet;
  }
  const { title, value, hint, save, onclose, children }: Props = $props();

  let text = $state(untrack(() => value));
  const submission = new Submission();

  function submit(event: Event): void {
    event.preventDefault();
    if (text.trim() === value) onclose();
    else void submission.run(() => save(text.trim()), onclose);
  }
</script>

<Dialog {title} {onclose}>
  {@render children?.()}
  <form id="text-dialog" class="column" onsubmit={submit}>
    <input
      class="field"
      aria-label={title}
      maxlength={LIMITS.titleChars}
      bind:value={text}
      onfocus={({ currentTarget }) => currentTarget.select()}
    />
  </form>
  <p class="caption">{hint}</p>
  {#if submission.failure}<p class="notice tone-danger" role="alert">{submission.failure}</p>{/if}
  {#snippet footer()}
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <button class="button primary" form="text-dialog" disabled={submission.busy}>{t('Save')}</button>
  {/snippet}
</Dialog>
