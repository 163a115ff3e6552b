<!-- Shows what a pattern matches before any of it is marked. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { VList } from 'virtua/svelte';
  import type { Part } from '../../core/deletion/parts.ts';
  import { keyOfTarget } from '../../core/deletion/target.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { formatTokens } from '../ui/format.ts';
  import { markDeleted, obstacleTo } from './deletion-actions.ts';
  import { nameOfPart } from './words.ts';

  const { bench, parts, onclose }: { bench: Workbench; parts: Part[]; onclose: () => void } = $props();

  /** A call and its result are ticked as one. */
  const keyOf = ({ exchange, target }: Part): string => exchange ?? keyOfTarget(target);
  const spared = new SvelteSet<string>();
  const chosen = $derived(parts.filter((part) => !obstacleTo(bench, part) && !spared.has(keyOf(part))));

  async function mark(): Promise<void> {
    await markDeleted(bench, chosen);
    onclose();
  }
</script>

<Dialog
  title={plural(parts.length, '{count} match', '{count} matches')}
  width="760px"
  height="min(70vh, {parts.length * 32 + 130}px)"
  {onclose}
>
  <VList data={parts}>
    {#snippet children(part)}
      {const key = $derived(keyOf(part))}
      {const obstacle = $derived(obstacleTo(bench, part))}
      <label class="pickable row">
        <input
          type="checkbox"
          disabled={Boolean(obstacle)}
          checked={!obstacle && !spared.has(key)}
          onchange={() => (spared.has(key) ? spared.delete(key) : spared.add(key))}
        />
        <span class="tag medium clip" title={nameOfPart(part)}>{nameOfPart(part)}</span>
        <span class="clip grow faint">{part.excerpt}</span>
        {#if obstacle}<span class="caption">{t('Stays: {reason}.', { reason: obstacle })}</span>{/if}
        <span class="caption figure">{formatTokens(part.tokens)}</span>
      </label>
    {/snippet}
  </VList>
  {#snippet footer()}
    <span class="caption grow">{t('A tool call and its result always go together.')}</span>
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <!-- svelte-ignore a11y_autofocus -->
    <button class="button primary" autofocus disabled={chosen.length === 0} onclick={mark}>
      {t('Mark {count} for deletion', { count: chosen.length })}
    </button>
  {/snippet}
</Dialog>

<style>
  label {
    margin: 0 6px;
    padding: 6px 10px;
  }
  .tag {
    width: 96px;
  }
  .figure {
    flex: none;
    width: 32px;
    text-align: end;
  }
</style>
