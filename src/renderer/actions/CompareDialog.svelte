<!-- Two branches side by side, from where they part. -->
<script lang="ts">
  import { TokenEstimator } from '../../core/context/sizes.ts';
  import { pathTo } from '../../core/session/tree.ts';
  import { untrack } from 'svelte';
  import { partingOf } from '../../core/graph/branches.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import EntryList from '../transcript/EntryList.svelte';
  import type { TreeState } from '../tree/tree-state.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatCost, formatMoment, formatTokens } from '../ui/format.ts';
  import NodeCard from './NodeCard.svelte';

  const { tree, onclose }: { tree: TreeState; onclose: () => void } = $props();
  const session = $derived(tree.session);

  /** How many branches are offered on each side of the one being read. */
  const REACH = 200;

  interface Branch {
    leaf: number;
    /** Its first prompt after its last fork, which tells it from its siblings. */
    opening: number;
    isResumed: boolean;
  }

  function branchAt(row: number): Branch {
    const { parentRow, size, node, rowOf } = tree.whole;
    let [start, prompt] = [row, -1];
    for (; ; start = parentRow[start]) {
      if (session.skeleton.kind[node[start]] === Kind.user) prompt = start;
      if (parentRow[start] < 0 || size[parentRow[start]] > size[start] + 1) break;
    }
    const isResumed = row === rowOf[session.tip];
    return { leaf: tree.entryAt(row, tree.whole), opening: node[prompt < 0 ? start : prompt], isResumed };
  }

  const { branches, first } = untrack(() => {
    const { rowOf } = tree.whole;
    const [read, resumed] = [rowOf[session.leaf], rowOf[session.tip]];
    const at = Math.max(
      tree.ends.findIndex((row) => row >= read),
      0,
    );
    const near = tree.ends.slice(Math.max(at - REACH, 0), at + REACH);
    const rows = [...new Set([...near, read, resumed])].filter((row) => row >= 0).sort((a, b) => a - b);
    const selected = rowOf[session.selected];
    const next = rows.find((row) => row > selected && row !== read) ?? rows.findLast((row) => row !== read);
    const other = read === resumed || resumed < 0 ? next : resumed;
    return { branches: rows.map(branchAt), first: [read, other ?? read].map((row) => Math.max(rows.indexOf(row), 0)) };
  });
  const chosen = $state(first);

  const parting = $derived(partingOf(session.skeleton, branches[chosen[0]].leaf, branches[chosen[1]].leaf));
  const names = $derived([t('Left branch'), t('Right branch')]);

  function titleOf({ leaf, opening, isResumed }: Branch): string {
    const parts = [tree.previews.of(opening)?.text.slice(0, 60), formatMoment(session.skeleton.time[leaf])];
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
      {const row = $derived(tree.whole.rowOf[parting.shared])}
      <NodeCard {tree} entry={row < 0 ? parting.shared : tree.entryAt(row, tree.whole)} />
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
