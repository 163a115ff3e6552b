<script lang="ts">
  import Merge from '@lucide/svelte/icons/merge';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import type { Placed } from '../../core/draft/edit-ranges.ts';
  import { LIMITS } from '../../core/limits.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { askForSummary } from '../planner/planner-actions.ts';
  import { t } from '../state/i18n.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';
  import { mergeWithNext, rangeAfter, writeFacts } from './range-actions.ts';

  interface Props {
    bench: Workbench;
    range: Placed;
    /** Whether the lines that it replaces are shown under it, or what it lacks. */
    showsOriginal: boolean;
  }
  let { bench, range, showsOriginal = $bindable() }: Props = $props();

  const { key, first, last, topic, summary } = $derived(range);
  const holdsShell = $derived(bench.atoms.slice(first, last + 1).some(({ kind }) => kind === 'bash'));

  function show(original: boolean): void {
    showsOriginal = original;
    bench.showsTranscript = false;
  }
</script>

<div class="editor spaced column">
  <div class="sheet field column">
    <input
      class="bare"
      name="topic"
      aria-label={t('Topic')}
      placeholder={t('Topic')}
      maxlength={LIMITS.titleChars}
      bind:value={() => topic, (text) => bench.reword(key, { topic: text }, `${key} topic`)}
    />
    <textarea
      class="bare"
      name="summary"
      aria-label={t('Summary')}
      placeholder={t('What must the model still know of this?')}
      maxlength={LIMITS.summaryChars}
      bind:value={() => summary, (text) => bench.reword(key, { summary: text }, `${key} summary`)}></textarea>
  </div>
  {#if holdsShell}<p class="caption">{t('Stock Pi keeps the shell commands in this range verbatim.')}</p>{/if}
  <div class="buttons wraps">
    <div class="segments small">
      <button aria-pressed={!showsOriginal && !bench.showsTranscript} onclick={() => show(false)}>
        {t('Not in the summary')}
      </button>
      <button aria-pressed={showsOriginal && !bench.showsTranscript} onclick={() => show(true)}>
        {t('What it replaces')}
      </button>
    </div>
    <span class="grow"></span>
    <button
      class="button quiet small"
      title={t('Files, commands and errors, with no model')}
      onclick={() => writeFacts(bench, range)}
    >
      {t('Write the facts')}
    </button>
    <button
      class="button quiet small"
      aria-label={t('Ask the Agent to write this summary')}
      title={t('Ask the Agent to write this summary')}
      onclick={() => askForSummary(bench, range)}
    >
      <Sparkles />{t('Agent')}
    </button>
    {#if rangeAfter(bench, range)}
      <IconButton
        small
        icon={Merge}
        label={t('Merge with the next summary')}
        onclick={() => mergeWithNext(bench, range)}
      />
    {/if}
  </div>
</div>

<style>
  .editor {
    max-height: 62%;
    padding: 12px 16px 8px;
    border-bottom: 1px solid var(--line);
  }
  .sheet {
    padding: 0;
    border-radius: 8px;
  }
  input {
    flex: none;
    padding: 9px 12px 3px;
    font-weight: 600;
  }
  textarea {
    min-height: min(120px, 12vh);
    max-height: 30vh;
    padding: 2px 12px 10px;
    field-sizing: content;
    line-height: 1.55;
  }
</style>
