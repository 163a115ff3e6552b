<script lang="ts">
  import type { Hit } from '../../core/contract/library.ts';
  import { formatClock, formatMoment } from '../ui/format.ts';
  import { formatAge } from '../library/age.ts';
  import { library, titleOf } from '../library/library.svelte.ts';
  import { roleTitle } from './finder.svelte.ts';

  const { hit, inSession }: { hit: Hit; inSession: boolean } = $props();

  const row = $derived(inSession ? undefined : library.byHandle.get(hit.session));
  /** Plain and marked text in turn. */
  const pieces = $derived([0, ...hit.marks.flat()].map((start, at, edges) => hit.snippet.slice(start, edges[at + 1])));
</script>

<div class="row">
  <span class="chip">{roleTitle(hit)}</span>
  <span class="title clip grow">{row ? titleOf(row) : ''}</span>
  <span class="caption figure" title={formatMoment(hit.time)}>
    {#if row}
      {library.projectName(row.project)} · {formatAge(hit.time || row.modified, library.now)}
    {:else if hit.time}
      {formatAge(hit.time, library.now)} · {formatClock(hit.time)}
    {/if}
  </span>
</div>
<p class={{ mono: hit.tool }}>
  {#each pieces as piece, at (at)}{#if at % 2}<mark>{piece}</mark>{:else}{piece}{/if}{/each}
</p>

<style>
  .chip {
    background: var(--pressed);
  }
  .title {
    font-weight: 500;
  }
  p {
    display: -webkit-box;
    margin-top: 3px;
    overflow: hidden;
    color: var(--text-soft);
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
