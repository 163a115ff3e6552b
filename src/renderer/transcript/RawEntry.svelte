<!-- An entry's JSON, with a way to the other entries of its row. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { readWhole } from './copy-entry.ts';
  import LongText from './LongText.svelte';
  import { copy, getReading } from './reading.svelte.ts';

  const { entry, onclose }: { entry: number; onclose: () => void } = $props();
  const reading = getReading();
  const { view, skeleton } = $derived(reading.session);

  const json = new Query(() => readWhole(view, entry).then((value) => JSON.stringify(value, null, 2)));
</script>

<Dialog title={t('Raw JSON')} width="860px" height="80vh" {onclose}>
  {#if json.error}
    <Empty title={t('This entry cannot be read')} error={json.error} />
  {:else if json.value}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="well grow" tabindex="0" role="region" aria-label={t('Raw JSON')}>
      <LongText text={json.value} language="json" height="100%" />
    </div>
  {:else}
    <Empty busy title={t('Reading the entry…')} />
  {/if}
  {#snippet footer()}
    <button
      class="button icon"
      title={t('Previous entry in the file')}
      disabled={entry === 0}
      onclick={() => (reading.raw = entry - 1)}
    >
      <ChevronLeft />
    </button>
    <button
      class="button icon"
      title={t('Next entry in the file')}
      disabled={entry === skeleton.count - 1}
      onclick={() => (reading.raw = entry + 1)}
    >
      <ChevronRight />
    </button>
    <span class="caption grow clip">
      {t('Line {line} · {id}', { line: skeleton.line[entry], id: skeleton.ids.of(entry) })}
    </span>
    <button class="button" disabled={!json.value} onclick={() => copy(json.value ?? '')}>{t('Copy')}</button>
  {/snippet}
</Dialog>

<style>
  .well {
    padding: 10px 6px;
    overflow-y: auto;
    border-radius: 0;
  }
</style>
