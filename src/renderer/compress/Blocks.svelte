<!-- The committed blocks of the branch: search, recall, and every way to take a commit back. -->
<script lang="ts">
  import { VList } from 'virtua/svelte';
  import type { Change } from '../../core/change/change.ts';
  import type { BlockInfo } from '../../core/context/blocks.ts';
  import { finderOf } from '../../core/text-match.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';
  import { tray } from '../state/tray.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';

  import History from './History.svelte';
  import Reword from './Reword.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();
  const { session } = $derived(bench);

  let query = $state('');
  let rewording: BlockInfo[] | undefined = $state.raw();

  const blocks = $derived((bench.blocks.value ?? []).toSorted((a, b) => a.entries[0] - b.entries[0]));
  const find = $derived(finderOf(query.trim()));
  const found = $derived(blocks.filter(({ id, topic, summary }) => find(`${id}\n${topic}\n${summary}`) >= 0));
  const isResumed = $derived(session.leaf === session.tip);

  const idsOf = (standing: BlockInfo['standing']): string[] =>
    blocks.filter((block) => block.standing === standing).map(({ id }) => id);
  const atomOf = $derived(new Map(bench.atoms.map(({ blockId }, at) => [blockId, at])));

  function neighbourOf({ id }: BlockInfo): BlockInfo | undefined {
    const next = bench.atoms[(atomOf.get(id) ?? NaN) + 1]?.blockId;
    return blocks.find((block) => block.id === next);
  }

  async function write(change: Change, done: string): Promise<void> {
    await session.write(change);
    toasts.show({ text: done });
    bench.focusAtoms();
  }

  /** The second click of a double one would land on the block that has moved up. */
  async function restore({ detail }: MouseEvent, { id }: BlockInfo): Promise<void> {
    if (detail < 2) await write({ kind: 'restore', blockId: id }, t('The originals are back in the context.'));
  }
</script>

{#snippet mendable(blockIds: string[], tone: string, text: string, action: string)}
  {#if blockIds.length > 0}
    <div class="notice {tone}">
      <p class="grow">{text}</p>
      <button
        class="button small"
        disabled={!isResumed}
        onclick={() => write({ kind: 'mend', blockIds }, t('Stock Pi now sends these summaries.'))}
      >
        {action}
      </button>
    </div>
  {/if}
{/snippet}

<div class="top spaced column">
  {#if blocks.length > 0}
    <input
      class="field"
      type="search"
      bind:value={query}
      aria-label={t('Search blocks')}
      placeholder={t('Search topics and summaries')}
    />
    {#if !isResumed}<p class="caption">
        {t('Pi resumes on another branch. Resume on this one to change its blocks.')}
      </p>{/if}
  {/if}
  {@render mendable(
    idsOf('unmatched'),
    'tone-danger',
    plural(
      idsOf('unmatched').length,
      '{count} block no longer matches, so its summary is not sent.',
      '{count} blocks no longer match, so their summaries are not sent.',
    ),
    t('Mend'),
  )}
  {@render mendable(
    idsOf('extension-only'),
    'tone-info',
    plural(
      idsOf('extension-only').length,
      '{count} block works only with an extension.',
      '{count} blocks work only with an extension.',
    ),
    t('Make it work on stock Pi'),
  )}
</div>

{#if found.length > 0}
  <VList data={found} getKey={(block, at) => `${at} ${block.id}`} style="flex: 1; height: auto">
    {#snippet children(block)}
      {const neighbour = $derived(neighbourOf(block))}
      {const isFixed = $derived(!isResumed || block.standing === 'compacted')}
      <div class="block framed column" role="group" aria-label={t('Block {id}', { id: block.id })}>
        <button class="face column" title={t('Show the originals')} onclick={() => (bench.recalled = block)}>
          <span class="row">
            <Glyph name="commit" />
            <strong class="clip">{block.topic || t('Summary')}</strong>
            <span class="caption mono grow id">{block.id}</span>
            <span class="caption figure">
              {formatTokens(block.originalTokens)} → {formatTokens(block.summaryTokens)}
            </span>
          </span>
          <span class="summary soft clamp">{block.summary.slice(0, 400)}</span>
        </button>
        <div class="tools buttons wraps">
          <button class="button quiet small" onclick={() => (bench.recalled = block)}>{t('Originals')}</button>
          <button class="button quiet small" disabled={isFixed} onclick={() => (rewording = [block])}>
            {t('Reword')}
          </button>
          <button class="button quiet small" disabled={isFixed} onclick={(event) => restore(event, block)}>
            {t('Restore')}
          </button>
          <button class="button quiet small" onclick={() => tray.addBlock(session, block)}>
            {t('Add to the tray')}
          </button>
          {#if neighbour}<button
              class="button quiet small"
              disabled={isFixed}
              onclick={() => (rewording = [block, neighbour])}
            >
              {t('Merge with next')}
            </button>{/if}
          {#if block.standing === 'unmatched'}<span class="chip tone-danger">{t('No longer matches')}</span>{/if}
          {#if block.standing === 'compacted'}<span class="chip">{t('Compacted away')}</span>{/if}
        </div>
      </div>
    {/snippet}
  </VList>
{:else if blocks.length > 0}
  <Empty
    title={t('No block matches')}
    text={t('This searches topics and summaries. The library’s search looks in the originals too.')}
  />
{:else}
  <Empty
    title={t('Nothing is summarised on this branch')}
    text={t('Committed ranges appear here, with their originals one click away.')}
  />
{/if}

<History {bench} />
{#if rewording}<Reword {session} blocks={rewording} onclose={() => (rewording = undefined)} />{/if}

<style>
  .top {
    flex: none;
    padding: 10px 10px 6px;
  }
  .block {
    margin: 0 10px 6px;
  }
  .face {
    gap: 4px;
    padding: 8px 10px 2px;
    cursor: pointer;
  }
  .face .row {
    width: 100%;
  }
  .id {
    min-width: max-content;
  }
  .summary {
    font-size: 12px;
  }
  .tools {
    padding: 2px 2px 4px;
  }
</style>
