<!-- A modal that is open while it is mounted. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { t } from '../state/i18n.svelte.ts';
  import { showModal } from './modal.ts';

  interface Props {
    title: string;
    width?: string;
    /** Given a height, the body is an unpadded column that fills it. */
    height?: string;
    onclose: () => void;
    children: Snippet;
    footer?: Snippet;
  }
  const { title, width = '480px', height, onclose, children, footer }: Props = $props();
</script>

<dialog {@attach showModal} {onclose} aria-label={title} style:width style:height>
  <h2 class="clip">{title}</h2>
  <div class={['body column', { filling: height }]}>{@render children()}</div>
  {#if footer}<div class="footer row">{@render footer()}</div>{/if}
  <button class="close button quiet icon" aria-label={t('Close')} onclick={onclose}><X /></button>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 48px);
    max-height: calc(100vh - 48px - var(--toasts-height, 0px));
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  h2 {
    flex: none;
    padding: 14px 48px 12px 16px;
    font-size: 14px;
  }
  .close {
    position: absolute;
    top: 10px;
    right: 10px;
  }
  .body {
    gap: 12px;
    padding: 2px 16px 16px;
    overflow: auto;
  }
  .filling {
    flex: 1;
    gap: 0;
    padding: 0;
    border-top: 1px solid var(--line);
  }
  .footer {
    flex: none;
    justify-content: flex-end;
    padding: 10px 16px;
    border-top: 1px solid var(--line);
  }
</style>
