<!-- Two branches side by side, from where they part. -->
<script lang="ts">
  import { TokenEstimator } from '../../core/context/sizes.ts';
  import { oneLine } from '../../core/session/message.ts';
  import { pathTo } from '../../core/session/tree.ts';
  import { untrack } from 'svelte';
  import { partingOf } from '../../core/graph/branches.ts';
  import { isBookkeeping } from '../../core/graph/filter.ts';
  import { rowsFrom } from '../../core/graph/chapters.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import EntryList from '../transcript/EntryList.svelte';
  import type { Story } from '../tree/story.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatCost, formatMoment, formatTokens } from '../ui/format.ts';
  import NodeCard from './NodeCard.svelte';

  const { story, onclose }: { story: Story; onclose: () => void } = $props();
  const session = $derived(story.session);

  /** How many branches are offered on each side of the one being read. */
  const REACH = 200;

  interface Branch {
    leaf: number;
    /** Its first prompt after its last fork, which tells it from its siblings. */
    opening: number;
    isResumed: boolean;
  }

  function branchAt(first: number): Branch {
    const { turns } = story;
    const rows = rowsFrom(turns, first);
    const own = rows.slice(rows.findLastIndex((row) => row === first || turns.parentRow[row] !== row - 1));
    const prompt = own.find((row) => session.skeleton.kind[turns.node[row]] === Kind.user) ?? own[0];
    const end = rows[rows.length - 1];
    return { leaf: turns.last[end], opening: turns.node[prompt], isResumed: end === turns.rowOf[session.tip] };
  }

  const { branches, first } = untrack(() => {
    const { turns, graph, branches: all } = story;
    const placeOf = (entry: number): number => {
      const branch = graph.branch[turns.node[turns.rowOf[entry]]];
      return Math.max(
        all.findIndex((row) => graph.branch[turns.node[row]] === branch),
        0,
      );
    };
    const [read, resumed] = [placeOf(session.leaf), placeOf(session.tip)];
    const following = all.findIndex((row, at) => at !== read && row > turns.rowOf[session.selected]);
    const nearest = following >= 0 ? following : all.findLastIndex((_, at) => at !== read);
    const other = read === resumed ? nearest : resumed;
    const offered = [...all.keys()].filter((at) => Math.abs(at - read) <= REACH || at === resumed || at === other);
    return {
      branches: offered.map((at) => branchAt(all[at])),
      first: [read, other].map((at) => Math.max(offered.indexOf(at), 0)),
    };
  });
  const chosen = $state(first);

  const parting = $derived(partingOf(session.skeleton, branches[chosen[0]].leaf, branches[chosen[1]].leaf));
  const lastShared = $derived(
    pathTo(session.skeleton, parting.shared).findLast((entry) => !isBookkeeping(session.skeleton.kind[entry])) ??
      parting.shared,
  );
  const names = $derived([t('Left branch'), t('Right branch')]);

  function titleOf({ leaf, opening, isResumed }: Branch): string {
    const parts = [oneLine(story.previews.of(opening)?.text ?? '', 60), formatMoment(session.skeleton.time[leaf])];
    return [isResumed && t('Pi resumes here'), ...parts].filter(Boolean).join(' · ');
  }

  function totals(entries: Int32Array): string {
    const cost = entries.reduce((total, entry) => total + session.skeleton.cost[entry], 0);
    const estimator = new TokenEstimator(
      session.skeleton,
      pathTo(session.skeleton, entries.at(-1) ?? -1),
      session.agent,
    );
    const size = entries.reduce((total, entry) => total + estimator.storedTokens(entry), 0);
    const tokens = t('about {tokens} tokens', { tokens: formatTokens(size) });
    return [plural(entries.length, '{count} entry', '{count} entries'), tokens, cost > 0 && formatCost(cost)]
      .filter(Boolean)
      .join(' · ');
  }

  function read(side: number): void {
    session.select((session.leaf = branches[chosen[side]].leaf));
    onclose();
  }
</script>

<Dialog title={t('Compare branches')} width="1500px" height="1100px" {onclose}>
  <div class="parting row">
    {#if parting.shared < 0}
      <span class="faint">{t('These branches share nothing.')}</span>
    {:else}
      <span class="faint figure">{t('They part after')}</span>
      <NodeCard {story} entry={lastShared} />
    {/if}
  </div>
  <div class="sides grow">
    {#each parting.sides as entries, side (side)}
      <section class="column" aria-label={names[side]}>
        <div class="head column">
          <select class="field" aria-label={names[side]} bind:value={chosen[side]}>
            {#each branches as branch, at (at)}<option value={at}>{titleOf(branch)}</option>{/each}
          </select>
          <div class="row">
            <span class="caption figure grow clip">{totals(entries)}</span>
            <button class="button quiet small" onclick={() => read(side)}>{t('Read this branch')}</button>
          </div>
        </div>
        {#if entries.length === 0}
          <Empty title={t('Nothing of its own')} text={t('The other branch holds all of this one.')} />
        {:else}
          {#key chosen.join()}<EntryList {session} entries={[...entries]} label={names[side]} />{/key}
        {/if}
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .parting {
    flex: none;
    justify-content: center;
    height: 48px;
    padding: 0 16px;
  }
  .sides {
    display: grid;
    grid-template: 100% / 1fr 1fr;
    border-top: 1px solid var(--line);
  }
  section + section {
    border-left: 1px solid var(--line);
  }
  .head {
    flex: none;
    gap: 4px;
    padding: 10px 16px 4px;
    border-bottom: 1px solid var(--line);
  }
  select {
    text-overflow: ellipsis;
  }
</style>
