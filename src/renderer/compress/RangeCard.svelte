<script lang="ts">
  import Merge from '@lucide/svelte/icons/merge';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { refOf } from '../../core/context/atoms.ts';
  import type { Placed } from '../../core/draft/edit-ranges.ts';
  import { LIMITS } from '../../core/limits.ts';
  import { oneLine } from '../../core/session/message.ts';
  import { askForSummary } from '../planner/planner-actions.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import LostFacts from './LostFacts.svelte';
  import { mergeWithNext, rangeAfter, removeRange, writeFacts } from './range-actions.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench, range, index }: { bench: Workbench; range: Placed; index: number } = $props();

  const { key, first, last, topic, summary, reason } = $derived(range);
  const isActive = $derived(key === bench.active?.key);
  const name = $derived(`d${index + 1}`);
  const raw = $derived(bench.tokensIn({ first, last }));
  const short = $derived(bench.summaryTokens({ topic, summary }));
  const holdsShell = $derived(isActive && bench.tokensIn({ first, last }, 'shell') > 0);
  const refs = $derived(first === last ? refOf(first) : `${refOf(first)}–${refOf(last)}`);
</script>

{#snippet sizes()}
  {#if summary.trim()}
    <span class={['caption figure', { longer: short >= raw }]}>{formatTokens(raw)} → {formatTokens(short)}</span>
  {:else}
    <span class="chip tone-draft">{t('{tokens}, no summary', { tokens: formatTokens(raw) })}</span>
  {/if}
{/snippet}

{#if isActive}
  <div
    class="card open column"
    role="group"
    aria-label={t('Range {name}', { name })}
    {@attach (card) => card.scrollIntoView({ block: 'nearest' })}
  >
    <div class="row">
      <span class="name">{name}</span>
      <span class="caption mono grow clip">{refs}</span>
      {@render sizes()}
    </div>
    <input
      class="field"
      name="topic"
      aria-label={t('Topic')}
      placeholder={t('Topic')}
      maxlength={LIMITS.titleChars}
      bind:value={() => topic, (text) => bench.reword(key, { topic: text }, `${key} topic`)}
    />
    <textarea
      class="field"
      name="summary"
      aria-label={t('Summary')}
      placeholder={t('What must the model still know of this?')}
      maxlength={LIMITS.summaryChars}
      bind:value={() => summary, (text) => bench.reword(key, { summary: text }, `${key} summary`)}></textarea>
    {#if reason}<p class="caption">{reason}</p>{/if}
    {#if holdsShell}<p class="caption">{t('Stock Pi keeps the shell commands in this range verbatim.')}</p>{/if}
    <div class="row tools">
      <button
        class="button small"
        title={t('Files, commands and errors, with no model')}
        onclick={() => writeFacts(bench, range)}
      >
        {t('Write the facts')}
      </button>
      <button
        class="button small"
        aria-label={t('Ask the Agent to write this summary')}
        title={t('Ask the Agent to write this summary')}
        onclick={() => askForSummary(bench, range)}
      >
        <Sparkles />{t('Agent')}
      </button>
      <span class="grow"></span>
      {#if rangeAfter(bench, range)}
        <button
          class="button quiet icon small"
          aria-label={t('Merge with the next range')}
          title={t('Merge with the next range')}
          onclick={() => mergeWithNext(bench, range)}
        >
          <Merge />
        </button>
      {/if}
      <button
        class="button quiet icon small"
        aria-label={t('Remove the range')}
        title={t('Remove the range')}
        onclick={() => removeRange(bench, key)}
      >
        <Trash2 />
      </button>
    </div>
    <LostFacts {bench} {range} {index} />
  </div>
{:else}
  <button
    class="card row"
    onclick={() => {
      bench.activate(range);
      bench.focusField('summary');
    }}
  >
    <span class="name">{name}</span>
    <span class="clip grow">{topic || oneLine(summary) || refs}</span>
    {@render sizes()}
  </button>
{/if}

<style>
  .card {
    padding: 6px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
  }
  button.card {
    height: 34px;
    content-visibility: auto;
  }
  button.card:hover {
    border-color: var(--line-strong);
  }
  .open {
    gap: 8px;
    padding-block: 8px 10px;
    border-color: var(--draft-mark);
    scroll-margin: 10px;
  }
  .name {
    color: var(--draft);
    font-size: 12px;
    font-weight: 600;
  }
  .longer {
    color: var(--danger);
  }
  input {
    font-weight: 500;
  }
  textarea {
    min-height: 96px;
    max-height: 30vh;
    field-sizing: content;
    resize: none;
  }
  .tools {
    gap: 4px;
  }
</style>
