<script lang="ts">
  import { queryWords } from '../../core/text-match.ts';
  import { PROFILES } from '../../core/agents/agents.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatClock, formatDate, formatMoment } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { ROW_HEIGHT } from './geometry.ts';
  import Lanes from './Lanes.svelte';
  import { lookOf, lookOfCalls } from './node-look.ts';
  import NodeText from './NodeText.svelte';
  import { labelTimes, type TreeState } from './tree-state.svelte.ts';

  const { tree, row, line, resumeRow }: { tree: TreeState; row: number; line: Uint8Array; resumeRow: number } =
    $props();

  const outline = $derived(tree.outline);
  const { skeleton, labels } = $derived(outline.graph);
  const node = $derived(outline.node[row]);
  const look = $derived(tree.isGathered(node) ? lookOfCalls(tree, node) : lookOf(tree, node, tree.rowPreviews));
  const label = $derived(labels.get(node));
  const expanded = $derived(tree.isExpanded(row));
  const time = $derived(skeleton.time[node]);
  const startsDay = $derived(
    new Date(time).toDateString() !== new Date(skeleton.time[outline.node[outline.parentRow[row]]]).toDateString(),
  );
  // A commit's own label repeats what its row says.
  const showsLabel = $derived(
    skeleton.kind[node] <= Kind.otherMessage || !/^(midcompact|deletion) /.test(label?.label ?? ''),
  );
</script>

<div
  id="tree-row-{row}"
  class="entry"
  role="treeitem"
  aria-level={outline.lane[row] + 1}
  aria-selected={row === tree.row}
  aria-expanded={expanded}
  data-row={row}
  style:top="{row * ROW_HEIGHT}px"
  style:height="{ROW_HEIGHT}px"
>
  <Lanes {outline} {row} {line} glyph={look.glyph} />
  <NodeText {look} words={queryWords(tree.search.answered)} />
  {#if label && showsLabel}
    <span class="chip label" title={label.label}>
      <Glyph name="label" size={10} /><span class="clip">{label.label}</span>
      {#if labelTimes.value}<span class="faint">{formatClock(label.time)}</span>{/if}
    </span>
  {/if}
  {#if tree.folded.has(node)}<span class="chip">{t('folded')}</span>{/if}
  {#if row === resumeRow}
    <span class="chip resume" role="img" aria-label={t('Pi resumes here')} title={t('Pi resumes here')}>
      ◂ {PROFILES[tree.session.agent].badge}
    </span>
  {/if}
  <span class="time caption figure" title={formatMoment(time)}>
    {startsDay ? formatDate(time, { month: 'short', day: 'numeric' }) : formatClock(time)}
  </span>
  <span class="twist" data-twist={expanded}></span>
</div>

<style>
  .entry {
    --ground: var(--surface);
    position: absolute;
    inset-inline: 0;
    display: flex;
    align-items: center;
    gap: 6px;
    background: var(--ground);
    contain: strict;
    user-select: none;
  }
  .entry:hover {
    --ground: var(--surface-sunken);
  }
  .entry[aria-selected='true'] {
    --ground: var(--accent-wash);
    box-shadow: inset 2px 0 var(--accent);
  }
  :global(.outline:focus-visible) .entry[aria-selected='true'] {
    box-shadow:
      inset 2px 0 var(--accent),
      inset 0 0 0 1px var(--accent);
  }
  .label {
    max-width: 40%;
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }
  .time {
    flex: none;
    min-width: 32px;
    font-size: 11px;
    text-align: right;
  }
  .twist {
    display: grid;
    flex: none;
    place-items: center;
    align-self: stretch;
    width: 20px;
    margin-left: -6px;
  }
  [data-twist]::before {
    width: 5px;
    height: 5px;
    border: solid var(--text-faint);
    border-width: 0 1.5px 1.5px 0;
    content: '';
    rotate: -45deg;
  }
  [data-twist='true']::before {
    rotate: 45deg;
  }
</style>
