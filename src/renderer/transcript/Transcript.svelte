<!-- The branch being read. It follows a growing session from the end, and holds its place anywhere else. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import { tick, untrack } from 'svelte';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { bodyOf, readWaiting } from './body.svelte.ts';
  import { BranchRows, type BranchSource } from './branch-rows.svelte.ts';
  import BranchRow from './BranchRow.svelte';
  import { markWords, rangesOf } from './found.ts';
  import Reader from './Reader.svelte';
  import { Reading } from './reading.svelte.ts';
  import { transcriptCommands } from './transcript-commands.ts';
  import VirtualRows, { type Aim } from './VirtualRows.svelte';

  const props: BranchSource = $props();
  const { session } = $derived(props);
  const reading = new Reading(() => session);
  const rows = new BranchRows(untrack(() => props));

  /** About a screen of entries, read while the list is still finding its size. */
  const READ_AHEAD = 32;
  const REVEAL_INSET = 120;
  let list: VirtualRows | undefined = $state();
  let isAway = $state(false);
  let seenReveals = untrack(() => session.reveals);
  /** The selections made here: those by key do not unfold the entry, and those by pointer do not scroll either. */
  const own = { byKey: -1, byPointer: -1 };

  /** Where the user had scrolled to, unless an entry was selected since. */
  function keptAim(): Aim | undefined {
    const scroll = navigation.scrollOf(session);
    if (typeof scroll !== 'object') return scroll;
    const row = rows.rowOf(session.find(scroll.id));
    return row < 0 ? undefined : { row, inset: scroll.inset };
  }

  const words = $derived(
    navigation.sought.entryId === session.skeleton.ids.of(session.selected) ? navigation.sought.words : [],
  );

  function findSought(row: Element): Element | Range | null {
    const result = row.querySelector('.revealed');
    return rangesOf(result ?? row, words)[0] ?? result;
  }

  function firstAim(): Aim {
    const kept = keptAim();
    if (kept || session.reveals === 0) return kept ?? 'end';
    reading.revealed = session.selected;
    return { row: rows.selected, inset: REVEAL_INSET, part: findSought };
  }

  const start = untrack(() => {
    const aim = firstAim();
    const from = aim === 'end' ? Math.max(session.branch.length - READ_AHEAD, 0) : rows.starts[aim.row];
    for (const entry of session.branch.subarray(from, from + READ_AHEAD)) bodyOf(session.view, entry);
    readWaiting();
    return aim;
  });

  function select(entry: number): void {
    session.select(entry);
    own.byKey = session.reveals;
  }

  function selectInPlace(entry: number): void {
    session.select(entry);
    own.byPointer = session.reveals;
    void tick().then(() => list?.report());
  }

  function reveal(): void {
    if (own.byPointer === session.reveals) return;
    const kept = keptAim();
    if (own.byKey !== session.reveals) reading.reveal(kept ? -1 : session.selected);
    if (kept) list?.goTo(kept);
    else list?.show(rows.selected, findSought);
  }

  function onrest(aim: Aim): void {
    isAway = aim !== 'end';
    const idOf = (row: number): string => session.skeleton.ids.of(rows.entriesOf(row)[0]);
    navigation.scrolled(session, aim === 'end' ? aim : { id: idOf(aim.row), inset: Math.round(aim.inset) });
  }

  // This runs before the rows change, while the list still knows whether it was at its end.
  $effect.pre(() => {
    const { reveals, branch } = session;
    untrack(() => {
      if (reveals !== seenReveals) void tick().then(reveal);
      else if (branch.length > 0 && list?.isAtEnd()) list.goTo('end');
      seenReveals = reveals;
    });
  });

  function goToEnd(): void {
    select(session.leaf);
    navigation.scrolled(session, 'end');
  }

  commands.provide(() => (list ? transcriptCommands(reading, rows, list, select, goToEnd) : []));
</script>

{#snippet ending(text: string, action: string, entry: number)}
  <div class="measure">
    <p class="notice ending">
      <span class="grow faint">{text}</span>
      <button class="button small" onclick={() => select(entry)}>{action}</button>
    </p>
  </div>
{/snippet}

{#if rows.count === 0}
  <Empty
    icon={MessageSquare}
    title={t('Nothing has been said yet')}
    text={t('Messages appear here as Pi writes them.')}
  />
{:else}
  <Reader {reading}>
    <div class="transcript column grow">
      <VirtualRows
        bind:this={list}
        count={rows.count}
        label={t('Transcript')}
        keyOf={(row) => rows.keyOf(row)}
        {start}
        {onrest}
      >
        {#snippet children(row)}
          {const isSought = $derived(row === rows.selected && words.length > 0)}
          <div {@attach isSought && ((element) => markWords(element, words))}>
            <BranchRow {rows} {row} onselect={selectInPlace} />
          </div>
          {#if row === rows.count - 1 && session.leaf !== session.tip}
            {@render ending(t('This branch ends here. Pi resumes on another.'), t('Read that one'), session.tip)}
          {:else if row === rows.count - 1 && rows.sequel !== undefined}
            {@render ending(t('Pi resumes here. What once followed is still in the file.'), t('Read on'), rows.sequel)}
          {/if}
        {/snippet}
      </VirtualRows>
      {#if isAway}
        <button class="button icon latest" title={t('Go to the end of the branch')} onclick={goToEnd}>
          <ArrowDown />
        </button>
      {/if}
    </div>
  </Reader>
{/if}

<style>
  .transcript {
    position: relative;
  }
  .ending {
    margin-top: 12px;
  }
  .latest {
    position: absolute;
    right: 24px;
    bottom: 16px;
    border: 0;
    border-radius: 50%;
    box-shadow: var(--shadow);
  }
</style>
