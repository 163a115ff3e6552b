<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import { select, type Selection } from 'd3-selection';
  import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
  import { untrack } from 'svelte';
  import { PROFILES } from '../../core/agents/agents.ts';
  import { mapOf } from '../../core/graph/map.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatClock, formatMoment } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { landmarksOf, MARGIN, Scene } from './map-scene.ts';
  import Mark from './Mark.svelte';
  import { lookOf, lookOfCalls } from './node-look.ts';
  import NodeText from './NodeText.svelte';
  import { IN_TREE } from './tree-commands.ts';
  import type { TreeState } from './tree-state.svelte.ts';

  const { tree }: { tree: TreeState } = $props();
  const { badge } = $derived(PROFILES[tree.session.agent]);
  const flagWidth = $derived(6 + badge.length * 7);

  let width = $state(0);
  let height = $state(0);
  let transform = $state.raw(zoomIdentity);
  let track = $state(0);
  let pointer: { x: number; y: number } | undefined = $state.raw();
  let surface: Selection<SVGSVGElement, unknown, null, undefined>;

  const whole = $derived(tree.whole);
  const map = $derived(mapOf(whole));
  const ranked = $derived(landmarksOf(map, tree.pendingNodes));
  const scene = $derived(new Scene(map, width, height, { ...transform, track }));
  const lines = $derived(scene.lines());
  const landmarks = $derived(scene.landmarks(ranked));
  const selected = $derived(whole.rowOf[tree.session.selected] ?? -1);
  const resume = $derived(whole.rowOf[tree.session.tip] ?? -1);
  const hovered = $derived.by(() => {
    if (!pointer) return -1;
    const { x, y } = pointer;
    return landmarks.findLast((mark) => Math.hypot(mark.x - x, mark.y - y) < 7 * mark.scale)?.row ?? scene.rowAt(x, y);
  });

  const zooming = zoom<SVGSVGElement, unknown>()
    .clickDistance(3)
    .on('zoom', ({ transform: next }: D3ZoomEvent<SVGSVGElement, unknown>) => untrack(() => move(next)));

  /** Keeps a track in place: the one that is dragged, or the one that the zoom is centred on. */
  function move(next: ZoomTransform): void {
    const isDrag = next.k === transform.k;
    const y = isDrag ? 0 : (transform.y * next.k - next.y * transform.k) / (next.k - transform.k);
    const [held, shift] = [scene.trackAt(y), isDrag ? next.y - transform.y : 0];
    transform = next;
    track = scene.placing(held, y + shift);
  }

  $effect(() => {
    if (width <= MARGIN.left + MARGIN.right) return;
    const box = (reach: number): [[number, number], [number, number]] => [
      [MARGIN.left, -reach],
      [width - MARGIN.right, reach],
    ];
    zooming
      .extent(box(0))
      .translateExtent(box(Infinity))
      .scaleExtent([1, Math.max(4, whole.rows / 8)]);
    surface.call(zooming.translateBy, 0, 0);
  });

  $effect(() => {
    void tree.session.reveals;
    untrack(() => {
      if (selected < 0 || width === 0) return;
      const [x, y] = [scene.x(selected), scene.y(selected)];
      if (y < 0 || y > height - MARGIN.bottom) track = scene.trackAt(y);
      if (x < 0 || x > width) surface.call(zooming.translateBy, (width / 2 - x) / transform.k, 0);
    });
  });

  function zoomBy(factor: number): void {
    const [x, y] = selected < 0 ? [-1, 0] : [scene.x(selected), scene.y(selected)];
    const isInSight = x >= 0 && x <= width && y >= 0 && y <= height;
    surface.call(zooming.scaleBy, factor, isInSight ? [x, y] : [width / 2, height / 2]);
  }

  const controls = $derived([
    { id: 'tree.zoomOut', title: t('Zoom the map out'), keys: ['-'], icon: Minus, run: () => zoomBy(0.5) },
    { id: 'tree.zoomIn', title: t('Zoom the map in'), keys: ['=', 'Shift+Equal'], icon: Plus, run: () => zoomBy(2) },
    {
      id: 'tree.fit',
      title: t('Fit the map'),
      keys: ['0'],
      icon: Maximize,
      run: () => surface.call(zooming.transform, zoomIdentity),
    },
  ]);
  commands.provide(() => controls.map(({ icon, ...control }) => ({ ...control, group: t('Tree'), scope: IN_TREE })));
</script>

<div class="map grow" bind:clientWidth={width} bind:clientHeight={height}>
  <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions (the outline has the same nodes) -->
  <svg
    role="img"
    aria-label={t('Map of all branches')}
    class={{ pointing: hovered >= 0, zoomed: transform.k > 1 }}
    {@attach (svg: SVGSVGElement) => void (surface = select(svg).call(zooming))}
    onpointermove={(event) => (pointer = event.buttons ? pointer : { x: event.offsetX, y: event.offsetY })}
    onpointerleave={() => (pointer = undefined)}
    onclick={() => {
      if (hovered >= 0) tree.choose(tree.entryAt(hovered, whole));
    }}
  >
    {#if width > 0}
      <path class="lane" d={lines.plain} style:stroke-width={scene.weight} />
      <path class="lane planning" d={lines.planning} />
      <path class="lane read" d={scene.lineTo(whole.rowOf[tree.session.leaf] ?? -1)} />
      {#each landmarks as { name, x, y, scale }, at (at)}<Mark {name} {x} {y} {scale} />{/each}
      {#if resume >= 0}
        <g class="flag" transform="translate({scene.x(resume)} {scene.y(resume)})">
          <path d="M0-7L-3-11H3Z" />
          <rect x={10 - flagWidth} y="-25" width={flagWidth} height="14.5" rx="3" />
          <text x={10 - flagWidth / 2} y="-14.5">{badge}</text>
        </g>
      {/if}
      {#if hovered >= 0}<circle class="ring hover" cx={scene.x(hovered)} cy={scene.y(hovered)} r="6" />{/if}
      {#if selected >= 0}<circle class="ring" cx={scene.x(selected)} cy={scene.y(selected)} r="6.5" />{/if}
    {/if}
  </svg>
  <div class="foot row caption">
    {#if hovered >= 0}
      {const node = $derived(whole.node[hovered])}
      {const look = $derived(tree.isGathered(node, whole) ? lookOfCalls(tree, node, whole) : lookOf(tree, node))}
      <Glyph name={look.glyph} size={12} /><NodeText {look} />
      <span class="figure" style:margin-right="6px">{formatClock(whole.graph.skeleton.time[node])}</span>
    {:else}
      <span class="grow clip figure">{formatMoment(whole.graph.skeleton.time[tree.session.selected])}</span>
      <span>
        {#each controls as { id, title, icon: Icon, run } (id)}
          <button class="button quiet icon small" {title} aria-label={title} onclick={run}><Icon /></button>
        {/each}
      </span>
    {/if}
  </div>
</div>

<style>
  .map {
    --ground: var(--surface-side);
    position: relative;
    background: var(--ground);
    contain: strict;
  }
  .map > svg {
    width: 100%;
    height: 100%;
  }
  .map > svg :global(*) {
    pointer-events: none;
  }
  .zoomed {
    cursor: grab;
  }
  .pointing {
    cursor: pointer;
  }
  .ring {
    fill: color-mix(in srgb, var(--accent) 18%, transparent);
    stroke: var(--accent);
    stroke-width: 1.5;
  }
  .hover {
    fill: none;
    stroke: var(--text-faint);
  }
  .flag {
    fill: var(--text);
  }
  text {
    fill: var(--surface);
    font-size: 10px;
    font-weight: 600;
    text-anchor: middle;
  }
  .foot {
    position: absolute;
    inset: auto 0 0;
    gap: 6px;
    height: 24px;
    padding: 0 4px 2px 12px;
    background: var(--ground);
    pointer-events: none;
  }
  .foot button {
    height: 22px;
    vertical-align: middle;
    pointer-events: auto;
  }
  .foot :global(.lucide) {
    width: 13px;
  }
</style>
