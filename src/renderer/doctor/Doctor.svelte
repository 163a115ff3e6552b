<!-- The strip under the session header: what is wrong with the file, and what to do about it. -->
<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';
  import { Checkup } from './checkup.svelte.ts';
  import Findings from './Findings.svelte';

  const { session }: { session: OpenSession } = $props();
  const checkup = new Checkup(untrack(() => session));
  const { failed, failedChanges, worst, findings, repair, choices } = $derived(checkup);
  let isListed = $state(false);

  commands.provide(() => [
    { id: 'doctor.check', title: t('Check this session for damage'), run: () => (isListed = true) },
    ...(repair ? [{ id: 'doctor.repair', title: repair.title, run: () => (isListed = true) }] : []),
    ...choices.map(({ command, run }, at) => ({ id: `doctor.settle${at}`, title: command, run })),
  ]);
</script>

{#if session.failure}
  <div class="notice wide tone-danger" role="alert">
    <TriangleAlert />
    <p class="grow">{explain(session.failure)} {t('This is the session as it was last read. Your drafts are kept.')}</p>
    <button class="button small" onclick={() => session.refresh()}>{t('Try again')}</button>
  </div>
{:else}
  {#if failed}
    <div class="notice wide tone-draft" role="alert">
      <TriangleAlert />
      <p class="grow">
        {say(failed.message)}
        {#if failedChanges.length > 1}
          <span class="faint">{plural(failedChanges.length - 1, '{count} more follows.', '{count} more follow.')}</span>
        {/if}
      </p>
      {#each choices as { title, run }, at (at)}
        <button class={['button small', { primary: at === 0 }]} disabled={checkup.busy} onclick={run}>{title}</button>
      {/each}
    </div>
  {/if}
  {#if worst}
    <div
      class={['notice wide', { 'tone-danger': worst.harmful }]}
      role="status"
      aria-label={t('Damage in this session')}
    >
      {#if worst.harmful}<TriangleAlert />{:else}<Info />{/if}
      <p class="grow">
        <b>{t('Line {line}', { line: worst.line })}</b>
        {say(worst.message)}
        {#if findings.length > 1}
          <span class="faint">{plural(findings.length - 1, '{count} more finding.', '{count} more findings.')}</span>
        {/if}
      </p>
      {#if repair || checkup.ways.length > 0}
        <button class="button small primary" onclick={() => (isListed = true)}>{t('Repair…')}</button>
      {:else}
        <button class="button small" onclick={() => (isListed = true)}>{t('Details')}</button>
      {/if}
      <IconButton small icon={X} label={t('Hide this notice')} onclick={() => checkup.hide()} />
    </div>
  {/if}
{/if}
{#if isListed}<Findings {checkup} {session} onclose={() => (isListed = false)} />{/if}

<style>
  b {
    margin-right: 4px;
  }
</style>
