<script lang="ts">
  import { queryWords } from '../../core/text-match.ts';
  import { PASSING, Span } from '../../core/graph/spans.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { estimatorOf } from '../state/sizes.ts';
  import { formatClock, formatMoment } from '../ui/format.ts';
  import Card from './Card.svelte';
  import type { Geometry } from './geometry.ts';
  import Heading from './Heading.svelte';
  import Lanes from './Lanes.svelte';
  import { lookOf } from './node-look.ts';
  import NodeText from './NodeText.svelte';
  import Rails from './Rails.svelte';
  import RowMarks from './RowMarks.svelte';
  import type { TreeState } from './tree-state.svelte.ts';
  import Weight from './Weight.svelte';

  interface Props {
    tree: TreeState;
    row: number;
    geometry: Geometry;
    heaviest: number;
    compact: boolean;
    isMarked: boolean;
  }
  const { tree, row, geometry, heaviest, compact, isMarked }: Props = $props();

  const { outline, story, line } = $derived(tree);
  const { skeleton } = $derived(outline.graph);
  const node = $derived(outline.node[row]);
  const reach = $derived(tree.reachOf(row));
  const stretch = $derived(tree.stretchAt(row));
  const look = $derived(reach ? undefined : lookOf(story, node, tree.previews));
  const expanded = $derived(tree.isExpanded(row));
  const heading = $derived(geometry.headingAt(row));
  const body = $derived(geometry.bodyAt(row));
  const height = $derived(geometry.tops[row + 1] - geometry.tops[row]);
  const lines = $derived(compact ? (body > 30 ? 2 : 1) : Math.floor((body - 20) / 20));
  const y = $derived(heading + (reach && !compact ? 21 : reach ? 14 : body / 2));

  /** The size of a single message, where the branch being read has measured it. */
  const weight = $derived.by(() => {
    if (reach || compact || !(skeleton.kind[node] <= Kind.bash)) return undefined;
    const estimator = estimatorOf(tree.session);
    const stored = estimator.storedTokens(node);
    const rough = skeleton.tokens[node] * estimator.ratio;
    return stored > 0 ? { stored, sent: estimator.heldTokens(node) } : { stored: rough, sent: rough };
  });
</script>

{#snippet marks()}<RowMarks {tree} {row} {stretch} />{/snippet}

<div
  id="tree-row-{row}"
  class={['entry', { isMarked, isCompacted: (tree.spans[row] & (Span.compacted | PASSING)) === Span.compacted }]}
  role="treeitem"
  aria-level={outline.lane[row] + 1}
  aria-selected={row === tree.row}
  aria-expanded={expanded}
  data-row={row}
  style:top="{geometry.tops[row]}px"
  style:height="{height}px"
>
  <Lanes
    {outline}
    {row}
    {line}
    {height}
    {y}
    glyph={look?.glyph ?? (skeleton.kind[node] === Kind.user || reach !== 'turn' ? 'user' : 'reply')}
  />
  <div class="column grow" style:--heading="{heading}px">
    {#if heading > 0}<Heading {tree} {row} {compact} />{/if}
    <div class={['body', reach ? 'card' : 'single row']} style:height="{body}px">
      {#if reach && stretch}
        <Card {tree} {stretch} {reach} {heaviest} {compact} {lines} {marks} />
      {:else if look}
        <NodeText {look} words={queryWords(tree.search.answered)} />
        {@render marks()}
        <span class="grow"></span>
        {#if weight}
          <Weight {...weight} {heaviest} />
        {:else if !compact || !tree.isStory}
          <span class="caption figure" title={formatMoment(skeleton.time[node])}>
            {formatClock(skeleton.time[node])}
          </span>
        {/if}
      {/if}
      <span class="twist" data-twist={expanded}></span>
    </div>
  </div>
  <Rails {tree} {row} {heading} />
</div>

<style>
  .entry {
    position: absolute;
    inset-inline: 0;
    display: flex;
    contain: strict;
    user-select: none;
  }
  .body {
    position: relative;
    isolation: isolate;
    display: flex;
    flex: none;
    gap: 6px;
    padding-left: var(--inset);
  }
  .body::before {
    position: absolute;
    inset: 1px 0;
    z-index: -1;
    border-radius: var(--radius);
    content: '';
  }
  .card {
    --surface-sunken: light-dark(rgb(0 0 0 / 0.045), rgb(255 255 255 / 0.06));
    padding-top: var(--card-top);
  }
  .card::before {
    inset: var(--card-gap) 0;
    border: var(--card-border);
    border-radius: 8px;
    background: var(--card);
  }
  .card > .twist {
    height: var(--line-height);
  }
  .body > .twist {
    margin-left: -6px;
  }
  .entry:hover .single::before {
    background: var(--hover);
  }
  .entry:hover .card::before {
    border-color: var(--line-strong);
    background: var(--card-hover);
  }
  .isCompacted :global(.mass) {
    --mass: color-mix(in srgb, var(--info) 45%, transparent);
  }
  .entry[aria-selected='true'] .body::before {
    border-color: color-mix(in srgb, var(--accent) 45%, transparent);
    background: var(--accent-wash);
  }
  :global(.outline:focus-visible) .entry[aria-selected='true'] .body::before {
    border: 1px solid var(--accent);
  }
  .entry.isMarked .body.body::before {
    border: 1px dashed var(--draft-mark);
    background: var(--draft-wash);
  }
</style>
