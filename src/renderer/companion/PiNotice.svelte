<!-- In a dialog that writes: when a running Pi will have the change. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import type { Snippet } from 'svelte';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { inPi } from '../state/in-pi.svelte.ts';

  /** `children` are shown when no Pi is known to have the session open. */
  const { session, children }: { session: string; children?: Snippet } = $props();
  const pi = $derived(inPi(session));
</script>

{#if pi?.waiting}
  <div class="notice tone-draft" role="status">
    <LoaderCircle class="turning" />
    <span class="grow">{t('Waiting for Pi to finish. Nothing is written until then.')}</span>
    <button class="button small" onclick={() => backend.stopWaiting({ session })}>{t('Stop waiting')}</button>
  </div>
{:else if pi}
  <p class="row">
    <SquareTerminal class="faint" />
    {pi.busy
      ? t('Pi is working in this session. The change waits until it has finished.')
      : t('Pi has this session open, and takes the change at once.')}
  </p>
{:else}
  {@render children?.()}
{/if}
