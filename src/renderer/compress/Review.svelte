<!-- Exactly what will be sent, who will obey it and what it costs, with the only button that commits. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import { onDestroy, tick, untrack } from 'svelte';
  import type { ChangeOf } from '../../core/change/change.ts';
  import type { CacheCost } from '../../core/change/review.ts';
  import type { View } from '../../core/contract/define.ts';
  import type { Review } from '../../core/contract/write.ts';
  import { commitOf } from '../../core/draft/returned.ts';
  import { versionOf } from '../../core/session/entry.ts';
  import PiNotice from '../companion/PiNotice.svelte';
  import { backend } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';
  import { showFailure } from '../state/toasts.svelte.ts';
  import ContextRows from '../model-view/ContextRows.svelte';
  import { extensionWarning } from '../model-view/needs-extension.ts';
  import { keyName } from '../ui/key-names.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatCost, formatTokens } from '../ui/format.ts';
  import SizeChange from '../ui/SizeChange.svelte';
  import { commitDraft } from './draft-actions.ts';
  import { paybackOf } from './words.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench, onclose }: { bench: Workbench; onclose: () => void } = $props();
  const { session } = $derived(bench);

  const TONES = { yes: 'tone-accent', unknown: 'tone-draft', no: 'tone-danger' };

  type Reviewed = Review & { change: ChangeOf<'commit'> };

  // What is committed is what was reviewed, whatever reaches the draft meanwhile.
  const draft = untrack(() => bench.editor.draft);
  const firstTip = untrack(() => session.tip);
  const submission = new Submission();
  const isWriting = $derived(submission.busy);
  const review = new Query(() => {
    const { view, tip } = session;
    return isWriting || tip < 0 ? undefined : untrack(() => reviewAt(view));
  });
  /** Stays on screen while it is written, which can take as long as Pi's run. */
  let submitted: Reviewed | undefined = $state.raw();
  const shown = $derived(review.value ?? submitted);
  let isOpen = true;
  onDestroy(() => (isOpen = false));
  const hasMovedOn = $derived(session.tip !== firstTip && !isWriting);
  const needsCopy = $derived(versionOf(session.header) < 2);

  async function reviewAt(view: View): Promise<Reviewed> {
    const change = await backend.fitPlan({ view, plan: commitOf(draft) });
    return { ...(await backend.review({ view, change })), change };
  }

  function costOf({ tokens, dollars }: CacheCost): string {
    return !dollars
      ? t('The next request sends about {tokens} tokens without the prompt cache.', { tokens: formatTokens(tokens) })
      : t('Losing the prompt cache costs about {cost} once, for {tokens} tokens.', {
          cost: formatCost(dollars),
          tokens: formatTokens(tokens),
        });
  }

  const isRefused = $derived(shown?.support.verdict === 'no');

  function continueElsewhere(): void {
    onclose();
    commands.run('carry.continue');
  }

  const canCommit = $derived(!!review.value && !review.loading && !isWriting && review.value.support.verdict !== 'no');
  commands.provide(() => [
    {
      id: 'compress.commit',
      title: t('Commit'),
      keys: ['$mod+Enter'],
      scope: 'dialog:has(.verdict)',
      enabled: () => canCommit,
      run: () => (review.value ? commit(review.value) : undefined),
    },
  ]);

  async function commit(reviewed: Reviewed): Promise<void> {
    submitted = reviewed;
    const write = (): Promise<void> =>
      commitDraft(bench, draft, reviewed.change, reviewed.tip).catch((error: unknown) => {
        if (isOpen) throw error;
        showFailure(error);
      });
    await submission.run(write, () => void leave());
  }

  /** A commit can outlast this dialog, and must not close a later one. */
  async function leave(): Promise<void> {
    if (!isOpen) return;
    onclose();
    bench.deselect();
    await tick();
    bench.focusAtoms();
  }
</script>

<Dialog title={t('Review')} width="1120px" height="88vh" {onclose}>
  {#if review.error}
    <Empty title={t('This plan cannot be committed')} error={review.error} />
  {:else if !shown}
    <Empty busy title={t('Working out what the model will get…')} />
  {:else}
    {const { after, tokensBefore, tokensAfter, cache, notes, support } = $derived(shown)}
    {const warning = $derived(extensionWarning(after))}
    <div class="sides grow">
      <section class="column" aria-label={t('What will be sent')}>
        <h3 class="bar low">{t('What will be sent')}</h3>
        <ContextRows {session} rows={after} label={t('The context after')} />
      </section>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <section class="verdict column" tabindex="0" aria-label={t('What to expect')}>
        <div>
          <SizeChange before={tokensBefore} after={tokensAfter} />
          <p class="caption">{t('tokens')}</p>
        </div>
        {#if submission.failure && !isWriting}<p class="notice tone-danger" role="alert">{submission.failure}</p>{/if}
        <div>
          <h3>{t('Who obeys it')}</h3>
          <p class="point row soft {TONES[support.verdict]}">
            {#if support.verdict === 'yes'}<CircleCheck />{:else}<CircleAlert />{/if}{say(support.sentence)}
          </p>
          {#if warning}<p class="point row soft tone-draft"><CircleAlert />{warning}</p>{/if}
        </div>
        <div>
          <h3>{t('Payback')}</h3>
          <p class="point row soft"><Info />{costOf(cache)} {paybackOf(cache)}</p>
        </div>
        {#if notes.length > 0 || hasMovedOn}
          <div>
            <h3>{t('Before you commit')}</h3>
            {#each notes as note, at (at)}<p class="point row soft tone-draft"><Info />{say(note)}</p>{/each}
            {#if hasMovedOn}
              <p class="point row soft tone-draft">
                <Info />{t('The session has moved on. This review includes its new messages.')}
              </p>
            {/if}
          </div>
        {/if}
      </section>
    </div>
  {/if}
  {#snippet footer()}
    <div class="grow">
      <PiNotice session={session.handle}>
        <span class="caption">
          {needsCopy
            ? t('This is a version 1 session, so the commit goes to a version 3 copy beside it.')
            : t('A commit only appends. Every original stays in the file.')}
        </span>
      </PiNotice>
    </div>
    <button class="button" onclick={onclose}>{t('Back to the draft')}</button>
    {#if isRefused || submission.failure}
      <button class={['button', { primary: isRefused }]} onclick={continueElsewhere}>
        {t('Continue in a new session…')}
      </button>
    {/if}
    <button
      class={['button', { primary: !isRefused }]}
      disabled={!canCommit}
      title={keyName('$mod+Enter')}
      onclick={({ detail }) => detail < 2 && commands.run('compress.commit')}
    >
      {needsCopy ? t('Commit to a copy') : t('Commit')}
    </button>
  {/snippet}
</Dialog>

<style>
  .sides {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) min(320px, 40%);
  }
  .verdict {
    gap: 18px;
    padding: 16px;
    overflow-y: auto;
    border-left: 1px solid var(--line);
    background: var(--surface-side);
  }
  .point {
    align-items: start;
    margin-top: 6px;
  }
  .point > :global(svg) {
    margin-top: 2px;
    color: var(--tone, var(--text-faint));
  }
  .point.tone-danger {
    color: var(--tone);
  }
</style>
