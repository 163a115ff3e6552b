<!-- The secrets that the model gets with every request, and the way to stop that. -->
<script lang="ts">
  import KeyRound from '@lucide/svelte/icons/key-round';
  import { untrack } from 'svelte';
  import type { ChangeOf } from '../../core/change/change.ts';
  import { versionOf } from '../../core/session/entry.ts';
  import { sampleOf } from '../../core/session/masker.ts';
  import { continuing } from '../carry/new-session.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { explain, toasts } from '../state/toasts.svelte.ts';
  import { undoCommit } from './draft-actions.ts';

  const { session }: { session: OpenSession } = $props();

  /** The search waits for the workbench to be drawn, and for a running Pi to pause. */
  const SETTLING_MS = 400;

  let leafId: string | undefined = $state();
  $effect(() => {
    const tip = session.skeleton.ids.of(session.tip);
    const timer = setTimeout(() => (leafId = tip), SETTLING_MS);
    return () => clearTimeout(timer);
  });
  const found = new Query(() =>
    leafId ? backend.sentSecrets({ view: untrack(() => session.view), leafId }) : undefined,
  );
  /** What was found is of no use once a masking has been written. */
  let spent: unknown = $state.raw();
  const sent = $derived(session.leaf === session.tip && found.value !== spent ? (found.value ?? []) : []);
  const secrets = $derived(sent.map(({ kind, text, masked }) => ({ kind, text, masked })));
  const isInReach = $derived(versionOf(session.header) > 1 && sent.some((secret) => secret.isInReach));

  async function mask(): Promise<void> {
    const change: ChangeOf<'mask'> = { kind: 'mask', secrets };
    const { view } = session;
    if (!isInReach || (await backend.review({ view, change })).support.verdict === 'no') {
      continuing.asked = { secrets };
      return;
    }
    const searched = found.value;
    const { entryIds, notes = [] } = await session.write(change);
    spent = searched;
    toasts.show({
      text: [t('Masked.'), ...notes.map(say)].join(' '),
      action: { title: t('Undo'), run: () => undoCommit(session, entryIds[0]) },
      session: session.handle,
    });
  }

  commands.provide(() => [
    {
      id: 'compress.mask',
      title: t('Mask the secrets in the context'),
      keys: ['Shift+m'],
      scope: '.workbench',
      enabled: () => sent.length > 0,
      run: mask,
    },
  ]);
</script>

{#if sent.length > 0}
  {const samples = $derived(sent.map(sampleOf))}
  <div class="notice wide tone-danger" role="status" aria-label={t('Secrets in the context')}>
    <KeyRound />
    <p class="grow clip" title={samples.join('\n')}>
      {plural(
        sent.length,
        '{count} secret is sent with every request.',
        '{count} secrets are sent with every request.',
      )}
      {#if !isInReach}{t('No edit reaches there.')}{/if}
      <code class="faint">{samples.join('  ·  ')}</code>
    </p>
    <button class="button small" onclick={() => commands.run('compress.mask')}>
      {isInReach ? t('Mask in the context') : t('Mask in a new session…')}
    </button>
  </div>
{:else if found.error}
  <p class="notice wide">{t('The context could not be searched for secrets.')} {explain(found.error)}</p>
{/if}
