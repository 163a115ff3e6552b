<!-- The lines of one commit, restore or deletion, as one card. -->
<script lang="ts">
  import { Kind, noteOf } from '../../core/session/skeleton.ts';
  import type { BlockFace } from '../../core/context/blocks.ts';
  import { fateOf, type Omissions } from '../../core/transcript/omissions.ts';
  import { backend } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { savingAt } from '../state/sizes.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import { formatMoment } from '../ui/format.ts';
  import BlockCard from './BlockCard.svelte';
  import { getReading } from './reading.svelte.ts';
  import Stub from './Stub.svelte';

  /** `now` is what holds at the end of the branch. With it, what still holds can be restored. */
  const { entries, now }: { entries: number[]; now?: Omissions } = $props();
  const reading = getReading();
  /** A suggested plan can make hundreds of blocks. */
  let shown = $state(4);
  const { skeleton, view } = $derived(reading.session);

  const last = $derived(entries.findLast((entry) => skeleton.kind[entry] !== Kind.label) ?? entries[0]);
  const record = $derived(noteOf(skeleton, last, 'state'));
  const deletion = $derived(noteOf(skeleton, last, 'deletion'));
  const then = new Query(() => backend.omissions({ view, leaf: last }));

  const { blocks, changed } = $derived.by(() => {
    const own = new Set(entries);
    const edits = then.value?.changed.filter(({ by }) => own.has(by)) ?? [];
    const edited = new Set(edits.map(({ entry }) => entry));
    const blocks = (then.value?.blocks ?? []).filter(
      (block) => record?.addedBlockIds.includes(block.blockId) || block.entries.some((entry) => edited.has(entry)),
    );
    const summarised = new Set(blocks.flatMap((block) => block.entries));
    return { blocks, changed: edits.filter(({ entry }) => !summarised.has(entry)) };
  });
  const saving = $derived(savingAt(reading.session, last));
  const title = $derived.by(() => {
    if (record?.addedBlockIds.length) {
      return plural(record.addedBlockIds.length, 'Compressed into {count} block', 'Compressed into {count} blocks');
    }
    if (changed.some(({ trimmed }) => trimmed) && deletion) return t('Trimmed in the context');
    if (deletion?.targets) return t('Deleted from the context');
    if (blocks.length > 0) return plural(blocks.length, '{count} block rewritten', '{count} blocks rewritten');
    const change = skeleton.batches.find((batch) => batch.first <= last && last <= batch.last)?.change;
    const restores = change === 'restore' || change === 'undelete';
    if (change === 'undo' || change === 'revert') return t('Change undone');
    return restores ? t('Originals restored to the context') : t('Context edited');
  });

  const holds = ({ blockId, entries: [first] }: BlockFace): boolean =>
    now?.blocks.some((block) => block.blockId === blockId && block.entries[0] === first) ?? false;
  const inForce = $derived(new Set(now?.changed.map(({ by }) => by)));
</script>

<div class="change spaced column" role="group" aria-label={title}>
  <div class="row">
    <strong>{title}</strong>
    {#if saving}<span class="chip tone-block figure">
        {saving}
      </span>{/if}
    <span class="rule"></span>
    <span class="caption figure clip">{formatMoment(skeleton.time[last])}</span>
  </div>
  {#if then.error}<p class="notice tone-danger">{explain(then.error)}</p>{/if}
  {#each blocks.slice(0, shown) as block, at (at)}
    <BlockCard
      {block}
      restorable={holds(block)}
      remark={now && !holds(block) ? t('This summary is no longer sent') : undefined}
    />
  {/each}
  {#if blocks.length > shown}
    <div>
      <button class="button small" onclick={() => (shown += 25)}>
        {t('Show more ({count})', { count: blocks.length - shown })}
      </button>
    </div>
  {/if}
  {#each ['trimmed', 'deleted', 'edited'] as const as type (type)}
    {const some = $derived(changed.filter((one) => fateOf(one) === type))}
    {#if some.length > 0}
      <Stub {type} entries={some.map(({ entry }) => entry)} restorable={changed.every(({ by }) => inForce.has(by))} />
    {/if}
  {/each}
</div>

<style>
  .change {
    margin: 10px 0;
  }
  strong {
    flex: none;
  }
</style>
