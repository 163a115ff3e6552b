<!-- One line that opens to show more. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { getReading, type FoldKind } from './reading.svelte.ts';

  interface Props {
    kind: FoldKind;
    entry: number;
    name: string;
    usually?: boolean;
    title: string;
    /** Shown after the title, on the same line. */
    subject?: string;
    mono?: boolean;
    aside?: Snippet;
    children: Snippet;
  }
  const { kind, entry, name, usually, title, subject, mono, aside, children }: Props = $props();
  const reading = getReading();
  const { open, toggle } = $derived(reading.fold(kind, entry, name, usually));
</script>

<div>
  <button class="head pickable row" aria-expanded={open} onclick={toggle}>
    <span class="title soft medium clip">{title}</span>
    <span class={['grow clip faint', { mono }]}>{open && !mono ? '' : subject}</span>
    {@render aside?.()}
  </button>
  {#if open}<div class="column inside">{@render children()}</div>{/if}
</div>

<style>
  .head {
    width: calc(100% + 12px);
    align-items: baseline;
    margin: 0 -6px;
    padding: 3px 6px;
    line-height: 18px;
  }
  .head::before {
    flex: none;
    width: 5px;
    height: 5px;
    align-self: start;
    margin: 6px 2px 0 1px;
    border: solid var(--text-faint);
    border-width: 0 1.5px 1.5px 0;
    content: '';
    rotate: -45deg;
  }
  .head[aria-expanded='true']::before {
    rotate: 45deg;
    translate: 0 -1px;
  }
  .title {
    flex: none;
    max-width: 60%;
  }
  [aria-expanded='true'] > .mono {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    user-select: text;
  }
  .inside {
    gap: 4px;
    margin: 2px 0 4px 17px;
  }
</style>
