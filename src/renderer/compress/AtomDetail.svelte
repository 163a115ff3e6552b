<!-- An atom's content, and its parts to delete one by one. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Part } from '../../core/deletion/parts.ts';
  import type { AtomRow } from '../../core/draft/timeline.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Entries from '../transcript/Entries.svelte';
  import Markdown from '../transcript/Markdown.svelte';
  import { findParts, isInRange, keyOf, markDeleted, unmark } from './deletion-actions.ts';
  import PartLine from './PartLine.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench, atom }: { bench: Workbench; atom: AtomRow } = $props();

  const mode = $derived(bench.editor.draft.mode);
  const parts = new Query(() => {
    const { entries, blockId } = atom;
    return mode && !blockId ? untrack(() => findParts(bench, { entries })) : undefined;
  });
  const distinct = $derived([...new Map(parts.value?.map((part) => [keyOf(part.target), part])).values()]);
  const asked = $derived(new Set(bench.editor.draft.deletions.map(keyOf)));
  const gone = $derived(new Set(bench.deletions.value?.parts.map(({ target }) => keyOf(target))));
  const block = $derived(bench.blocks.value?.find(({ id }) => id === atom.blockId));

  function toggle(event: Event, { target }: Part): void {
    event.preventDefault();
    if (asked.has(keyOf(target))) unmark(bench, (other) => keyOf(other) === keyOf(target));
    else void markDeleted(bench, [target]);
  }
</script>

<div class="detail column">
  {#if block}
    <div class="summary column">
      <Markdown text={block.summary} />
      <div>
        <button class="button small" onclick={() => (bench.recalled = block)}>{t('Show the originals')}</button>
      </div>
    </div>
  {:else}
    <Entries session={bench.session} entries={atom.entries} />
  {/if}
  {#if distinct.length > 0 && !isInRange(bench, distinct[0].target)}
    <fieldset class="column">
      <legend class="caption">{t('Delete from the context')}</legend>
      {#each distinct as part (keyOf(part.target))}
        {const key = $derived(keyOf(part.target))}
        {const follows = $derived(!asked.has(key) && (gone.has(key) || gone.has(part.target.entryId)))}
        {const stays = $derived(part.obstacle && t('Stays: {reason}.', { reason: say(part.obstacle) }))}
        <label class="row">
          <input
            type="checkbox"
            checked={asked.has(key) || follows}
            disabled={follows || (Boolean(stays) && !asked.has(key))}
            onclick={(event) => toggle(event, part)}
          />
          <PartLine
            {part}
            remark={follows ? t('A call and its results go together.') : asked.has(key) ? undefined : stays}
          />
        </label>
      {/each}
    </fieldset>
  {/if}
</div>

<style>
  .detail {
    margin: 2px 8px 8px 14px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  .summary {
    gap: 8px;
    padding: 10px 12px;
  }
  fieldset {
    gap: 4px;
    margin: 0;
    padding: 4px 12px 8px;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
