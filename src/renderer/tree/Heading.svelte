<!-- The line over a row that starts a branch or a chapter. -->
<script lang="ts">
  import { Kind } from '../../core/session/skeleton.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatMoment } from '../ui/format.ts';
  import type { TreeState } from './tree-state.svelte.ts';
  import { causeOfChapter, figuresOf } from './words.ts';

  const { tree, row, compact }: { tree: TreeState; row: number; compact: boolean } = $props();
  const { story } = $derived(tree);
  const node = $derived(tree.outline.node[row]);
  const turn = $derived(story.turns.rowOf[node]);
  const chapter = $derived(story.chapters.get(turn));
  const isBranch = $derived(chapter?.cause === 'branch' && tree.outline.lane[row] > 0);
  const stretch = $derived(story.stretchAt(turn, isBranch ? 'branch' : 'chapter'));
  const label = $derived(story.graph.labels.get(stretch.labelled[0])?.label);

  const title = $derived.by(() => {
    if (!isBranch) return t('Chapter {number}', { number: chapter?.number ?? 1 });
    return story.graph.skeleton.kind[node] === Kind.transaction ? t('Planning branch') : t('Branch');
  });
  const remark = $derived.by(() => {
    const farewell = isBranch ? story.farewellOf(node) : undefined;
    if (farewell !== undefined)
      return t('left with a summary: {summary}', { summary: story.previews.of(farewell)?.text ?? '' });
    return [formatMoment(story.graph.skeleton.time[node]), chapter && causeOfChapter(chapter)]
      .filter(Boolean)
      .join(' · ');
  });
  const name = $derived(label ?? (isBranch && stretch.prompts > 1 ? story.nameOf(stretch) : undefined));
</script>

<div class="heading row">
  {#if isBranch && tree.canFold(row)}<span class="twist" data-fold={!tree.folded.has(node)}></span>{/if}
  <span class="kind soft">{title}</span>
  {#if name}<span class="name soft clip">{name}</span>{/if}
  <span class="caption clip remark">{compact ? '' : remark}</span>
  <span class="rule"></span>
  <span class="caption figure">{figuresOf(stretch)}</span>
</div>

<style>
  .heading {
    flex: none;
    height: var(--heading);
    padding: calc(var(--heading) - 26px) var(--twist) 0 2px;
    font-size: 12px;
  }
  .twist {
    margin: 0 -6px 0 -4px;
  }
  .kind {
    font-weight: 600;
    white-space: nowrap;
  }
  .name {
    max-width: 40%;
  }
  .remark {
    flex-shrink: 3;
  }
</style>
