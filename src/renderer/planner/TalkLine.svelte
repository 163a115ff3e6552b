<script lang="ts">
  import { wordsOf } from '../../core/planner/question.ts';
  import type { Line } from '../../core/planner/talk.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import Markdown from '../transcript/Markdown.svelte';
  import Glyph from '../ui/Glyph.svelte';

  const { bench, line }: { bench: Workbench; line: Line } = $props();

  const range = $derived(
    line.kind === 'step' ? bench.ranges.find(({ key }) => key === (line.key ?? line.offer?.key)) : undefined,
  );

  function answerOf({ question, answer }: Line & { kind: 'answer' }): string {
    if (answer === undefined) return t('Skipped');
    if (typeof answer === 'boolean') return answer ? t('Yes') : t('No');
    return Array.isArray(answer) && answer.length === 0 ? t('None of them') : wordsOf(question, answer);
  }
</script>

{#if line.kind === 'step'}
  {#if line.offer}
    {const { key, summary } = $derived(line.offer)}
    <div class="card framed column" role="group" aria-label={say(line.label)}>
      <p class="caption">{say(line.label)}</p>
      <p class="as-typed">{summary}</p>
      <button
        class="button small"
        disabled={!range || range.summary === summary}
        onclick={() => bench.reword(key, { summary })}
      >
        {range?.summary === summary ? t('In use') : t('Use this instead of mine')}
      </button>
    </div>
  {:else if range}
    <button
      class="step row written"
      onclick={() => {
        bench.activate(range);
        bench.focusField('summary');
      }}
    >
      <Glyph name="draft" size={12} /><span class="clip">{say(line.label)}</span>
    </button>
  {:else}
    <p class="step row caption">
      <Glyph name={line.refused ? 'error' : 'step'} size={12} />
      <span class="grow">{line.refused ? t('Refused: {reason}', { reason: line.label }) : say(line.label)}</span>
    </p>
  {/if}
{:else if line.kind === 'answer'}
  <div class="card framed column">
    <p class="caption">{line.question.text}</p>
    <p class="as-typed">{answerOf(line)}</p>
    {#if line.replayed}<p class="caption">{t('As you answered before.')}</p>{/if}
  </div>
{:else if line.kind === 'user'}
  {#if line.question}<p class="caption">{line.question.text}</p>{/if}
  <p class="own as-typed">{line.text}</p>
{:else}
  <div class="reply"><Markdown text={line.text} /></div>
{/if}

<style>
  .own,
  .card {
    flex: none;
    padding: 7px 10px;
    border-radius: 8px;
  }
  .own {
    align-self: end;
    max-width: 90%;
    background: var(--pressed);
  }
  .card {
    align-items: start;
    gap: 3px;

    button {
      margin-top: 4px;
    }
  }
  .step {
    gap: 6px;
  }
  .written {
    font-size: 12px;
    font-weight: 500;

    &:hover {
      text-decoration: underline;
    }
  }
  .reply :global(.markdown) {
    font-size: inherit;
    line-height: 1.5;
  }
</style>
