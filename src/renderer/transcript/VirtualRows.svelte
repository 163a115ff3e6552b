<!-- Rows of unknown height that can be held at the end, or at one row, while their text arrives. -->
<script lang="ts" module>
  /** A row, and how far below the top of the view it starts. `part` finds a place in it that must be in view. */
  export type Aim = { row: number; inset: number; part?: FindPart } | 'end';
  export type FindPart = (row: Element) => Element | Range | null | undefined;
</script>

<script lang="ts">
  import { tick, untrack, type Snippet } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { isOnClickedTab } from '../state/lost-focus.ts';

  interface Props {
    count: number;
    label: string;
    keyOf: (row: number) => number | string;
    start?: Aim;
    /** Reports where the user has scrolled to. */
    onrest?: (place: Aim) => void;
    children: Snippet<[row: number]>;
  }
  const { count, label, keyOf, start, onrest, children: drawRow }: Props = $props();

  /** A browser lays out nothing taller than about 16 million pixels, so the list holds a stretch of rows that slides. */
  const STRETCH = 50_000;
  const STRETCH_EDGE = 1000;
  const ROW_HEIGHT = 96;
  const NEAR_END = 24;

  let scroller: HTMLElement | undefined = $state();
  let list: VirtualizerHandle | undefined = $state();
  let aim = untrack(() => start);
  /** Until then, rows out of view would only delay the first paint. */
  let hasRested = $state(false);
  let room = $state(0);
  let held = { height: -1, room: -1, top: 0 };
  let first = $state(aim ? stretchAround(aim) : 0);
  const from = $derived(first < count ? first : 0);
  const length = $derived(Math.min(count - from, STRETCH));
  const slots = $derived(new Array<never>(length));

  function stretchAround(place: Aim): number {
    return count <= STRETCH ? 0 : Math.max((place === 'end' ? count : place.row) - STRETCH / 2, 0);
  }

  function hold(): void {
    if (!aim || !scroller || !list) return;
    const height = scroller.scrollHeight;
    let top = height;
    if (aim !== 'end') {
      top = list.getItemOffset(Math.min(aim.row - from, length - 1)) - aim.inset;
      const element = scroller.querySelector(`[data-place="${aim.row}"]`);
      const part = element && aim.part?.(element)?.getBoundingClientRect();
      const partTop = part ? part.top - scroller.getBoundingClientRect().top + scroller.scrollTop : 0;
      if (partTop > top + scroller.clientHeight - ROW_HEIGHT) top = partTop - scroller.clientHeight / 5;
    }
    scroller.scrollTop = top;
    held = { height, room: scroller.clientHeight, top: scroller.scrollTop };
  }

  export function isAtEnd(): boolean {
    if (aim === 'end') return true;
    const left = scroller ? scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight : Infinity;
    return from + length === count && left < NEAR_END;
  }

  export function goTo(place: Aim): void {
    aim = place;
    const row = place === 'end' ? count - 1 : place.row;
    if (row < from || row >= from + length) first = stretchAround(place);
    void tick().then(hold);
  }

  /** Brings a row into view. One that is in view stays where it is. */
  export function show(row: number, part: FindPart): void {
    const height = scroller?.clientHeight ?? 0;
    const isHeld = list && row >= from && row < from + length;
    const inset = isHeld ? (list?.getItemOffset(row - from) ?? 0) - (scroller?.scrollTop ?? 0) : -1;
    goTo({ row, part, inset: inset >= 0 && inset < height - ROW_HEIGHT ? inset : Math.round(height / 5) });
  }

  export function focus(): void {
    scroller?.focus({ preventScroll: true });
  }

  /** The first and last row in view. A row that the list is still making for counts as there. */
  export function sight(): { first: number; last: number } {
    const top = scroller?.scrollTop ?? 0;
    const rowAt = (y: number): number => from + (list?.findItemIndex(y) ?? 0);
    const [first, last] = [rowAt(top + 1), rowAt(top + room - 1)];
    const aimed = aim === 'end' ? count - 1 : aim?.row;
    return aimed === undefined || (first <= aimed && aimed <= last) ? { first, last } : { first: aimed, last: aimed };
  }

  /** Scrolls by most of a screen if a row in view goes on out of it in that direction. Says whether it did. */
  export function showMoreOf(row: number, step: 1 | -1): boolean {
    const box = scroller?.querySelector(`[data-place="${row}"] article`)?.getBoundingClientRect();
    const view = scroller?.getBoundingClientRect();
    if (!scroller || !box || !view || box.bottom <= view.top || box.top >= view.bottom) return false;
    const hidden = step > 0 ? box.bottom - view.bottom : view.top - box.top;
    if (hidden < 8) return false;
    release();
    scroller.scrollTop += step * Math.min(hidden + NEAR_END, room * 0.8);
    return true;
  }

  function release(): void {
    aim = undefined;
  }

  /** A scroll that no change of size explains is the user's. */
  function onscroll(offset: number): void {
    const isSameSize = scroller?.scrollHeight === held.height && scroller.clientHeight === held.room;
    if (aim && isSameSize && Math.abs(offset - held.top) > NEAR_END) release();
  }

  /** Tells `onrest` where the list is, and slides the stretch if its edge is near. */
  export function report(): void {
    if (!list) return;
    hasRested = true;
    const index = list.findItemIndex(list.getScrollOffset());
    const place = { row: from + index, inset: list.getItemOffset(index) - list.getScrollOffset() };
    onrest?.(isAtEnd() ? 'end' : place);
    if ((from > 0 && index < STRETCH_EDGE) || (from + length < count && index > length - STRETCH_EDGE)) {
      first = stretchAround(place);
      goTo(place);
    }
  }

  $effect(() => {
    void room;
    if (list) void tick().then(hold);
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class="scroller grow"
  role="region"
  aria-label={label}
  tabindex="0"
  bind:this={scroller}
  bind:clientHeight={room}
  {@attach (element) => {
    if (isOnClickedTab()) element.focus({ preventScroll: true });
  }}
  onwheelcapture={release}
  onpointerdowncapture={release}
  onkeydowncapture={({ target, currentTarget, key }) => {
    if (target !== currentTarget || /^(Arrow|Page| )/.test(key)) release();
  }}
>
  {#key from}
    <Virtualizer
      bind:this={list}
      data={slots}
      getKey={(_, index) => keyOf(from + index)}
      itemSize={ROW_HEIGHT}
      bufferSize={hasRested || !start ? 400 : 0}
      {onscroll}
      onscrollend={report}
      onresize={() => {
        if (aim) void tick().then(hold);
      }}
    >
      <!-- eslint-disable-next-line @typescript-eslint/no-unused-vars -->
      {#snippet children(_, index)}
        {#if from + index < count}
          <div data-place={from + index} class={{ first: from + index === 0, last: from + index === count - 1 }}>
            {@render drawRow(from + index)}
          </div>
        {/if}
      {/snippet}
    </Virtualizer>
  {/key}
</div>

<style>
  .scroller {
    height: 100%;
    overflow: hidden scroll;
    outline: none;
    background: var(--surface);
    contain: strict;
  }
  .scroller:focus-visible {
    box-shadow: inset 0 2px var(--accent);
  }
  .first {
    padding-top: 14px;
  }
  .last {
    padding-bottom: 28px;
  }
</style>
