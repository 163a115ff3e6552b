<!-- Shows what a pattern matches before any of it is marked. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { VList } from 'virtua/svelte';
  import type { Part } from '../../core/deletion/parts.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { isInRange, keyOf, markDeleted } from './deletion-actions.ts';
  import PartLine from './PartLine.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench, parts, onclose }: { bench: Workbench; parts: Part[]; onclose: () => void } = $props();

  const spared = new SvelteSet<string>();
  const chosen = $derived(parts.filter((part) => !obstacleTo(part) && !spared.has(keyOf(part.target))));

  function obstacleTo({ obstacle, target }: Part): string | undefined {
    const reason = obstacle ? say(obstacle) : isInRange(bench, target) && t('a range of this plan already holds it');
    return reason ? t('Stays: {reason}.', { reason }) : undefined;
  }

  async function mark(): Promise<void> {
    await markDeleted(
      bench,
      chosen.map(({ target }) => target),
    );
    onclose();
  }
</script>

<Dialog
  title={plural(parts.length, '{count} match', '{count} matches')}
  width="760px"
  height="min(70vh, {parts.length * 46 + 130}px)"
  {onclose}
>
  <VList data={parts}>
    {#snippet children(part)}
      {const key = $derived(keyOf(part.target))}
      {const obstacle = $derived(obstacleTo(part))}
      <label class="row">
        <input
          type="checkbox"
          disabled={Boolean(obstacle)}
          checked={!obstacle && !spared.has(key)}
          onchange={() => (spared.has(key) ? spared.delete(key) : spared.add(key))}
        />
        <PartLine {part} remark={obstacle} />
      </label>
    {/snippet}
  </VList>
  {#snippet footer()}
    <span class="caption grow">{t('A tool call and its result always go together.')}</span>
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <button class="button primary" disabled={chosen.length === 0} onclick={mark}>
      {t('Mark {count} for deletion', { count: chosen.length })}
    </button>
  {/snippet}
</Dialog>

<style>
  label {
    padding: 6px 16px;
  }
  label:hover {
    background: var(--hover);
  }
</style>
