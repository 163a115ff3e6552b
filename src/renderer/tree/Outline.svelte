<!-- The rows of the story. Only those in sight are drawn. -->
<script lang="ts">
  import { onDestroy, tick, untrack } from 'svelte';
  import { Span, unionOf } from '../../core/graph/spans.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { draftMarked, markedRows } from './draft-stretch.ts';
  import { geometryOf, laneX, RECALL_HEIGHT, type Geometry } from './geometry.ts';
  import OutlineRow from './OutlineRow.svelte';
  import Pins from './Pins.svelte';
  import Recall from './Recall.svelte';
  import { moveCommands, recallAt } from './tree-commands.ts';
  import { REACHES, type TreeState } from './tree-state.svelte.ts';

  interface Props {
    tree: TreeState;
    compact: boolean;
    /** Tells the first and last row in sight. */
    onsight?: (first: number, last: number) => void;
  }
  const { tree, compact, onsight }: Props = $props();

  const OVERSCAN = 60;
  const MARGIN = 40;
  const DRAG_PIXELS = 12;
  const ZOOM_PAUSE_MS = 250;
  /** Around the rows, in all. */
  const PADDING = 50;
  let scroller: HTMLElement;
  let list: HTMLElement;
  /** A guess until it is measured, so that the first words are asked for a frame sooner. */
  let height = $state(untrack(() => innerHeight - (compact ? 115 : 240)));
  let top = $state(0);

  const geometry = $derived(geometryOf(tree, compact));
  const first = $derived(geometry.rowAt(top - OVERSCAN));
  const last = $derived(geometry.rowAt(top + height + OVERSCAN));
  const rows = $derived(Array.from({ length: last - first + 1 }, (_, at) => first + at));
  /** When all rows change, as on a zoom, those on screen are filled anew. That takes half as long as making others. */
  let keyed = { geometry: untrack(() => geometry), first: 0, shift: 0 };
  const keyShift = $derived.by(() => {
    keyed = { geometry, first, shift: keyed.shift + (geometry === keyed.geometry ? 0 : keyed.first - first) };
    return keyed.shift;
  });
  const sight = $derived({ first: geometry.rowAt(top + 8), last: geometry.rowAt(top + height - 16) });
  const marked = $derived(new Set(markedRows(tree)));
  const recallRow = $derived(tree.outline.rowOf[tree.recalled?.entries[0] ?? -1] ?? -1);
  const spansInUse = $derived(unionOf(tree.coverage.spans));
  const isEdited = $derived(Boolean(tree.coverage.cut || tree.coverage.omissions?.changed.length || tree.blocks.size));
  const railsWidth = $derived(spansInUse & Span.anchor ? 32 : spansInUse ? 20 : 8);

  /** The tokens of a full bar. */
  const heaviest = $derived(tree.story.heaviest(tree.isStory ? REACHES[tree.level] : 'turn'));

  const isInSight = (row: number): boolean => row >= sight.first && row <= sight.last;

  const isWhollyInSight = (row: number): boolean => geometry.tops[row] >= top && geometry.tops[row + 1] <= top + height;

  function scrollTo(y: number): void {
    const goal = (top = Math.max(Math.min(y, geometry.height + PADDING - height), 0));
    void tick().then(() => {
      if (scroller && top === goal) scroller.scrollTop = goal;
    });
  }

  function reveal(row = tree.row): void {
    const [rowTop, rowBottom] = geometry.tops.subarray(Math.max(row, 0));
    const isNear = rowBottom > top - height / 4 && rowTop < top + height * 1.25;
    const nearest = Math.min(rowTop - MARGIN / 2, Math.max(top, rowBottom + MARGIN - height));
    scrollTo(isNear ? nearest : rowTop - height / 3);
  }

  /** What was on screen before the rows changed: a node to hold in place, and whether the selected one was in sight. */
  let held = { node: -1, inset: 0, sawSelected: false };
  let seen: { geometry?: Geometry; wish?: string; height: number; selected: number } = { height: 0, selected: -1 };

  // It runs before the rows are drawn, so that only those at the new place are.
  $effect.pre(() => {
    const { session, cursor, filter, search, row } = tree;
    const wish = [session.reveals, cursor, filter, search.answered].join();
    const now = { geometry, wish, height, selected: row };
    untrack(() => {
      // A story is read from its start, unless the user has been somewhere in it.
      const staysAtStart = !seen.wish && !compact && session.reveals === 0 && tree.isStory;
      const isLaidAnew = now.geometry !== seen.geometry;
      if (seen.wish && isLaidAnew && tree.outline.rowOf[held.node] >= 0) {
        scrollTo(geometry.tops[tree.outline.rowOf[held.node]] - held.inset);
      }
      const isPushed = held.sawSelected && (isLaidAnew || height !== seen.height || row !== seen.selected);
      if (wish === seen.wish ? isPushed && !isWhollyInSight(row) : !staysAtStart) reveal();
      seen = now;
      hold();
    });
  });

  $effect.pre(() => {
    void geometry;
    const stretches = untrack(() => rows.flatMap((row) => tree.stretchAt(row) ?? []));
    untrack(() => tree.story.readAhead(stretches, !compact));
  });

  function hold(): void {
    const sawSelected = isInSight(tree.row);
    const row = sawSelected ? tree.row : sight.first;
    const node = sawSelected ? (tree.cursor ?? tree.session.selected) : tree.outline.node[row];
    held = { node, inset: geometry.tops[row] - top, sawSelected };
  }

  $effect(() => onsight?.(sight.first, sight.last));
  $effect(() => {
    if (recallRow >= 0) untrack(() => reveal(recallRow));
  });

  onDestroy(() => (tree.recalled = undefined));

  const rowUnder = ({ clientY }: MouseEvent): number => geometry.rowAt(clientY - list.getBoundingClientRect().top);
  let press: { y: number; node: number; isDrag: boolean } | undefined;

  function onpointerdown(event: PointerEvent): void {
    const isOnRow =
      event.button === 0 && event.pointerType !== 'touch' && (event.target as Element).closest('[data-row]');
    press = isOnRow ? { y: event.clientY, node: tree.outline.node[rowUnder(event)], isDrag: false } : undefined;
  }

  function onpointermove(event: PointerEvent): void {
    if (!press || event.buttons !== 1) return;
    if (press.isDrag ? !tree.marked : Math.abs(event.clientY - press.y) < DRAG_PIXELS) return;
    if (!press.isDrag) scroller.setPointerCapture(event.pointerId);
    press.isDrag = true;
    const box = scroller.getBoundingClientRect();
    scroller.scrollTop +=
      Math.min(event.clientY - box.top - MARGIN, 0) + Math.max(event.clientY - box.bottom + MARGIN, 0);
    tree.marked = { from: press.node, to: tree.outline.node[rowUnder(event)] };
  }

  function point(event: MouseEvent): void {
    const target = event.target as HTMLElement;
    const row = Number(target.closest<HTMLElement>('[data-row]')?.dataset.row ?? -1);
    if (row < 0 || (press?.isDrag && event.type === 'click')) return;
    if (event.type === 'contextmenu') return tree.moveTo(row);
    tree.marked = undefined;
    if (target.closest('[data-span=block]')) recallAt(tree, row);
    else if (target.dataset.fold) tree.fold(row);
    else if (target.dataset.twist) tree.toggle(row);
    else if (event.detail === 2)
      commands.run(tree.reachOf(row) && tree.reachOf(row) !== 'turn' ? 'tree.zoomIn' : 'tree.read');
    else tree.choose(row);
  }

  let zoomed = -Infinity;
  function zoomOnPinch(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (event.timeStamp - zoomed < ZOOM_PAUSE_MS) return;
    zoomed = event.timeStamp;
    const row = rowUnder(event);
    held = { node: tree.outline.node[row], inset: geometry.tops[row] - top, sawSelected: false };
    tree.zoomBy(event.deltaY < 0 ? 1 : -1);
  }

  /** A step starts from what is on screen, if the selected row was scrolled away. */
  function step(by: number): number {
    if (isInSight(tree.row)) return tree.row + by;
    return (by > 0 ? sight.first - 1 : sight.last + 1) + by;
  }

  function closeRecall(): void {
    tree.recalled = undefined;
    scroller.focus();
  }

  commands.provide(() => moveCommands(tree, step, () => Math.max(sight.last - sight.first - 1, 1), closeRecall));
</script>

<div class={['frame column grow', { compact, isEdited }]} style:--rails="{railsWidth}px">
  <div class="port grow" onwheel={zoomOnPinch}>
    <!-- svelte-ignore a11y_click_events_have_key_events (its keys are commands) -->
    <div
      class="outline"
      role="tree"
      tabindex="0"
      aria-label={t('Outline')}
      aria-activedescendant={rows.includes(tree.row) ? `tree-row-${tree.row}` : undefined}
      bind:this={scroller}
      bind:clientHeight={height}
      onscroll={() => {
        top = scroller.scrollTop;
        hold();
      }}
      onclick={point}
      oncontextmenu={point}
      {onpointerdown}
      {onpointermove}
      onpointerup={() => press?.isDrag && void draftMarked(tree)}
    >
      <div class="rows" bind:this={list} style:height="{geometry.height}px">
        {#each rows as row (row + keyShift)}
          <OutlineRow {tree} {row} {geometry} {heaviest} {compact} isMarked={marked.has(row)} />
        {/each}
      </div>
    </div>
    {#if tree.recalled && recallRow >= 0}
      <div class="rows over">
        <div
          class="drawer column"
          style:top="{geometry.tops[recallRow + 1] - RECALL_HEIGHT - top}px"
          style:left="{laneX(tree.outline.lane[recallRow]) + 13}px"
          style:height="{RECALL_HEIGHT - 6}px"
        >
          <Recall {tree} block={tree.recalled} onclose={closeRecall} />
        </div>
      </div>
    {/if}
  </div>
  <Pins {tree} {sight} onpick={() => scroller.focus()} />
</div>

<style>
  .frame {
    --ground: var(--surface-side);
    --card: light-dark(#ffffff, #191a1c);
    --card-hover: var(--card);
    --card-border: 1px solid var(--line);
    --card-gap: 3px;
    --card-top: 11px;
    --line-height: 20px;
    --title-size: 13px;
    --inset: 12px;
    --twist: 26px;
    --track: clamp(60px, 11cqw, 160px);
    --count: 34px;
    position: relative;
    background: var(--ground);
    container-type: inline-size;
  }
  .isEdited {
    --count: 74px;
  }
  .compact {
    --card: none;
    --card-hover: var(--hover);
    --card-border: 1px solid transparent;
    --card-gap: 1px;
    --card-top: 5px;
    --line-height: 17px;
    --inset: 6px;
    --twist: 18px;
    --title-size: 12.5px;
    --track: clamp(0px, 25cqw - 70px, 40px);
    --count: 28px;
    --before: none;
  }
  .port {
    position: relative;
    overflow: clip;
  }
  .outline {
    height: 100%;
    overflow: hidden scroll;
    outline: none;
    background: var(--ground);
    contain: strict;
    overflow-anchor: none;
    will-change: scroll-position;
  }
  .rows {
    position: relative;
    max-width: 1480px;
    margin: 6px auto 44px;
  }
  .over {
    position: absolute;
    inset: 0 10px auto 0;
  }
  .drawer {
    position: absolute;
    right: var(--rails);
    margin-top: 2px;
  }
  .frame :global(.twist) {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--twist);
    height: 24px;
  }
  .frame :global(:is([data-twist], [data-fold])::before) {
    width: 5px;
    height: 5px;
    border: solid var(--text-faint);
    border-width: 0 1.5px 1.5px 0;
    content: '';
    rotate: -45deg;
  }
  .frame :global(:is([data-twist='true'], [data-fold='true'])::before) {
    rotate: 45deg;
  }
</style>
