<!-- What only this range holds and its summary does not say. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Pin from '@lucide/svelte/icons/pin';
  import Plus from '@lucide/svelte/icons/plus';
  import { Debounced } from 'runed';
  import { untrack } from 'svelte';
  import type { Placed } from '../../core/draft/edit-ranges.ts';
  import { fromProject } from '../../core/session/message.ts';
  import type { Fact } from '../../core/suggest/facts.ts';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { keepAtoms } from './range-actions.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench, range, index }: { bench: Workbench; range: Placed; index: number } = $props();

  const FIRST_SHOWN = 6;
  let shown = $state(FIRST_SHOWN);

  // A boundary that is being dragged asks only once it rests.
  const bounds = new Debounced(() => bench.bounds, 150);
  const facts = new Query(() => {
    if (!bounds.current || !bench.isReady) return undefined;
    return untrack(() => backend.lostFacts({ ...bench.at, ranges: bench.settledRanges(), index }));
  });
  const lost = $derived(facts.value?.filter(({ text }) => !range.summary.includes(text)));
  const usedLater = $derived(lost?.filter((fact) => fact.usedLater).length ?? 0);

  function add({ text, kind }: Fact): void {
    const line = kind === 'wording' ? `"${text}"` : text;
    bench.reword(range.key, { summary: [range.summary.trimEnd(), line].filter(Boolean).join('\n') });
  }
</script>

{#if lost}
  <div class="facts column" role="group" aria-label={t('Not in the summary')}>
    <p class="row caption">
      {#if usedLater > 0}
        <strong class="later">{t('Used later, but not in the summary: {count}', { count: usedLater })}</strong>
      {:else}
        <span class="safe"><Check /></span>{t('Nothing that is used later is lost.')}
      {/if}
    </p>
    <ul>
      {#each lost.slice(0, shown) as fact, at (fact.text)}
        {#if at === usedLater}<li class="caption heading">{t('Only in this range')}</li>{/if}
        <li class="row">
          <span class={['clip grow', { mono: fact.kind !== 'wording', faint: !fact.usedLater }]} title={fact.text}>
            {fromProject(fact.text, bench.session.header.cwd)}
          </span>
          <button
            class="button quiet icon small"
            aria-label={t('Add {fact} to the summary', { fact: fact.text })}
            title={t('Add to the summary')}
            onclick={() => add(fact)}
          >
            <Plus />
          </button>
          <button
            class="button quiet icon small"
            aria-label={t('Keep the atom with {fact}', { fact: fact.text })}
            title={t('Keep its atom verbatim')}
            onclick={() => keepAtoms(bench, { first: fact.atom, last: fact.atom })}
          >
            <Pin />
          </button>
        </li>
      {/each}
    </ul>
    {#if lost.length > shown}
      <div>
        <button class="button quiet small" onclick={() => (shown += 50)}>
          {t('Show more ({count})', { count: lost.length - shown })}
        </button>
      </div>
    {/if}
  </div>
{/if}

<style>
  .facts {
    gap: 2px;
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
  p {
    gap: 4px;
  }
  .later {
    color: var(--draft);
  }
  .safe {
    display: flex;
    color: var(--accent);
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    gap: 0;
    font-size: 12px;
  }
  .heading {
    margin-top: 6px;
    font-size: 11.5px;
    font-weight: 600;
  }
  .mono {
    font-size: 11.5px;
  }
  div > .button {
    margin-left: -9px;
  }
</style>
