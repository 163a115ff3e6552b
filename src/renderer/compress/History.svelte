<!-- The changes still in force, in the order that undo takes them back. -->
<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import { formatMoment, formatTokens } from '../ui/format.ts';

  const { bench }: { bench: Workbench } = $props();
  const changes = $derived(bench.history.value ?? []);
</script>

{#if changes.length > 0}
  <section class="column" aria-label={t('History')}>
    <header class="row">
      <h3 class="grow">{t('History')}</h3>
      <CommandButton id="compress.undoCommit" class="small" icon={Undo2} text={t('Undo the last change')} />
    </header>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <ol tabindex="0">
      {#each changes as { entryId, title, time, before, after }, at (entryId)}
        <li class={['row', { faint: at > 0 }]} title={formatMoment(time)}>
          <span class="title grow clip">{say(title)}</span>
          <span class="caption figure">{formatTokens(before)} → {formatTokens(after)}</span>
        </li>
      {/each}
    </ol>
  </section>
{/if}

<style>
  section {
    flex: none;
    border-top: 1px solid var(--line);
  }
  header {
    padding: 8px 10px 4px 14px;
  }
  ol {
    max-height: 132px;
    padding: 0 14px 8px;
    overflow-y: auto;
  }
  li {
    height: 24px;
  }
  .title::first-letter {
    text-transform: uppercase;
  }
</style>
