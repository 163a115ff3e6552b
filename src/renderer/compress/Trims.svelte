<!-- The draft's trims, those most worth a look first. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { DraftTrim } from '../../core/draft/draft.ts';
  import { sumOf } from '../../core/figures.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import Glyph from '../ui/Glyph.svelte';
  import TrimmedText from './TrimmedText.svelte';

  const { bench }: { bench: Workbench } = $props();

  let shown = $state(8);
  let open: DraftTrim | undefined = $state.raw();
  const trims = $derived(bench.editor.draft.trims.toSorted((a, b) => (b.attention ?? 1) - (a.attention ?? 1)));

  function drop(isDropped: (trim: DraftTrim) => boolean): void {
    bench.editor.edit((draft) => ({ ...draft, trims: draft.trims.filter((trim) => !isDropped(trim)) }));
  }

  function toggle(trim: DraftTrim): void {
    open = open === trim ? undefined : trim;
    bench.moveTo(bench.positions.get(trim.entryId) ?? 0);
    bench.scrollTo(bench.cursor, 'center');
  }
</script>

<div class="card column" role="group" aria-label={t('Trims')}>
  <div class="row">
    <Glyph name="trim" />
    <strong class="grow">{plural(trims.length, '{count} trim', '{count} trims')}</strong>
    <button class="button quiet small" onclick={() => drop(() => true)}>{t('Clear')}</button>
  </div>
  {#each trims.slice(0, shown) as trim (trim)}
    {const atom = $derived(bench.atoms[bench.positions.get(trim.entryId) ?? -1])}
    {const lines = $derived(sumOf(trim.cuts, ({ from, to }) => to - from + 1))}
    <div class="row trim">
      <button class="column grow" aria-expanded={open === trim} onclick={() => toggle(trim)}>
        <span class="row">
          <span class="name">{atom?.tools[0] ?? t('Message')}</span>
          <span class="clip grow faint">{atom?.preview ?? t('No longer in the context')}</span>
          <span class="caption figure">{plural(lines, '−{count} line', '−{count} lines')}</span>
        </span>
        {#if trim.reason}<span class="caption clip" title={trim.reason}>{trim.reason}</span>{/if}
      </button>
      <button
        class="button quiet icon small"
        aria-label={t('Keep this')}
        title={t('Keep this')}
        onclick={() => drop((other) => other === trim)}
      >
        <X />
      </button>
    </div>
    {#if open === trim}<TrimmedText {bench} {trim} />{/if}
  {/each}
  {#if trims.length > shown}
    <div>
      <button class="button quiet small" onclick={() => (shown += 200)}>
        {t('Show more ({count})', { count: trims.length - shown })}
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
  .trim {
    align-items: start;
    gap: 2px;
  }
  .trim > .grow {
    padding-top: 3px;
    text-align: start;
  }
  .trim > .grow > * {
    width: 100%;
  }
  .name {
    flex: none;
    font-weight: 500;
  }
</style>
