<script lang="ts">
  import type { Answer, Candidate, Question } from '../../core/planner/question.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import type { DraftTalk } from './talks.svelte.ts';

  const { bench, talk, id, question }: { bench: Workbench; talk: DraftTalk; id: string; question: Question } = $props();

  const candidates = $derived(question.kind === 'ranges' ? question.candidates : []);
  const { form } = $derived(talk);
  const ticked = $derived([...candidates.keys()].filter((at) => !form.unticked[at]));
  const tokens = $derived(ticked.reduce((sum, at) => sum + candidates[at].tokens, 0));
  let isSent = $state(false);

  async function answer(value?: Answer): Promise<void> {
    isSent = true;
    try {
      await talk.answer(id, value);
    } catch (error) {
      isSent = false;
      throw error;
    }
  }

  function show({ entryIds }: Candidate): void {
    const [first, last] = entryIds.map((id) => bench.positions.get(id));
    if (first === undefined || last === undefined) return;
    [bench.origin, bench.cursor] = [last, first];
    bench.scrollTo(first, 'start');
  }
</script>

<fieldset class="framed spaced column" disabled={isSent} aria-label={question.text}>
  <p class="row caption"><Glyph name="question" size={12} />{t('The Agent is waiting for you')}</p>
  <p class="medium as-typed">{question.text}</p>
  {#if question.kind === 'choice'}
    {#each question.options as option, at (at)}
      <button class="option button wordy" onclick={() => answer(at)}>{option}</button>
    {/each}
  {:else if question.kind === 'text'}
    <textarea class="field" rows="2" aria-label={t('Your answer')} maxlength="100000" bind:value={form.text}></textarea>
  {/if}
  {#each candidates as candidate, at (at)}
    <div class="candidate row">
      <label class="captioned grow">
        <input type="checkbox" bind:checked={() => !form.unticked[at], (isTicked) => (form.unticked[at] = !isTicked)} />
        <span>{candidate.topic}</span>
        <span class="below caption">{candidate.reason}</span>
      </label>
      <button
        class="caption figure"
        title={t('Show {start}–{end}', { start: candidate.start, end: candidate.end })}
        onclick={() => show(candidate)}
      >
        {formatTokens(candidate.tokens)} · {t('Show')}
      </button>
    </div>
  {/each}
  <div class="row">
    <span class="caption figure grow">
      {#if candidates.length > 0}{t('{tokens} tokens', { tokens: formatTokens(tokens) })}{/if}
    </span>
    <button class="button quiet small" onclick={() => answer()}>{t('Skip')}</button>
    {#if question.kind === 'confirm'}
      <button class="button small" onclick={() => answer(false)}>{t('No')}</button>
      <button class="button primary small" onclick={() => answer(true)}>{t('Yes')}</button>
    {:else if question.kind === 'text'}
      <button class="button primary small" disabled={!form.text.trim()} onclick={() => answer(form.text)}>
        {t('Answer')}
      </button>
    {:else if question.kind === 'ranges'}
      <button class="button primary small" onclick={() => answer(ticked)}>
        {ticked.length > 0 ? t('Draft these') : t('None of them')}
      </button>
    {/if}
  </div>
</fieldset>

<style>
  fieldset {
    flex: none;
    margin: 2px 0;
    padding: 8px 10px;
    border-color: var(--draft-mark);
    overflow-wrap: anywhere;
  }
  .option {
    justify-content: start;
  }
  .candidate {
    align-items: start;
    padding-top: 6px;
    border-top: 1px solid var(--line);
  }
</style>
