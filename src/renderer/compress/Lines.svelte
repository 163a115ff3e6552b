<!-- What stays and what goes, in one column. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { keyOfText } from '../../core/draft/edit-lines.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { commands, type Command } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import { actionOn, type RowAction } from './line-actions.ts';
  import { lineRows, type LineRow, type TextRow } from './line-rows.ts';
  import LineOfText from './LineOfText.svelte';

  const { bench, first, last }: { bench: Workbench; first: number; last: number } = $props();

  const PAGE = 20;

  let frame: HTMLElement;
  let list: VListHandle | undefined = $state();
  let cursor = $state(0);
  const shown = new SvelteMap<string, ReadonlySet<number>>();

  const entries = $derived(bench.entriesIn({ first, last }).join());
  const contents = new Query(async () => {
    const asked = entries;
    const all = await backend.contents({ ...bench.at, mode: bench.mode, entries: asked.split(',').map(Number) });
    return { all, entries: asked };
  });
  const isCurrent = $derived(contents.value?.entries === entries);
  // The lines follow the size once it is let go, which keeps a drag smooth.
  const trims = $derived(bench.editor.draft.trims);
  const isSummarised = $derived(bench.active !== undefined);
  const rows = $derived(lineRows(contents.value?.all ?? [], trims, isSummarised ? 'all' : bench.figures.gone, shown));

  const loaded = $derived(contents.value?.entries);
  $effect(() => {
    if (loaded === undefined) return;
    untrack(() => {
      cursor = Math.max(
        rows.findIndex((row) => 'goes' in row && row.goes),
        0,
      );
      list?.scrollTo(0);
      list?.scrollToIndex(Math.min(cursor + 4, rows.length - 1), { align: 'nearest' });
    });
  });

  function show({ text }: TextRow, lines: number[]): void {
    shown.set(keyOfText(text), new Set([...(shown.get(keyOfText(text)) ?? []), ...lines]));
  }

  function unfold(row: LineRow): void {
    if (row.kind !== 'fold' && row.kind !== 'cut') return;
    focus();
    const folded = Array.from({ length: row.to - row.from + 1 }, (_, at) => row.from + at);
    show(row, folded);
  }

  /** The lines in sight stay in sight, so that none folds away under the pointer. */
  function act(row: LineRow, action: RowAction | undefined): unknown {
    focus();
    if (!isCurrent || !action) return undefined;
    if (row.kind === 'line') {
      const inSight = rows.flatMap((other) => (other.kind === 'line' && other.text === row.text ? other.from : []));
      show(row, inSight);
    }
    return action.run();
  }

  function focus(): void {
    frame.querySelector<HTMLElement>('[role=grid]')?.focus({ preventScroll: true });
  }

  function move(by: number): void {
    cursor = Math.min(Math.max(cursor + by, 0), rows.length - 1);
    list?.scrollToIndex(cursor, { align: 'nearest' });
  }

  function choose(does: RowAction['does']): unknown {
    const action = rows[cursor] && actionOn(bench, rows[cursor]);
    return action?.does === does && act(rows[cursor], action);
  }

  commands.provide(() => {
    const own = (id: string, title: string, keys: string[], run: () => unknown, isMovement = false): Command => ({
      id: `compress.${id}`,
      scope: '.lines',
      ...{ title, keys, run, isMovement },
    });
    return [
      { ...own('lines', t('Go to the lines'), ['l'], focus), scope: '.workbench' },
      own('nextLine', t('Next line'), ['j', 'ArrowDown'], () => move(1), true),
      own('previousLine', t('Previous line'), ['k', 'ArrowUp'], () => move(-1), true),
      own('linesDown', t('A page of lines down'), ['PageDown'], () => move(PAGE), true),
      own('linesUp', t('A page of lines up'), ['PageUp'], () => move(-PAGE), true),
      own('keepLine', t('Keep this line'), ['h'], () => choose('keep')),
      own('cutLine', t('Cut this line'), ['Delete', 'Backspace'], () => choose('cut')),
      own('unfoldLines', t('Show the folded lines'), ['Space', 'Enter'], () => rows[cursor] && unfold(rows[cursor])),
    ];
  });
</script>

<div class="lines grow" bind:this={frame}>
  {#if contents.error}
    <p class="notice tone-danger" role="alert">{explain(contents.error)}</p>
  {:else if rows.length > 0}
    <VList
      bind:this={list}
      data={rows}
      itemSize={20}
      role="grid"
      tabindex={0}
      aria-label={t('What stays and what goes')}
      aria-activedescendant="line-{Math.min(cursor, rows.length - 1)}"
      style="outline: none"
    >
      {#snippet children(row, at)}
        {const action = $derived(actionOn(bench, row))}
        <LineOfText
          id="line-{at}"
          {row}
          {action}
          isCursor={at === cursor}
          onpoint={() => (cursor = at)}
          onact={() => act(row, action)}
          onunfold={() => unfold(row)}
        />
      {/snippet}
    </VList>
  {/if}
</div>
