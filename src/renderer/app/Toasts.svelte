<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import X from '@lucide/svelte/icons/x';
  import { t } from '../state/i18n.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';

  /** Entering the top layer again puts a toast above any dialog that opened before it. */
  function raise(stack: HTMLElement): void {
    stack.togglePopover(false);
    stack.togglePopover(toasts.shown.length > 0);
  }
</script>

<div class="stack" popover="manual" {@attach raise}>
  {#each toasts.shown as toast (toast)}
    <div class={['toast row', { failure: toast.failure }]} role={toast.failure ? 'alert' : 'status'}>
      {#if toast.busy}<span class="spinner"></span>{:else if toast.failure}<CircleAlert />{:else if toast.remark}<Info
        />{:else}<CircleCheck />{/if}
      <span class="grow">{toast.text}</span>
      {#if toast.action}
        {const { title, run } = $derived(toast.action)}
        <button
          class="button small"
          onclick={() => {
            toasts.dismiss(toast);
            run();
          }}
        >
          {title}
        </button>
      {/if}
      <button class="button quiet icon small" aria-label={t('Dismiss')} onclick={() => toasts.dismiss(toast)}>
        <X />
      </button>
    </div>
  {/each}
</div>

<style>
  .stack {
    /* Clear of the tree, whose last row is what a change has just added. */
    inset: auto 0 56px 30%;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
  }
  .toast {
    max-width: 560px;
    margin-top: 8px;
    padding: 8px 8px 8px 12px;
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
  }
  .toast > :global(svg) {
    color: var(--accent);
  }
  .failure > :global(svg) {
    color: var(--danger);
  }
</style>
