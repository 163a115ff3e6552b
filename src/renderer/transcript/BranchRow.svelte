<!-- A row of the transcript, with what only a branch knows: forks, labels, turn totals and what the model no longer gets. -->
<script lang="ts">
  import Unlink from '@lucide/svelte/icons/unlink';
  import { bearsMessage } from '../../core/context/window.ts';
  import { Flag } from '../../core/session/skeleton.ts';
  import { turnEndingAt } from '../../core/transcript/turn.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatCost, formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { bodyOf } from './body.svelte.ts';
  import { siblingAfter, type BranchRows } from './branch-rows.svelte.ts';
  import { FATES } from './fates.ts';
  import { getReading } from './reading.svelte.ts';
  import TranscriptRow from './TranscriptRow.svelte';
  import Siblings from './Siblings.svelte';

  interface Props {
    rows: BranchRows;
    row: number;
    /** Selects an entry without moving or unfolding the row. */
    onselect: (entry: number) => void;
  }
  const { rows, row, onselect }: Props = $props();
  const reading = getReading();
  const { session } = $derived(reading);

  const entries = $derived(rows.entriesOf(row));
  const [entry] = $derived(entries);
  const fate = $derived(rows.fateOf(row));
  /** A stretch with one fate is named once, at its start. */
  const isNamed = $derived.by(() => {
    if (!fate) return false;
    let earlier = row - 1;
    while (earlier >= 0 && !rows.fateOf(earlier) && !bearsMessage(session.skeleton.kind[rows.entriesOf(earlier)[0]]))
      earlier--;
    return fate !== rows.fateOf(earlier);
  });
  const labels = $derived(
    bearsMessage(session.skeleton.kind[entry])
      ? entries.flatMap((at) => session.labels.get(session.skeleton.ids.of(at)) ?? [])
      : [],
  );

  const totals = $derived.by(() => {
    const turn = turnEndingAt(session.skeleton, session.branch, rows.starts[row]);
    if (!turn) return '';
    const { message } = bodyOf(session.view, entry);
    const seconds = Math.round(turn.milliseconds / 1000);
    const figures = [
      message?.role === 'assistant' && message.model,
      turn.replies > 1 && plural(turn.replies, '{count} step', '{count} steps'),
      turn.prompt && t('{tokens} context', { tokens: formatTokens(turn.prompt) }),
      turn.output && t('{tokens} out', { tokens: formatTokens(turn.output) }),
      turn.cost && formatCost(turn.cost),
      seconds &&
        (seconds < 120 ? t('{seconds} s', { seconds }) : t('{minutes} min', { minutes: Math.round(seconds / 60) })),
    ];
    return figures.slice(0, -1).some(Boolean) ? figures.filter(Boolean).join(' · ') : '';
  });
</script>

<TranscriptRow
  parts={entries.map((entry) => ({ entry }))}
  selected={rows.selected === row}
  tone={typeof fate === 'object' ? 'block' : fate && FATES[fate].tone}
  omissions={rows.omissions}
  onselect={() => onselect(entry)}
>
  {#snippet before()}
    {#if session.skeleton.flags[entry] & (Flag.orphan | Flag.cycle)}
      <p class="notice tone-draft">
        <Unlink />{t('The link to what came before is broken. The model gets only what follows.')}
      </p>
    {/if}
    {#each rows.forksOf(row) as fork, at (at)}
      <Siblings at={fork.at} count={fork.siblings.length} onstep={(step) => onselect(siblingAfter(fork, step))} />
    {/each}
    {#if isNamed || labels.length > 0}
      <div class="row wraps marks">
        {#if isNamed && typeof fate === 'object'}
          <button class="chip tone-block" onclick={() => reading.recall(fate)}>
            <Glyph name="commit" size={11} /><span class="clip">
              {t('Summarised in {block}', { block: fate.topic || fate.blockId })}
            </span>
          </button>
        {:else if isNamed && typeof fate === 'string'}
          {const { tone, glyph, title } = $derived(FATES[fate])}
          <span class="chip tone-{tone}"><Glyph name={glyph} size={11} />{title()}</span>
        {/if}
        {#each labels as label, at (at)}<span class="chip">
            <Glyph name="label" size={11} /><span class="clip">{label}</span>
          </span>{/each}
      </div>
    {/if}
  {/snippet}
  {#snippet after()}
    {#if totals}<p class="caption figure clip">{totals}</p>{/if}
  {/snippet}
</TranscriptRow>

<style>
  .marks {
    margin: 6px 0 -2px;
  }
  .chip {
    max-width: 100%;
  }
</style>
