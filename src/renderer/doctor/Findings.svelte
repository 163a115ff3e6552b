<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { repairFor } from '../../core/doctor/finding.ts';
  import { backend } from '../state/backend.ts';
  import { Query } from '../state/query.svelte.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import type { Checkup } from './checkup.svelte.ts';

  const SHOWN = 200;

  const { checkup, session, onclose }: { checkup: Checkup; session: OpenSession; onclose: () => void } = $props();
  const { repair, remedy, answer, ways } = $derived(checkup);
  /** What each action on offer would do to what the model reads. */
  const effects = new Query(() => {
    const offered =
      remedy === 'append' ? [{ title: t('What the repair does'), change: repairFor(checkup.findings) }] : ways;
    return Promise.all(
      offered.map(async ({ title, change }) => {
        const { notes, support } = await backend.review({ view: session.view, change });
        const isIgnored = support.verdict === 'no';
        return { title, isIgnored, notes: isIgnored ? [...notes, support.sentence] : notes };
      }),
    );
  });
  const goesOnAnew = $derived(remedy === 'continue' || (remedy === 'append' && effects.value?.[0]?.isIgnored));
  const actions = $derived.by(() => {
    if (goesOnAnew) return [checkup.anew];
    return repair ? [repair] : ways;
  });
  const findings = $derived([...checkup.failedChanges, ...checkup.findings]);
  $effect(() => checkup.askAgain());

  function show(entryId: string): void {
    session.select(session.find(entryId));
    onclose();
  }
</script>

{#snippet footer()}
  <p class="grow faint">
    {remedy === 'copy' || goesOnAnew
      ? t('An append cannot mend this. The original stays as it is.')
      : t('A repair only adds lines to the end of the file.')}
  </p>
  {#each actions as { title, run }, at (at)}
    <button
      class={['button', { primary: at === 0 }]}
      disabled={checkup.busy || answer.loading || effects.loading}
      onclick={() => run().then(onclose)}
    >
      {title}
    </button>
  {/each}
{/snippet}

<Dialog title={t('Damage in this session')} width="720px" {onclose} footer={actions.length > 0 ? footer : undefined}>
  {#if answer.error}
    <p>{explain(answer.error)}</p>
  {:else if findings.length === 0}
    <p aria-busy={answer.loading}>{answer.loading ? t('Checking…') : t('Nothing is wrong with this session.')}</p>
  {:else}
    <ul aria-busy={answer.loading}>
      {#each findings.slice(0, SHOWN) as { line, message, harmful, entryId }, at (at)}
        <li class={{ 'tone-danger': harmful }}>
          {#if harmful}<TriangleAlert aria-label={t('Affects resuming')} />{:else}<Info />{/if}
          <span class="faint">{t('Line {line}', { line })}</span>
          <p>{say(message)}</p>
          {#if entryId}<button class="button small" onclick={() => show(entryId)}>{t('Show')}</button>{/if}
        </li>
      {/each}
    </ul>
    {#if findings.length > SHOWN}
      <p class="faint">
        {plural(
          findings.length - SHOWN,
          'coppice doctor lists {count} more finding.',
          'coppice doctor lists {count} more findings.',
        )}
      </p>
    {/if}
    {#each effects.value?.filter(({ notes }) => notes.length > 0) ?? [] as { title, notes } (title)}
      <section class="column" aria-label={title}>
        <h3>{title}</h3>
        {#each notes.slice(0, SHOWN) as note, at (at)}<p>{say(note)}</p>{/each}
      </section>
    {/each}
  {/if}
</Dialog>

<style>
  ul {
    display: grid;
    grid-template-columns: auto auto 1fr auto;
    column-gap: 10px;
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: baseline;
    padding: 9px 0;
    border-top: 1px solid var(--line);
  }
  li > :global(svg) {
    translate: 0 2px;
    color: var(--tone, var(--text-faint));
  }
  section {
    gap: 4px;
    margin-top: 10px;
    padding: 10px 12px;
    border-radius: 8px;
    background: var(--surface-side);
  }
</style>
