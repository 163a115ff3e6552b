<!-- An empty, loading or failed state: what happened, and what to do. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import type { Component, Snippet } from 'svelte';
  import { explain } from '../state/toasts.svelte.ts';

  interface Props {
    title: string;
    text?: string;
    icon?: Component;
    busy?: boolean;
    /** Gives the icon and the text. */
    error?: unknown;
    children?: Snippet;
  }
  const { title, text, icon, busy = false, error, children }: Props = $props();
  const Icon = $derived(error ? CircleAlert : icon);
</script>

<div class={['empty', { busy }]} role="status">
  {#if busy}<span class="spinner"></span>{:else if Icon}<span class="icon"><Icon /></span>{/if}
  <h2>{title}</h2>
  {#if error || text}<p>{error ? explain(error) : text}</p>{/if}
  {#if children}<div class="actions row wraps">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 6px;
    padding: 24px;
    text-align: center;
  }
  /* A wait that ends at once should not flash. */
  .busy {
    animation: appear 0.15s 0.25s backwards;
  }
  .icon {
    display: grid;
    place-items: center;
    width: 40px;
    height: 40px;
    margin-bottom: 6px;
    border-radius: var(--radius-large);
    background: var(--pressed);
    color: var(--text-soft);
  }
  .spinner {
    margin-bottom: 6px;
  }
  h2 {
    font-size: 14px;
  }
  p {
    max-width: 420px;
    color: var(--text-faint);
    text-wrap: balance;
  }
  .actions {
    justify-content: center;
    margin-top: 10px;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
