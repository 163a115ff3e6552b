<script lang="ts">
  import { untrack } from 'svelte';
  import { PROFILES } from '../../core/agents/agents.ts';
  import { isEmptyPlan, type ChangeOf } from '../../core/change/change.ts';
  import type { Api } from '../../core/contract/index.ts';
  import { planOf } from '../../core/draft/choices.ts';
  import { DEPTHS, type Depth } from '../../core/suggest/depths.ts';
  import { DraftEditor } from '../draft/draft-editor.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { Submission } from '../state/submission.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Segments from '../ui/Segments.svelte';
  import SizeChange from '../ui/SizeChange.svelte';
  import { enter } from './new-session.svelte.ts';

  interface Props {
    session: OpenSession;
    secrets?: ChangeOf<'mask'>['secrets'];
    onclose: () => void;
  }
  const { session, secrets, onclose }: Props = $props();

  type Way = 'whole' | 'draft' | Depth;
  const draft = untrack(() => DraftEditor.of(session).draft);
  const hasDraft = !isEmptyPlan(draft);
  let way: Way = $state(hasDraft ? 'draft' : 'whole');
  const ways: [Way, string][] = $derived([
    ...(hasDraft ? [['draft', t('As the draft leaves it')] as [Way, string]] : []),
    ['whole', t('As it is')],
    ...Object.entries(DEPTHS).map(([depth, share]): [Way, string] => [depth as Depth, `${Math.round(share * 100)}%`]),
  ]);

  async function requestFor(chosen: Way): Promise<Parameters<Api['continueSession']>[0]> {
    const { view, skeleton, leaf } = session;
    const request = { view, leafId: skeleton.ids.of(leaf), secrets };
    if (chosen === 'draft') return { ...request, plan: await backend.fitPlan({ view, plan: planOf(draft) }) };
    return chosen === 'whole' ? request : { ...request, share: DEPTHS[chosen] };
  }

  const preview = new Query(async () => backend.previewContinuation(await requestFor(way)));
  const submission = new Submission();

  function submit(): Promise<void> {
    return submission.run(async () => {
      const made = await backend.continueSession(await requestFor(way));
      await enter(made.session, t('You are now in a new session. The original is unchanged.'));
    }, onclose);
  }
</script>

<Dialog title={t('Continue in a new session')} width="540px" {onclose}>
  <p>
    {t(
      'The context is written as plain messages, so every version of {agent} sends it with no extension. This session stays as it is.',
      { agent: PROFILES[session.agent].name },
    )}
  </p>
  <div class="row">
    <Segments label={t('How much to keep')} options={ways} bind:value={way} />
  </div>
  <section class="spaced column" aria-label={t('What to expect')} aria-busy={preview.loading}>
    {#if preview.error}
      <p class="notice tone-danger" role="alert">{explain(preview.error)}</p>
    {:else if preview.value}
      {const { before, after, notes } = $derived(preview.value)}
      <div class="row"><SizeChange {before} {after} /><span class="caption">{t('tokens')}</span></div>
      {#if way in DEPTHS}<p class="faint">{t('A suggested plan cuts what is least likely to be needed again.')}</p>{/if}
      {#if secrets}<p class="faint">
          {plural(secrets.length, '{count} secret is masked.', '{count} secrets are masked.')}
        </p>{/if}
      {#each notes as note, at (at)}<p class="faint">{say(note)}</p>{/each}
    {:else}
      <p class="faint">{t('Working out what the model will get…')}</p>
    {/if}
  </section>
  {#if submission.failure}<p class="notice tone-danger" role="alert">{submission.failure}</p>{/if}
  {#snippet footer()}
    <button class="button" onclick={onclose}>{t('Cancel')}</button>
    <!-- svelte-ignore a11y_autofocus -->
    <button class="button primary" autofocus disabled={Boolean(preview.error)} onclick={submit}>
      {t('Write the new session')}
    </button>
  {/snippet}
</Dialog>

<style>
  section {
    flex: none;
    min-height: 56px;
  }
  section[aria-busy='true'] {
    opacity: 0.5;
  }
</style>
