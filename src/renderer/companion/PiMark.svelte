<!-- Says that a session is open in Pi, and whether Pi is busy. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { inPi } from '../state/in-pi.svelte.ts';

  const { session, brief = false }: { session: string; brief?: boolean } = $props();
  const pi = $derived(inPi(session));
  const title = $derived(pi?.waiting ? t('Waiting for Pi') : pi?.busy ? t('Pi is working') : t('Open in Pi'));
</script>

{#if pi}
  <span class={['chip', pi.busy ? 'tone-draft' : 'tone-accent']} role="img" aria-label={title} {title}>
    {#if pi.busy}<LoaderCircle class="turning" />{:else}<SquareTerminal />{/if}{brief ? 'Pi' : title}
  </span>
  {#if pi.waiting && !brief}
    <button class="button small" onclick={() => backend.stopWaiting({ session })}>{t('Stop waiting')}</button>
  {/if}
{/if}
