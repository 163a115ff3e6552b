<!-- The draft's trims, ranges and deletions. -->
<script lang="ts">
  import { isEmptyPlan } from '../../core/change/change.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import Deletions from './Deletions.svelte';
  import DraftStart from './DraftStart.svelte';
  import { removeRange } from './range-actions.ts';
  import RangeCard from './RangeCard.svelte';
  import Trims from './Trims.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();
  const { editor } = $derived(bench);
</script>

<div class="list column grow">
  {#each editor.onBranch.slice(1) as other (other.id)}
    <div class="notice">
      <span class="grow">
        {plural(other.ranges.length, 'Another draft here has {count} range.', 'Another draft here has {count} ranges.')}
      </span>
      <button class="button small" onclick={() => editor.open(other)}>{t('Switch to it')}</button>
    </div>
  {/each}
  {#each bench.isReady ? bench.stranded : [] as { key, topic, summary } (key)}
    <div class="notice tone-danger">
      <div class="grow">
        <p>{t('The messages of this range are no longer in the context.')}</p>
        <p class="caption">{topic} {summary}</p>
      </div>
      <button class="button small" onclick={() => removeRange(bench, key)}>{t('Remove')}</button>
    </div>
  {/each}
  {#if editor.draft.trims.length > 0}<Trims {bench} />{/if}
  {#each bench.ranges as range, index (range.key)}
    <RangeCard {bench} {range} {index} />
  {/each}
  {#if editor.draft.deletions.length > 0 || editor.draft.mode !== 'standard'}
    <Deletions {bench} />
  {:else if isEmptyPlan(editor.draft)}
    <DraftStart {bench} />
  {/if}
</div>

<style>
  .list {
    gap: 6px;
    padding: 10px;
    overflow-y: auto;
  }
  .list > :global(*) {
    flex-shrink: 0;
  }
</style>
