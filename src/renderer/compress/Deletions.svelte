<!-- The draft's deletions, with what goes with them. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';

  import type { Part } from '../../core/deletion/parts.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { keyOf, unmark } from './deletion-actions.ts';
  import PartLine from './PartLine.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();

  let shown = $state(40);
  const { deletions, reasons, mode } = $derived(bench.editor.draft);
  const asked = $derived(new Set(deletions.map(keyOf)));
  const parts = $derived(bench.deletions.value?.parts ?? []);

  function show({ target }: Part): void {
    bench.moveTo(bench.positions.get(target.entryId) ?? 0);
    bench.scrollTo(bench.cursor, 'center');
  }
</script>

<div class="card column" role="group" aria-label={t('Deletions')}>
  <div class="row">
    <Glyph name="deletion" />
    <strong class="grow">{plural(deletions.length, '{count} deletion', '{count} deletions')}</strong>
    <span class="caption figure">−{formatTokens(bench.figures.deleted)}</span>
    <button class="button quiet small" onclick={() => unmark(bench, () => true)}>{t('Clear')}</button>
  </div>
  {#if mode !== 'standard'}<p class="caption">{t('Critical overflow: old prompts can be deleted too.')}</p>{/if}
  {#if bench.deletions.error}<p class="notice tone-danger" role="alert">{explain(bench.deletions.error)}</p>{/if}
  {#each parts.slice(0, shown) as part (keyOf(part.target))}
    {const key = $derived(keyOf(part.target))}
    {const reason = $derived(Object.hasOwn(reasons, part.target.entryId) ? reasons[part.target.entryId] : undefined)}
    <div class="row part">
      <button class="row grow" onclick={() => show(part)}>
        <PartLine {part} remark={asked.has(key) ? reason : t('A call and its results go together.')} />
      </button>
      <button
        class="button quiet icon small"
        style:visibility={asked.has(key) ? undefined : 'hidden'}
        aria-label={t('Keep this')}
        title={t('Keep this')}
        onclick={() => unmark(bench, (target) => keyOf(target) === key)}
      >
        <X />
      </button>
    </div>
  {/each}
  {#if parts.length > shown}
    <div>
      <button class="button quiet small" onclick={() => (shown += 200)}>
        {t('Show more ({count})', { count: parts.length - shown })}
      </button>
    </div>
  {/if}
</div>

<style>
  .card {
    gap: 4px;
    padding: 6px 4px 8px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
  }
  .part {
    align-items: start;
    gap: 2px;
  }
  .part > .grow {
    padding-top: 3px;
  }
</style>
