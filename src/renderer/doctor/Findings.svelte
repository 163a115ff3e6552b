<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import type { Checkup } from './checkup.svelte.ts';

  const SHOWN = 200;

  const { checkup, session, onclose }: { checkup: Checkup; session: OpenSession; onclose: () => void } = $props();
  const { repair, remedy, answer } = $derived(checkup);
  const findings = $derived([...checkup.failedChanges, ...checkup.findings]);
  $effect(() => checkup.askAgain());

  function show(entryId: string): void {
    session.select(session.find(entryId));
    onclose();
  }
</script>

{#snippet footer()}
  <p class="grow aside">
    {remedy === 'copy'
      ? t('An append cannot mend this. The original stays as it is.')
      : t('A repair only adds lines to the end of the file.')}
  </p>
  <button class="button primary" disabled={checkup.busy} onclick={() => repair?.run().then(onclose)}>
    {repair?.title}
  </button>
{/snippet}

<Dialog title={t('Damage in this session')} width="640px" {onclose} footer={repair && footer}>
  {#if answer.error}
    <p>{explain(answer.error)}</p>
  {:else if findings.length === 0}
    <p>{answer.loading ? t('Checking…') : t('Nothing is wrong with this session.')}</p>
  {:else}
    <ul>
      {#each findings.slice(0, SHOWN) as { line, message, harmful, entryId }, at (at)}
        <li class={{ harmful }}>
          {#if harmful}<TriangleAlert aria-label={t('Affects resuming')} />{:else}<Info />{/if}
          <span class="aside">{t('Line {line}', { line })}</span>
          <p>{say(message)}</p>
          {#if entryId}<button class="button small" onclick={() => show(entryId)}>{t('Show')}</button>{/if}
        </li>
      {/each}
    </ul>
    {#if findings.length > SHOWN}
      <p class="aside">
        {plural(
          findings.length - SHOWN,
          'coppice doctor lists {count} more finding.',
          'coppice doctor lists {count} more findings.',
        )}
      </p>
    {/if}
  {/if}
</Dialog>

<style>
  ul {
    display: grid;
    grid-template-columns: auto auto 1fr auto;
    margin: 0;
    padding: 0;
    column-gap: 10px;
  }
  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: start;
    padding: 9px 0;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  li > :global(svg) {
    margin-top: 2px;
    color: var(--text-faint);
  }
  .harmful > :global(svg) {
    color: var(--danger);
  }
  .aside {
    color: var(--text-faint);
    font-variant-numeric: tabular-nums;
  }
</style>
