<!-- The chips that any row may have: labels, an anchor, damage, blocks, a fold, and where Pi resumes. -->
<script lang="ts">
  import { PROFILES } from '../../core/agents/agents.ts';
  import { Trait } from '../../core/graph/graph.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatClock } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { damageOf } from './node-look.ts';
  import type { Stretch } from './story.svelte.ts';
  import { labelTimes, type TreeState } from './tree-state.svelte.ts';

  const { tree, row, stretch }: { tree: TreeState; row: number; stretch?: Stretch } = $props();
  const { story, outline } = $derived(tree);
  const node = $derived(outline.node[row]);

  const labels = $derived.by(() => {
    const labelled = stretch?.labelled ?? story.labelled.get(story.turns.rowOf[node]) ?? [];
    const own = labelled.filter((entry) => (stretch ? outline.rowOf[entry] === row : entry === node));
    return own.slice(0, 2).flatMap((entry) => story.graph.labels.get(entry) ?? []);
  });
  const isAnchor = $derived.by(() => {
    const { traits, parent } = story.graph;
    if (!stretch) return (traits[node] & Trait.anchor) !== 0;
    if (tree.reachOf(row) !== 'turn') return false;
    for (let entry = tree.endOf(row); entry !== parent[node]; entry = parent[entry])
      if (traits[entry] & Trait.anchor) return true;
    return false;
  });
  const blocks = $derived(tree.blocks.get(row) ?? []);
</script>

{#each labels as { label, time }, at (at)}
  <span class="chip label" title={label}>
    <Glyph name="label" size={10} /><span class="clip">{label}</span>
    {#if labelTimes.value}<span class="faint">{formatClock(time)}</span>{/if}
  </span>
{/each}
{#if isAnchor}<span class="chip tone-draft"><Glyph name="anchor" size={10} />{t('anchor')}</span>{/if}
{#each damageOf(story.graph, node) as text (text)}<span class="chip tone-danger">{text}</span>{/each}
{#if blocks.length > 0}
  <span class="chip tone-block recalls" data-span="block" title={t('Show the originals')}>
    <Glyph name="commit" size={11} />{blocks[0].blockId}{blocks.length > 1 ? ` +${blocks.length - 1}` : ''}
  </span>
{/if}
{#if tree.folded.has(node)}<span class="chip">{t('folded')}</span>{/if}
{#if row === tree.resumeRow}
  <span class="chip resume" role="img" aria-label={t('Pi resumes here')} title={t('Pi resumes here')}>
    ◂ {PROFILES[tree.session.agent].badge}
  </span>
{/if}

<style>
  .label {
    max-width: 30%;
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }
  .recalls {
    cursor: pointer;
  }
  .recalls:hover {
    box-shadow: inset 0 0 0 1px var(--block);
  }
</style>
