<!-- What stands for history that was left: a compaction, or the summary of another branch. -->
<script lang="ts">
  import { sentSummary } from '../../core/context/sent-text.ts';
  import { asCount, asText } from '../../core/session/entry.ts';
  import type { BranchSummaryMessage, CompactionSummaryMessage } from '../../core/session/entry.ts';
  import { noteOf } from '../../core/session/skeleton.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import type { Body } from './body.svelte.ts';
  import LongText from './LongText.svelte';
  import Prose from './Prose.svelte';
  import { getReading } from './reading.svelte.ts';
  import Unfold from './Unfold.svelte';

  const { body, message }: { body: Body; message: BranchSummaryMessage | CompactionSummaryMessage } = $props();
  const reading = getReading();

  /** Kept lines and the counts of filtered ones alternate. */
  const FOLDED_STRETCHES = 5;
  const summary = $derived(reading.showsWrappers ? sentSummary(message) : asText(message.summary));
  const isVerbatim = $derived(
    !reading.isLiteral && noteOf(reading.session.skeleton, body.entry, 'compaction')?.form === 'lines',
  );
  const stretches = $derived(isVerbatim ? summary.split(/^\(filtered (\d+) lines?\)$\n?/m) : []);
  const isLong = $derived(stretches.length > FOLDED_STRETCHES || body.isCut(summary));
  const fold = $derived(reading.fold('text', body.entry, 'summary'));
  const before = $derived(message.role === 'compactionSummary' ? asCount(message.tokensBefore) : 0);

  $effect(() => {
    if (isVerbatim && fold.open) body.loadWhole();
  });
</script>

<div class="summary spaced column">
  <div class="row">
    <Glyph name={message.role === 'branchSummary' ? 'branchSummary' : 'compaction'} />
    <strong class="grow">
      {#if message.role === 'branchSummary'}{t('Summary of a branch that was left')}
      {:else if isVerbatim}{t('Compacted, keeping these lines verbatim')}
      {:else}{t('Compacted')}{/if}
    </strong>
    {#if before}<span class="caption figure">{t('{tokens} tokens before', { tokens: formatTokens(before) })}</span>{/if}
  </div>
  {#if isVerbatim}
    <div class="well">
      {#each fold.open ? stretches : stretches.slice(0, FOLDED_STRETCHES) as stretch, at (at)}
        {#if at % 2 === 0}<LongText text={stretch} />
        {:else}<p class="gap row caption">
            {plural(Number(stretch), '{count} line filtered', '{count} lines filtered')}
          </p>{/if}
      {/each}
      {#if isLong}<Unfold {fold} />{/if}
    </div>
  {:else}
    <Prose {body} name="summary" text={summary} lines={8} />
  {/if}
</div>

<style>
  .summary {
    margin: 8px 0;
    padding: 10px 14px 12px;
    border: 1px solid color-mix(in srgb, var(--info) 30%, transparent);
    border-radius: var(--radius-large);
  }
  .gap {
    margin: 3px 10px;
  }
  .gap::before,
  .gap::after {
    flex: 1;
    border-top: 1px dashed var(--line-strong);
    content: '';
  }
</style>
