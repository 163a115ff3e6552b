<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import Square from '@lucide/svelte/icons/square';
  import { LIMITS } from '../../core/limits.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { formatCost, formatTokens } from '../ui/format.ts';
  import { talkOf } from './planner-actions.ts';
  import ModelPicker from './ModelPicker.svelte';
  import { models } from './models.svelte.ts';
  import QuestionCard from './QuestionCard.svelte';
  import TalkLine from './TalkLine.svelte';

  const { bench }: { bench: Workbench } = $props();
  const talk = $derived(talkOf(bench));
  const { standing, lines, tokens, cost } = $derived(talk.state);
  const examples = $derived([
    t('Reclaim about 30%, and keep every decision verbatim'),
    t('Summarise the finished work only'),
  ]);

  let field: HTMLTextAreaElement;
  let log: HTMLElement;
  let height = $state(0);
  let follows = true;

  $effect(() => {
    void [talk.state, height];
    if (follows) log.scrollTop = log.scrollHeight;
  });

  async function send(): Promise<void> {
    const [to, { choice }] = [talk, models];
    const { typed } = to;
    if (!choice || !typed.trim()) return;
    [to.typed, follows] = ['', true];
    try {
      await bench.editor.open(bench.editor.draft);
      await to.send(choice, typed.trim());
    } catch (error) {
      to.typed = typed;
      throw error;
    }
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void send();
  }
</script>

<div
  class="log spaced column grow"
  role="log"
  aria-label={t('Talk with the Agent')}
  bind:this={log}
  bind:clientHeight={height}
  onscroll={() => (follows = log.scrollHeight - log.scrollTop - log.clientHeight < 40)}
>
  {#each lines as line, at (at)}
    <TalkLine {bench} {line} />
  {:else}
    <Empty
      title={t('Ask the Agent')}
      text={t('Your Pi reads this context and proposes a plan. It cannot commit, run commands or open files.')}
    >
      {#each examples as example (example)}
        <button
          class="button small wordy"
          onclick={() => {
            talk.typed = example;
            field.focus();
          }}
        >
          {example}
        </button>
      {/each}
    </Empty>
  {/each}
  {#if standing.status === 'asking'}
    {#key standing.id}
      {const { id, question } = $derived(standing)}
      <QuestionCard {bench} {talk} {id} {question} />
    {/key}
  {:else if standing.status === 'working'}
    <p class="row caption"><LoaderCircle class="turning" />{standing.delay ? say(standing.delay) : t('Working…')}</p>
  {:else if standing.status !== 'idle'}
    {const failure = $derived(standing.status === 'failed' && standing.reason)}
    <div class={['notice', { 'tone-danger': failure }]} role={failure ? 'alert' : 'status'}>
      <div class="grow">
        <p>{failure ? say(failure) : t('Stopped.')}</p>
        <p class="caption">{t('The draft is kept.')}</p>
      </div>
      <button
        class="button small"
        disabled={!models.choice}
        onclick={() => {
          if (models.choice) void talk.retry(models.choice);
        }}
      >
        {t('Try again')}
      </button>
    </div>
  {/if}
</div>

<div class="composer spaced column">
  {#if models.failure}
    <div class="notice tone-danger" role="alert">
      <span class="grow">{explain(models.failure)}</span>
      <button class="button small" onclick={() => models.load()}>{t('Look again')}</button>
    </div>
  {/if}
  {#if lines.length > 0}
    <div class="row caption">
      <span class="grow figure">
        {t('{tokens} tokens · {cost}', { tokens: formatTokens(tokens), cost: formatCost(cost) })}
      </span>
      <button class="caption" onclick={() => commands.run('planner.clear')}>{t('New talk')}</button>
    </div>
  {/if}
  <div class="box field column">
    <textarea
      class="bare"
      name="instruction"
      rows="1"
      aria-label={t('Message to the Agent')}
      placeholder={lines.length > 0 ? t('Reply') : t('How much should go, and what must stay?')}
      maxlength={LIMITS.summaryChars}
      bind:this={field}
      bind:value={talk.typed}
      onkeydown={sendOnEnter}
      {@attach (area) => area.focus()}></textarea>
    <div class="row">
      <ModelPicker disabled={talk.isBusy} />
      <span class="grow"></span>
      {#if talk.isBusy && !talk.typed.trim()}
        <button class="button small" onclick={() => talk.stop()}><Square />{t('Stop')}</button>
      {:else}
        <button
          class="button primary small icon"
          aria-label={t('Send')}
          title={t('Send')}
          disabled={!models.choice || !talk.typed.trim()}
          onclick={send}
        >
          <ArrowUp />
        </button>
      {/if}
    </div>
  </div>
</div>

<style>
  .log {
    padding: 10px 12px;
    overflow: auto;
  }
  .composer {
    flex: none;
    padding: 4px 10px 10px;

    > .caption {
      padding: 0 2px;
    }
  }
  .box {
    padding: 0 4px 4px 2px;
    border-radius: 8px;

    :global(.lucide-square) {
      width: 10px;
      fill: currentColor;
    }
  }
  textarea {
    max-height: 20vh;
    padding: 7px 6px;
    field-sizing: content;
  }
</style>
