<!-- Rewords one block, or merges two. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { BlockInfo } from '../../core/context/blocks.ts';
  import { LIMITS } from '../../core/limits.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';
  import { TypedText } from '../state/typed-text.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';

  const { session, blocks, onclose }: { session: OpenSession; blocks: BlockInfo[]; onclose: () => void } = $props();

  const blockIds = $derived(blocks.map(({ id }) => id));
  const typed = (field: 'topic' | 'summary', separator: string): TypedText => {
    const words = untrack(() => blocks.map((block) => block[field]).filter(Boolean));
    return new TypedText(() => `${session.handle} ${blockIds.join()} ${field}`, words.join(separator));
  };
  const topic = typed('topic', '; ');
  const summary = typed('summary', '\n');
  const submission = new Submission();

  function forget(): void {
    topic.forget();
    summary.forget();
  }

  async function write(): Promise<void> {
    const words = { topic: topic.value, summary: summary.value };
    await session.write(
      blocks.length > 1 ? { kind: 'merge', blockIds, ...words } : { kind: 'reword', blockId: blockIds[0], ...words },
    );
    forget();
  }
</script>

<Dialog
  title={blocks.length > 1 ? t('Merge {ids}', { ids: blockIds.join(' + ') }) : t('Reword {id}', { id: blockIds[0] })}
  width="620px"
  {onclose}
>
  <input
    class="field"
    bind:value={topic.value}
    maxlength={LIMITS.titleChars}
    aria-label={t('Topic')}
    placeholder={t('Topic')}
  />
  <textarea class="field" rows="12" bind:value={summary.value} maxlength={LIMITS.summaryChars} aria-label={t('Summary')}
  ></textarea>
  {#if submission.failure}<p class="notice tone-danger" role="alert">{submission.failure}</p>{/if}
  {#snippet footer()}
    <span class="caption grow">{t('This is appended. The earlier wording stays in the file.')}</span>
    {#if topic.isChanged || summary.isChanged}
      <button class="button quiet" onclick={forget}>{t('Start over')}</button>
    {/if}
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <button class="button primary" disabled={!summary.value.trim()} onclick={() => submission.run(write, onclose)}>
      {t('Commit')}
    </button>
  {/snippet}
</Dialog>
