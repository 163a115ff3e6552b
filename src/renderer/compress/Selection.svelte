<!-- What the plan does to the selection, and why. -->
<script lang="ts">
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import type { Bounds } from '../../core/change/ranges.ts';
  import { refOf } from '../../core/context/atoms.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import Entries from '../transcript/Entries.svelte';
  import Markdown from '../transcript/Markdown.svelte';
  import CommandButton from '../ui/CommandButton.svelte';
  import Glyph from '../ui/Glyph.svelte';
  import ChangeLinks from './ChangeLinks.svelte';
  import Lines from './Lines.svelte';
  import LostFacts from './LostFacts.svelte';
  import Sizes from './Sizes.svelte';
  import SummaryEditor from './SummaryEditor.svelte';
  import { GLYPH_OF, leadOf, wordsOf } from './words.ts';

  const { bench, selection }: { bench: Workbench; selection: Bounds } = $props();
  const { changes, figures, active, session } = $derived(bench);

  /** The transcript's view is not virtual, so it shows no more atoms than this. */
  const MOST_SHOWN = 40;

  const { first, last } = $derived(active ?? selection);
  const atom = $derived(bench.atoms[first]);
  const change = $derived(changes.selected);
  const isSeveral = $derived(!active && last > first);
  const block = $derived(bench.blocks.value?.find(({ id }) => id === atom.blockId));
  const within = $derived(new Set(isSeveral ? changes.within(selection) : []));
  const shown = $derived(bench.entriesIn({ first, last: Math.min(last, first + MOST_SHOWN - 1) }));
  let showsOriginal = $state(false);

  const title = $derived.by(() => {
    if (active) return plural(last - first + 1, 'Summary of {count} row', 'Summary of {count} rows');
    if (isSeveral && bench.cursor !== bench.origin) return t('{count} rows', { count: last - first + 1 });
    return wordsOf(atom, session.skeleton);
  });
  const reason = $derived.by(() => {
    if (isSeveral) return plural(within.size, '{count} change', '{count} changes');
    if (active?.author === 'agent') return active.reason || t('Written by the Agent.');
    if (change?.reason !== undefined) return change.reason || t('Part of the suggestion.');
    if (change) return t('Your choice. No suggestion changes it.');
    if (changes.kept.has(first)) return t('You keep this. No suggestion takes it.');
    const guard = changes.guards.get(first);
    if (guard) return t('Suggestions keep {what}.', { what: say(guard) });
    return figures.after(selection) < atom.tokens
      ? t('This model’s thinking goes once anything before it changes.')
      : t('This stays word for word.');
  });
</script>

<header>
  <div class="row">
    {#if change}<Glyph name={GLYPH_OF[change.way]} />{/if}
    {#if !active && !isSeveral && leadOf(atom)}<strong class="tag mono clip">{leadOf(atom)}</strong>{/if}
    <h3 class="clip grow" {title}>{title}</h3>
    <Sizes before={figures.before({ first, last })} after={figures.after({ first, last })} />
  </div>
  <div class="row">
    <p class="reason soft grow">{reason}</p>
    {#if change}
      <span class="caption figure">
        {t('{number} of {count}', { number: changes.inOrder.indexOf(change) + 1, count: changes.all.length })}
      </span>
    {/if}
    <span class="ref caption mono">{first === last ? refOf(first) : `${refOf(first)}–${refOf(last)}`}</span>
    <CommandButton
      id="compress.transcript"
      class="quiet small"
      icon={MessagesSquare}
      aria-pressed={bench.showsTranscript}
    />
  </div>
</header>

{#if active}<SummaryEditor {bench} range={active} bind:showsOriginal />{/if}

{#if bench.showsTranscript && !block}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll grow" tabindex="0" role="region" aria-label={t('Transcript')}>
    {#key shown.join()}<Entries {session} entries={shown} />{/key}
  </div>
{:else if active && !showsOriginal}
  {#key active.key}<LostFacts {bench} range={active} />{/key}
{:else if isSeveral}
  <div class="scroll padded grow">
    {#if within.size > 0}
      <ChangeLinks {bench} changes={changes.inOrder.filter((other) => within.has(other))} />
    {:else}
      <p class="faint">{t('All of this stays word for word.')}</p>
    {/if}
  </div>
{:else if block}
  <div class="scroll padded grow">
    <Markdown text={block.summary} />
    <button class="originals button small" onclick={() => (bench.recalled = block)}>{t('Show the originals')}</button>
  </div>
{:else}
  <Lines {bench} {first} {last} />
{/if}

<style>
  header {
    padding: 10px 12px 6px 16px;
    border-bottom: 1px solid var(--line);
  }
  .reason {
    font-size: 12.5px;
  }
  .scroll {
    overflow-y: auto;
  }
  .padded {
    padding: 10px 16px;
  }
  .originals {
    margin-top: 10px;
  }
</style>
