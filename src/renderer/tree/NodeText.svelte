<script lang="ts">
  import { anyOf } from '../../core/text-match.ts';
  import type { Look } from './node-look.ts';

  const { look, words = [] }: { look: Look; words?: string[] } = $props();

  /** Plain and found text by turns. */
  const parts = $derived.by(() => {
    const text = look.text ?? '';
    return words.length > 0 ? text.split(new RegExp(`(${anyOf(words)})`, 'i')) : [text];
  });
</script>

<span class="words faint clip {look.glyph}">
  {#if look.title}<span class="title soft medium">{look.title}</span>{/if}
  {#each parts as part, at (at)}{#if at % 2}<mark>{part}</mark>{:else}{part}{/if}{/each}
</span>
{#each look.chips as { text, tone } (text)}<span class={['chip figure', tone && `tone-${tone}`]}>{text}</span>{/each}

<style>
  .title {
    margin-right: 2px;
  }
  .user {
    color: var(--text);
    font-weight: 500;
  }
  .reply,
  .anchor {
    color: var(--text-soft);
  }
  .step,
  .setting {
    font-size: 12px;
  }
  .commit .title {
    color: var(--block);
  }
  :is(.plan, .draft) .title {
    color: var(--draft);
  }
  :is(.compaction, .branchSummary) .title {
    color: var(--info);
  }
  :is(.error, .deletion) .title {
    color: var(--danger);
  }
</style>
