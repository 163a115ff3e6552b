<!-- Rewords one block, or merges two. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { BlockInfo } from '../../core/context/blocks.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';

  const { session, blocks, onclose }: { session: OpenSession; blocks: BlockInfo[]; onclose: () => void } = $props();

  const blockIds = $derived(blocks.map(({ id }) => id));
  let topic = $state(
    untrack(() =>
      blocks
        .map((block) => block.topic)
        .filter(Boolean)
        .join('; '),
    ),
  );
  let summary = $state(untrack(() => blocks.map((block) => block.summary).join('\n')));

  async function save(): Promise<void> {
    await session.write(
      blocks.length > 1
        ? { kind: 'merge', blockIds, topic, summary }
        : { kind: 'reword', blockId: blockIds[0], topic, summary },
    );
    onclose();
  }
</script>

<Dialog
  title={blocks.length > 1 ? t('Merge {ids}', { ids: blockIds.join(' + ') }) : t('Reword {id}', { id: blockIds[0] })}
  width="620px"
  {onclose}
>
  <input class="field" bind:value={topic} aria-label={t('Topic')} placeholder={t('Topic')} />
  <textarea class="field" rows="12" bind:value={summary} aria-label={t('Summary')}></textarea>
  {#snippet footer()}
    <span class="caption grow">{t('This is appended. The earlier wording stays in the file.')}</span>
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <button class="button primary" disabled={!summary.trim()} onclick={save}>{t('Commit')}</button>
  {/snippet}
</Dialog>
