<!-- The context before and after, and the only button that commits. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import { onDestroy, tick, untrack } from 'svelte';
  import type { CacheCost } from '../../core/change/review.ts';
  import type { Review } from '../../core/contract/write.ts';
  import { versionOf } from '../../core/session/entry.ts';
  import PiNotice from '../companion/PiNotice.svelte';
  import { backend } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';
  import { explain, showFailure } from '../state/toasts.svelte.ts';
  import ContextRows from '../model-view/ContextRows.svelte';
  import { extensionWarning } from '../model-view/needs-extension.ts';
  import { keyName } from '../ui/key-names.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatCost, formatTokens } from '../ui/format.ts';
  import { commitDraft, commitOf } from './draft-actions.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench, onclose }: { bench: Workbench; onclose: () => void } = $props();
  const { session } = $derived(bench);

  // What is committed is what was reviewed, whatever reaches the draft meanwhile.
  const change = untrack(() => commitOf(bench));
  const firstTip = untrack(() => session.tip);
  const submission = new Submission();
  const isWriting = $derived(submission.busy);
  const review = new Query(() => {
    const { view, tip } = session;
    return isWriting || tip < 0 ? undefined : untrack(() => backend.review({ view, change }));
  });
  /** Stays on screen while it is written, which can take as long as Pi's run. */
  let submitted: Review | undefined = $state.raw();
  const shown = $derived(review.value ?? submitted);
  let isOpen = true;
  onDestroy(() => (isOpen = false));
  const needsCopy = $derived(versionOf(session.header) < 2);

  function cacheSentence({ tokens, dollars, paybackTurns }: CacheCost): string {
    const cost = !dollars
      ? t('The next request sends about {tokens} tokens without the prompt cache.', { tokens: formatTokens(tokens) })
      : t('Losing the prompt cache costs about {cost} once, for {tokens} tokens.', {
          cost: formatCost(dollars),
          tokens: formatTokens(tokens),
        });
    return `${cost} ${paybackTurns ? plural(paybackTurns, 'It pays back after {count} turn.', 'It pays back after {count} turns.') : t('The context is no smaller, so it never pays back.')}`;
  }

  const canCommit = $derived(!!review.value && !review.loading && !isWriting && review.value.support.verdict !== 'no');
  commands.provide(() => [
    {
      id: 'compress.commit',
      title: t('Commit'),
      group: t('Compress'),
      keys: ['$mod+Enter'],
      scope: 'dialog:has(.sides)',
      enabled: () => canCommit,
      run: () => (review.value ? commit(review.value) : undefined),
    },
  ]);

  async function commit(reviewed: Review): Promise<void> {
    submitted = reviewed;
    const write = (): Promise<void> =>
      commitDraft(bench, change, reviewed.tip).catch((error: unknown) => {
        if (isOpen) throw error;
        showFailure(error);
      });
    await submission.run(write, () => void leave());
  }

  /** A commit can outlast this dialog, and must not close a later one. */
  async function leave(): Promise<void> {
    if (!isOpen) return;
    onclose();
    await tick();
    bench.focusAtoms();
  }
</script>

<Dialog title={t('Review')} width="1240px" height="90vh" {onclose}>
  {#if review.error}
    <Empty icon={CircleAlert} title={t('This plan cannot be committed')} text={explain(review.error)} />
  {:else if !shown}
    <Empty busy title={t('Working out what the model will get…')} />
  {:else}
    {const { before, after, tokensBefore, tokensAfter, cache, notes, support } = $derived(shown)}
    {const warning = $derived(extensionWarning(after))}
    <div class="sides grow">
      <section class="column" aria-label={t('Before')}>
        <h3 class="bar">
          {t('Before')}<span class="faint figure">{t('≈{tokens} tokens', { tokens: formatTokens(tokensBefore) })}</span>
        </h3>
        <ContextRows {session} rows={before} label={t('The context before')} />
      </section>
      <section class="column" aria-label={t('After')}>
        <h3 class="bar">
          {t('After')}<span class="faint figure">{t('≈{tokens} tokens', { tokens: formatTokens(tokensAfter) })}</span>
          {#if tokensAfter < tokensBefore}<span class="chip tone-accent figure">
              −{Math.round((1 - tokensAfter / tokensBefore) * 100)}%
            </span>{/if}
        </h3>
        <ContextRows {session} rows={after} label={t('The context after')} />
      </section>
    </div>
    <ul class="column">
      {#if submission.failure && !isWriting}<li class="row no" role="alert">
          <CircleAlert />{submission.failure}
        </li>{/if}
      <li class="row {support.verdict}">
        {#if support.verdict === 'yes'}<CircleCheck />{:else}<CircleAlert />{/if}{say(support.sentence)}
      </li>
      {#if warning}<li class="row unknown"><CircleAlert />{warning}</li>{/if}
      <li class="row"><Info />{cacheSentence(cache)}</li>
      {#each notes as note (note.text)}<li class="row unknown"><Info />{say(note)}</li>{/each}
      {#if session.tip !== firstTip && !isWriting}
        <li class="row unknown"><Info />{t('The session has moved on. This review includes its new messages.')}</li>
      {/if}
    </ul>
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
    <button
      class="button primary"
      disabled={!canCommit}
      title={keyName('$mod+Enter')}
      onclick={() => commands.run('compress.commit')}
    >
      {needsCopy ? t('Commit to a copy') : t('Commit')}
    </button>
  {/snippet}
</Dialog>

<style>
  .sides {
    display: grid;
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
  }
  section + section {
    border-left: 1px solid var(--line);
  }
  h3 {
    gap: 8px;
    height: 36px;
    padding: 0 16px;
  }
  h3 .faint {
    font-weight: 400;
  }
  ul {
    flex: none;
    gap: 4px;
    margin: 0;
    padding: 10px 16px;
    border-top: 1px solid var(--line);
    background: var(--surface-side);
  }
  li > :global(svg) {
    color: var(--text-faint);
  }
  .yes > :global(svg) {
    color: var(--accent);
  }
  .unknown > :global(svg) {
    color: var(--draft);
  }
  .no,
  .no > :global(svg) {
    color: var(--danger);
  }
</style>
