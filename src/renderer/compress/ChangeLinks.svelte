<!-- Changes with their reasons, each a way to its lines. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import type { ListedChange } from '../../core/draft/listed-changes.ts';
  import { oneLine } from '../../core/session/message.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import Glyph from '../ui/Glyph.svelte';
  import Sizes from './Sizes.svelte';
  import { GLYPH_OF, leadOf, wordsOf } from './words.ts';

  const { bench, changes }: { bench: Workbench; changes: ListedChange[] } = $props();

  const MOST_SHOWN = 30;

  function open(change: ListedChange): void {
    bench.activate(change);
    bench.focusAtoms();
  }
</script>

<ul>
  {#each changes.slice(0, MOST_SHOWN) as change, at (at)}
    {const atom = $derived(bench.atoms[change.first])}
    {const range = $derived(bench.ranges[bench.owners[change.first]])}
    <li>
      <button class="captioned pickable" onclick={() => open(change)}>
        <Glyph name={GLYPH_OF[change.way]} />
        <span class="row">
          {#if !range && leadOf(atom)}<span class="tag mono clip">{leadOf(atom)}</span>{/if}
          <span class="clip">
            {range ? range.topic || oneLine(range.summary) || t('Summary') : wordsOf(atom, bench.session.skeleton)}
          </span>
          {#if bench.changes.isSeen(change)}
            <span class="row faint" role="img" aria-label={t('Seen')} title={t('Seen')}><Check /></span>
          {/if}
        </span>
        <Sizes before={bench.figures.before(change)} after={bench.figures.after(change)} />
        {#if change.reason}<span class="reason below caption clip">{change.reason}</span>{/if}
      </button>
    </li>
  {/each}
</ul>
{#if changes.length > MOST_SHOWN}
  <p class="caption">{t('The list has the other {count}.', { count: changes.length - MOST_SHOWN })}</p>
{/if}

<style>
  ul {
    margin: 0 -8px;
  }
  button {
    width: 100%;
    padding: 4px 8px;
  }
</style>
