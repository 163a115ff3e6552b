<!-- A turn, a chapter or a branch: what was asked, how it came out, and what it took. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Kind } from '../../core/session/skeleton.ts';
  import { endingAt } from '../../core/story/ending.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import { formatClock, formatCost, formatMoment, formatTokens } from '../ui/format.ts';
  import Deeds from './Deeds.svelte';
  import type { Told } from './on-screen.svelte.ts';
  import type { Reach, Stretch } from './story.svelte.ts';
  import type { TreeState } from './tree-state.svelte.ts';
  import Weight from './Weight.svelte';
  import { causeOfMiss, countOfMisses, formatSpell, priceOfMisses } from './words.ts';

  interface Props {
    tree: TreeState;
    stretch: Stretch;
    reach: Reach;
    heaviest: number;
    compact: boolean;
    /** How many lines it has room for. */
    lines: number;
    marks: Snippet;
  }
  const { tree, stretch, reach, heaviest, compact, lines, marks }: Props = $props();
  const { story } = $derived(tree);
  const { skeleton } = $derived(tree.session);
  const { first, last } = $derived(stretch);
  const misses = $derived(compact ? [] : story.missesIn(stretch));

  // A turn that grows keeps its words until the new ones are here.
  let earlier: { first: number; tale?: Told } | undefined;
  const tale = $derived.by(() => {
    const told = story.taleOf(stretch, !compact);
    if (told) earlier = { first, tale: told };
    return earlier?.first === first ? earlier.tale : undefined;
  });

  const isSequel = $derived(
    reach === 'turn' && skeleton.kind[first] !== Kind.user && skeleton.kind[first] !== Kind.bash,
  );
  const title = $derived.by(() => {
    if (!tale) return '';
    if (tale.failure) return say(tale.failure);
    if (reach !== 'turn') return story.nameOf(stretch);
    if (isSequel) return t('The turn goes on');
    return tale.prompt || story.previews.of(first)?.text || t('No text');
  });
  const farewell = $derived(reach === 'branch' ? story.farewellOf(first) : undefined);
  const summary = $derived(farewell === undefined ? tale?.summary : story.previews.of(farewell)?.text);
  const ending = $derived(stretch.calls + stretch.stored > 0 ? endingAt(skeleton, last) : 'empty');
  const missTitle = $derived(
    misses
      .map((miss) => `${priceOfMisses([miss])} ${causeOfMiss(miss)}`)
      .slice(0, 20)
      .join('\n'),
  );
  /** The largest of its later turns, in order. */
  const highlights = $derived.by(() => {
    const { turns, weights } = story;
    const later = lines > 3 ? stretch.rows.slice(1).filter((row) => skeleton.kind[turns.node[row]] === Kind.user) : [];
    const largest = later.sort((a, b) => weights.stored[b] - weights.stored[a]).slice(0, lines - 3);
    return largest.sort((a, b) => a - b);
  });
  const began = $derived(skeleton.time[first]);
</script>

<div class="told grow" aria-busy={!tale}>
  <div class="line row">
    <span class={['asked clip', { faint: isSequel }]} {title}>{title}</span>
    {@render marks()}
    {#if lines === 1}{@render missed()}{/if}
    <span class="grow"></span>
    <Weight stored={stretch.stored} sent={stretch.sent} {heaviest} />
  </div>
  {#each highlights as row (row)}
    <div class="line row highlight soft">
      <span class="clip grow">
        {story.wordsOf({ first: story.turns.node[row], last: story.turns.node[row] })?.prompt}
      </span>
      <span class="caption figure">{formatTokens(story.weights.stored[row])}</span>
    </div>
  {/each}
  {#if lines > 1}
    <div class="line row">
      {#if ending === 'error'}<span class="chip tone-danger">{t('Error')}</span>{/if}
      {#if ending === 'stopped' && reach === 'turn'}<span class="chip">{t('stopped')}</span>{/if}
      {#if summary && !compact}<span class="chip tone-info">{t('Pi’s summary')}</span>{/if}
      <span class="outcome faint clip grow" title={summary || tale?.outcome}>{summary || tale?.outcome}</span>
      {#if lines === 2}{@render missed()}{/if}
      {#if !compact}
        <span class="aside caption figure" title={formatMoment(began)}>
          {[stretch.cost > 0 && formatCost(stretch.cost), formatClock(began)].filter(Boolean).join(' · ')}
        </span>
      {/if}
    </div>
  {/if}
  {#if lines > 2}
    <div class="last row">
      <div class="deeds row wraps grow">
        {#if reach !== 'turn'}
          <span class="caption figure">
            {plural(stretch.prompts, '{count} turn', '{count} turns')} · {formatSpell(stretch.ended - began)}
            {stretch.calls > 0 ? '·' : ''}
          </span>
        {/if}
        <Deeds deeds={tale?.deeds} calls={stretch.calls} />
      </div>
      {@render missed()}
    </div>
  {/if}
</div>

{#snippet missed()}
  {#if misses.length > 0}
    <span class="chip tone-draft figure" title={missTitle}>
      {misses.length > 1 ? countOfMisses(misses) : t('Cache miss')} · {priceOfMisses(misses)}
      {#if misses.length === 1}· {causeOfMiss(misses[0])}{/if}
    </span>
  {/if}
{/snippet}

<style>
  .line {
    gap: 6px;
    height: var(--line-height);
  }
  .asked {
    min-width: 30px;
    font-size: var(--title-size);
    font-weight: 550;
  }
  .faint {
    font-weight: 400;
  }
  .outcome {
    font-size: 12.5px;
  }
  .aside {
    flex: none;
    margin-left: 8px;
  }
  .highlight {
    margin-left: 2px;
    padding-left: 10px;
    border-left: 2px solid var(--line);
    font-size: 12.5px;
  }
  .last {
    margin-top: 3px;
  }
  /* What does not fit on its one line wraps out of sight. */
  .deeds {
    gap: 10px 5px;
    height: 18px;
    overflow: hidden;
    line-height: 18px;
  }
</style>
