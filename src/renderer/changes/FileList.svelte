<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { sumOf } from '../../core/figures.ts';
  import type { ChangedFile } from '../../core/story/changes.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { isOnClickedTab } from '../state/lost-focus.ts';
  import LineCounts from '../ui/LineCounts.svelte';

  interface Props {
    files: ChangedFile[];
    commits: number;
    /** A path, or `null` for the commits. */
    current: string | null;
    onchoose: (path: string | null) => void;
  }
  const { files, commits, current, onchoose }: Props = $props();

  const rows: (ChangedFile | { path: null })[] = $derived(commits > 0 ? [{ path: null }, ...files] : files);
  const at = $derived(rows.findIndex(({ path }) => path === current));
  let list: VirtualizerHandle | undefined = $state();

  function moveTo(row: number): void {
    const next = Math.max(0, Math.min(row, rows.length - 1));
    onchoose(rows[next].path);
    list?.scrollToIndex(next, { align: 'nearest' });
  }

  commands.provide(() => [
    { id: 'changes.next', title: t('Next file'), keys: ['j'], scope: '.changes', run: () => moveTo(at + 1) },
    { id: 'changes.previous', title: t('Previous file'), keys: ['k'], scope: '.changes', run: () => moveTo(at - 1) },
    ...[
      { id: 'changes.down', title: t('Next row'), keys: ['ArrowDown'], run: () => moveTo(at + 1) },
      { id: 'changes.up', title: t('Previous row'), keys: ['ArrowUp'], run: () => moveTo(at - 1) },
      { id: 'changes.first', title: t('First row'), keys: ['Home'], run: () => moveTo(0) },
      { id: 'changes.last', title: t('Last row'), keys: ['End'], run: () => moveTo(Infinity) },
    ].map((command) => ({ ...command, scope: '.changed-files', isMovement: true })),
  ]);
</script>

<div class="side column">
  <div class="bar low">
    <strong class="grow clip">{plural(files.length, '{count} file changed', '{count} files changed')}</strong>
    <LineCounts added={sumOf(files, (file) => file.added)} removed={sumOf(files, (file) => file.removed)} />
  </div>
  <div
    class="changed-files grow"
    role="listbox"
    tabindex="0"
    aria-label={t('Changed files')}
    aria-activedescendant="changed-file-{at}"
    {@attach (element) => {
      if (isOnClickedTab() || document.activeElement === document.body) element.focus();
    }}
  >
    <Virtualizer
      bind:this={list}
      data={rows}
      getKey={({ path }) => path ?? 0}
      itemSize={42}
      keepMounted={[Math.max(at, 0)]}
    >
      {#snippet children(row, index)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the keys) -->
        <div
          id="changed-file-{index}"
          class="file pickable row"
          role="option"
          aria-selected={index === at}
          title={row.path}
          onclick={() => onchoose(row.path)}
        >
          {#if row.path === null}
            <GitCommit /><span class="medium">{plural(commits, '{count} git commit', '{count} git commits')}</span>
          {:else}
            {const folders = $derived(row.path.split(/[/\\]/))}
            <span class="column grow">
              <span class="row">
                <span class="medium grow clip">{folders.at(-1)}</span>
                <span class="caption"><LineCounts added={row.added} removed={row.removed} /></span>
              </span>
              <span class="folder caption clip"><bdi>{folders.slice(0, -1).join('/')}</bdi></span>
            </span>
          {/if}
        </div>
      {/snippet}
    </Virtualizer>
  </div>
  <p class="caption foot">{t('Changes made through the shell are not seen.')}</p>
</div>

<style>
  .side {
    border-right: 1px solid var(--line);
    background: var(--surface-side);
  }
  .changed-files {
    padding: 0 6px;
    border-block: 4px solid transparent;
    contain: strict;
  }
  .file {
    height: 42px;
    padding: 0 8px;
    line-height: 1.3;
  }
  /* The end of a path tells most, so its start is cut. */
  .folder {
    direction: rtl;
    text-align: left;
  }
  .foot {
    padding: 8px 14px;
    border-top: 1px solid var(--line);
  }
</style>
