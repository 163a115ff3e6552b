<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { toasts, type Toast } from '../state/toasts.svelte.ts';

  let height = $state(0);

  // The window makes room, so that a toast covers nothing.
  $effect(() => {
    document.body.style.setProperty('--toasts-height', `${toasts.shown.length > 0 ? height : 0}px`);
  });
  $effect(() => {
    void navigation.session;
    untrack(() => toasts.leave());
  });

  function act(toast: Toast): void {
    toasts.dismiss(toast);
    toast.action?.run();
  }

  /** Entering the top layer again puts a toast above any dialog that opened before it. */
  function raise(stack: HTMLElement): void {
    stack.togglePopover(false);
    stack.togglePopover(toasts.shown.length > 0);
  }
</script>

<div class="stack" popover="manual" bind:offsetHeight={height} {@attach raise}>
  {#each toasts.shown as toast (toast)}
    <div class={['toast notice', { 'tone-danger': toast.failure }]} role={toast.failure ? 'alert' : 'status'}>
      {#if toast.busy}<span class="spinner"></span>
      {:else if toast.failure}<CircleAlert />
      {:else if toast.remark}<Info />
      {:else}<CircleCheck />{/if}
      <span>{toast.text}</span>
      {#if toast.action}<button class="button small" onclick={() => act(toast)}>{toast.action.title}</button>{/if}
      <button class="dismiss button quiet icon small" aria-label={t('Dismiss')} onclick={() => toasts.dismiss(toast)}>
        <X />
      </button>
    </div>
  {/each}
</div>

<style>
  :global(body) {
    padding-bottom: var(--toasts-height);
  }
  :global(dialog:modal) {
    bottom: var(--toasts-height);
  }
  .stack {
    --tone: var(--accent);
    inset: auto 0 0;
    width: auto;
    max-height: 30vh;
    padding: 0;
    border: 0;
    background: var(--surface-sunken);
    color: inherit;
  }
  .toast {
    min-height: 34px;
    padding: 4px 10px 4px 14px;
    border-top: 1px solid var(--line);
    border-radius: 0;
  }
  .dismiss {
    margin-left: auto;
  }
  .spinner {
    width: 15px;
    height: 15px;
  }
</style>
