<!-- A text with the lines that a trim cuts folded under their markers. -->
<script lang="ts">
  import { joinCuts, remainderOf } from '../../core/trim/cuts.ts';
  import type { Trim } from '../../core/trim/trim.ts';
  import { showControls } from '../../core/transcript/text.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';

  const { bench, trim }: { bench: Workbench; trim: Trim } = $props();

  const text = new Query(() => backend.trimmedText({ ...bench.at, trim }));
  const lines = $derived(text.value?.split('\n') ?? []);
  const cuts = $derived(joinCuts(trim.cuts).filter(({ to }) => to <= lines.length));
  const between = (from: number, to?: number): string => showControls(lines.slice(from, to).join('\n'));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="text mono" role="region" aria-label={t('What stays and what goes')} tabindex="0">
  {#if text.error}<p class="notice tone-danger">{explain(text.error)}</p>{/if}
  {#each cuts as cut, at (at)}
    <pre>{between(cuts[at - 1]?.to ?? 0, cut.from - 1)}</pre>
    <details>
      <summary>{remainderOf(lines, cut, 'message')}</summary>
      <pre>{between(cut.from - 1, cut.to).slice(cut.column)}</pre>
    </details>
  {/each}
  <pre>{between(cuts.at(-1)?.to ?? 0)}</pre>
</div>

<style>
  .text {
    max-height: 320px;
    margin-right: 6px;
    padding: 6px 8px;
    overflow: auto;
    border-radius: 6px;
    background: var(--surface-side);
    font-size: 11px;
  }
  pre {
    margin: 0;
    font: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 2;
  }
  details {
    color: var(--danger);
  }
  summary {
    cursor: pointer;
    overflow-wrap: anywhere;
  }
</style>
