<!-- What only this range holds and its summary does not say, each in its line. -->
<script lang="ts">
  import Pin from '@lucide/svelte/icons/pin';
  import Plus from '@lucide/svelte/icons/plus';
  import { Debounced } from 'runed';
  import { untrack } from 'svelte';
  import type { LostFact } from '../../core/contract/compress.ts';
  import type { Placed } from '../../core/draft/edit-ranges.ts';
  import { asPattern } from '../../core/session/masker.ts';
  import { fromProject } from '../../core/session/message.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';
  import { addToSummary, keepAtoms } from './range-actions.ts';

  const { bench, range }: { bench: Workbench; range: Placed } = $props();

  const FIRST_SHOWN = 12;
  let shown = $state(FIRST_SHOWN);

  // A boundary that is being dragged asks only once it rests.
  const bounds = new Debounced(() => bench.bounds, 150);
  const facts = new Query(() => {
    if (!bounds.current || !bench.isReady) return undefined;
    return untrack(() => {
      const index = bench.owners[range.first];
      return backend.lostFacts({ ...bench.at, ranges: bench.settledRanges(), index });
    });
  });
  const summary = $derived(range.summary);
  const lost = $derived(facts.value?.filter(({ text }) => !summary.includes(text)));
  /** A line stands under the heading of its first fact, which is the one that matters most. */
  const lines = $derived([...Map.groupBy(lost ?? [], ({ line }) => line).values()]);
  const groups = $derived(Map.groupBy(lines, ([first]) => headingOf(first)));

  function headingOf({ kind, usedLater }: LostFact): string {
    if (kind === 'wording') return t('Your words');
    return usedLater ? t('Used later') : t('Only here');
  }

  const inProject = (text: string): string => fromProject(text, bench.session.header.cwd);

  /** Plain text and facts in turn. */
  function piecesOf(facts: LostFact[]): string[] {
    const texts = facts.map(({ text }) => inProject(text)).sort((a, b) => b.length - a.length);
    return inProject(facts[0].line).split(new RegExp(`(${texts.map(asPattern).join('|')})`));
  }

  /** A name inside a sentence or an error comes with it. */
  function wordsFor(facts: LostFact[]): string {
    const outermost = facts.filter((fact) => !facts.some((other) => other !== fact && other.text.includes(fact.text)));
    return outermost.map(({ kind, text }) => (kind === 'wording' ? `"${text}"` : text)).join(', ');
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="facts grow" role="group" tabindex="0" aria-label={t('Not in the summary')}>
  {#each groups as [heading, own] (heading)}
    <h4 class="soft">{heading} <span class="caption figure">{own.length}</span></h4>
    <ul>
      {#each own.slice(0, shown) as inLine (inLine[0].line)}
        {const [fact] = $derived(inLine)}
        <li class="row">
          <span class={['line grow faint', { mono: fact.kind !== 'wording' }]}>
            {#each piecesOf(inLine) as piece, at (at)}{#if at % 2}<strong>{piece}</strong>{:else}{piece}{/if}{/each}
          </span>
          <IconButton
            small
            icon={Plus}
            label={t('Add {fact} to the summary', { fact: wordsFor(inLine) })}
            title={t('Add to the summary')}
            onclick={() => addToSummary(bench, range, wordsFor(inLine))}
          />
          <IconButton
            small
            icon={Pin}
            label={t('Keep the message with {fact}', { fact: fact.text })}
            title={t('Keep its message word for word')}
            onclick={() => keepAtoms(bench, { first: fact.atom, last: fact.atom })}
          />
        </li>
      {/each}
    </ul>
    {#if own.length > shown}
      <button class="more button quiet small" onclick={() => (shown += 50)}>
        {t('Show more ({count})', { count: own.length - shown })}
      </button>
    {/if}
  {/each}
  {#if lost}
    <p class="caption">
      {t('This compares text: your sentences, paths, names and error lines. It cannot tell what they mean.')}
    </p>
  {/if}
</div>

<style>
  .facts {
    padding: 0 10px 12px 16px;
    overflow-y: auto;
  }
  h4,
  p {
    margin: 10px 0 2px;
  }
  h4 {
    font-size: 11.5px;
  }
  li {
    align-items: start;
    gap: 0;
  }
  .line {
    padding: 3px 8px 3px 0;
    font-size: 12.5px;
  }
  .mono {
    font-size: 11.5px;
  }
  strong {
    color: var(--text);
    font-weight: 500;
  }
  .more {
    margin-left: -9px;
  }
</style>
