<script lang="ts">
  import { untrack } from 'svelte';
  import { isPrompt, moveTo } from '../../core/graph/branches.ts';
  import { lastSaid } from '../../core/graph/chapters.ts';
  import { LIMITS } from '../../core/limits.ts';
  import BranchSummary from '../planner/BranchSummary.svelte';
  import { inPi } from '../state/in-pi.svelte.ts';
  import PiNotice from '../companion/PiNotice.svelte';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';
  import type { Story } from '../tree/story.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import { handedBack, promptAt, startAction } from './actions.svelte.ts';
  import NodeCard from './NodeCard.svelte';
  import { TypedText } from '../state/typed-text.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';

  const { story, entry: chosen, onclose }: { story: Story; entry: number; onclose: () => void } = $props();
  const session = $derived(story.session);

  /** A turn's card stands for its prompt and for its last message. */
  const turnEnd = untrack(() => {
    const { turns } = story;
    return isPrompt(session.skeleton, chosen) && turns.starts[chosen] ? lastSaid(turns, turns.rowOf[chosen]) : chosen;
  });
  let isAfter = $state(false);
  const entry = $derived(isAfter ? turnEnd : chosen);

  const summary = new TypedText(() => `${session.handle} summary of ${session.skeleton.ids.of(session.tip)}`);
  const submission = new Submission();
  const move = $derived(moveTo(session.skeleton, entry));
  const start = $derived(startAction(session));

  async function resume(): Promise<void> {
    const action = inPi(session.handle) ? undefined : start;
    const prompt = await promptAt(session, entry);
    const words = move.left.length > 0 ? summary.value : '';
    if (!move.isIdle) await session.write({ kind: 'resume', entryId: session.skeleton.ids.of(entry), summary: words });
    handedBack.prompt = prompt;
    if (!prompt) toasts.show({ text: t('Pi now resumes here.'), action, session: session.handle });
  }

  const idleTitle = $derived.by(() => {
    if (!move.isIdle) return undefined;
    return move.isBefore ? t('Get its text back') : start.title;
  });
  const submit = (): Promise<void> => submission.run(move.isIdle && !move.isBefore ? start.run : resume, onclose);
</script>

<Dialog title={t('Resume here')} width="560px" {onclose}>
  {#if turnEnd !== chosen}
    <div class="segments" role="group" aria-label={t('Where in the turn')}>
      <button aria-pressed={!isAfter} onclick={() => (isAfter = false)}>{t('Before this prompt')}</button>
      <button aria-pressed={isAfter} onclick={() => (isAfter = true)}>{t('After this turn')}</button>
    </div>
  {/if}
  <NodeCard {story} {entry} />
  {#if move.isIdle && !submission.busy}
    <p>{t('Pi already resumes here.')}</p>
  {:else}
    <p>
      {move.isBefore
        ? t('Pi’s next start continues from before this message, and you get its text back to send again.')
        : t('Pi’s next start continues from here.')}
      {#if move.left.length > 0}
        {plural(
          move.left.length,
          'The entry that it leaves stays in the file.',
          'The {count} entries that it leaves stay in the file.',
        )}
      {/if}
    </p>
    {#if move.cutsCall}
      <p class="notice tone-draft">
        {t('A tool call here has no result yet. Pi will tell the model that it gave none.')}
      </p>
    {/if}
    {#if move.left.length > 0}
      <div class="summary spaced column">
        <label class="medium" for="branch-summary">{t('Summary of the branch being left')}</label>
        <textarea
          id="branch-summary"
          class="field"
          rows="5"
          maxlength={LIMITS.summaryChars}
          placeholder={t('Optional. What was tried and learned there, for the model to read.')}
          bind:value={summary.value}
          onkeydown={({ key, ctrlKey, metaKey }) => {
            if (key === 'Enter' && (ctrlKey || metaKey)) void submit();
          }}></textarea>
        <BranchSummary session={session.handle} entryId={session.skeleton.ids.of(entry)} bind:summary={summary.value} />
      </div>
    {/if}
    <PiNotice session={session.handle}>
      <p class="caption">{t('A Pi that already has this session open does not see the change. Start it again.')}</p>
    </PiNotice>
  {/if}
  {#if submission.failure}<p class="notice tone-danger" role="alert">{submission.failure}</p>{/if}
  {#snippet footer()}
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <!-- svelte-ignore a11y_autofocus -->
    <button class="button primary" autofocus onclick={submit}>{idleTitle ?? t('Resume here')}</button>
  {/snippet}
</Dialog>

<style>
  .segments {
    align-self: start;
  }
  .summary {
    flex: none;
  }
</style>
