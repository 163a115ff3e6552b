<script lang="ts">
  import { untrack } from 'svelte';
  import { lineTo } from '../../core/graph/outline.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { ROW_HEIGHT } from './geometry.ts';
  import OutlineRow from './OutlineRow.svelte';
  import { moveCommands } from './tree-commands.ts';
  import type { TreeState } from './tree-state.svelte.ts';

  const { tree }: { tree: TreeState } = $props();

  const OVERSCAN = 6;
  let scroller: HTMLElement;
  let height = $state(0);
  let top = $state(0);

  const page = $derived(Math.floor(height / ROW_HEIGHT));
  const slots = $derived(height > 0 ? Math.min(page + 2 * OVERSCAN, tree.outline.rows) : 0);
  const first = $derived(Math.max(0, Math.min(Math.floor(top / ROW_HEIGHT) - OVERSCAN, tree.outline.rows - slots)));
  const rows = $derived(Array.from({ length: slots }, (_, slot) => first + slot));
  const line = $derived(lineTo(tree.outline, tree.session.leaf));
  const resumeRow = $derived.by(() => {
    const { whole, outline, session } = tree;
    const row = outline.rowOf[session.tip];
    // Under a filter, the nearest row above may be far from where Pi resumes.
    const isNear = whole.rowOf[outline.node[row]] === whole.rowOf[session.tip] || tree.folded.has(outline.node[row]);
    return isNear ? row : -1;
  });

  function reveal(): void {
    const rowTop = Math.max(tree.row, 0) * ROW_HEIGHT;
    const isNear = rowTop > top - height / 4 && rowTop < top + height * 1.25;
    const nearest = Math.max(rowTop + 2 * ROW_HEIGHT - height, Math.min(top, rowTop - ROW_HEIGHT));
    scroller.scrollTop = isNear ? nearest : rowTop - height / 2;
    top = scroller.scrollTop;
  }

  const isMeasured = $derived(height > 0);
  $effect(() => {
    void [isMeasured, tree.session.reveals, tree.cursor, tree.filter, tree.search.answered];
    untrack(() => {
      if (isMeasured) reveal();
    });
  });

  let lastRow = -1;
  $effect(() => {
    // The selection follows a live session, but the view goes with it only from where it was in sight.
    const wasInSight = untrack(() => lastRow * ROW_HEIGHT >= top && lastRow * ROW_HEIGHT < top + height);
    lastRow = tree.row;
    if (wasInSight) untrack(reveal);
  });

  let lastHeight = 0;
  $effect(() => {
    // A banner or a smaller window must not push the selection out of sight.
    const [rowTop, bottom] = untrack(() => [tree.row * ROW_HEIGHT, top + lastHeight]);
    const isPushedOut = untrack(() => top) + height < rowTop + ROW_HEIGHT && rowTop < bottom;
    lastHeight = height;
    if (isPushedOut) untrack(reveal);
  });

  function point(event: MouseEvent): void {
    const target = event.target as HTMLElement;
    const row = Number(target.closest<HTMLElement>('[data-row]')?.dataset.row ?? -1);
    if (row < 0) return;
    if (event.type === 'contextmenu') tree.moveTo(row);
    else if (target.dataset.twist || event.detail === 2) tree.toggle(row);
    else tree.choose(tree.entryAt(row));
  }

  commands.provide(() => moveCommands(tree, () => page - 1));
</script>

<!-- svelte-ignore a11y_click_events_have_key_events (its keys are commands) -->
<div
  class="outline grow"
  role="tree"
  tabindex="0"
  aria-label={t('Outline')}
  aria-activedescendant={rows.includes(tree.row) ? `tree-row-${tree.row}` : undefined}
  bind:this={scroller}
  bind:clientHeight={height}
  onscroll={() => (top = scroller.scrollTop)}
  onclick={point}
  oncontextmenu={point}
>
  <div class="rows" style:height="{tree.outline.rows * ROW_HEIGHT}px">
    {#each rows as row (row % slots)}<OutlineRow {tree} {row} {line} {resumeRow} />{/each}
  </div>
</div>

<style>
  .outline {
    overflow: hidden auto;
    outline: none;
    background: var(--surface);
    contain: strict;
    overflow-anchor: none;
    will-change: scroll-position;
  }
  .rows {
    position: relative;
    margin: 4px 0 8px;
  }
</style>
