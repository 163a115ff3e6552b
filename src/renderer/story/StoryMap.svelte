<!-- The whole tree at a glance. Zoomed out, it takes the room that its names need. -->
<script lang="ts">
  import { PROFILES } from '../../core/agents/agents.ts';
  import { mapOf } from '../../core/graph/map.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { estimatorOf } from '../state/sizes.ts';
  import Mark from '../tree/Mark.svelte';
  import { glyphOf } from '../tree/node-look.ts';
  import type { TreeState } from '../tree/tree-state.svelte.ts';
  import { figuresOf } from '../tree/words.ts';
  import { barsOf, Scene } from './map-scene.ts';

  interface Props {
    tree: TreeState;
    /** The first and last row on screen. */
    sight: { first: number; last: number };
    isWhole: boolean;
    onpick: () => void;
  }
  const { tree, sight, isWhole, onpick }: Props = $props();
  const { story, session } = $derived(tree);
  const { turns, graph } = $derived(story);

  const NAME_WIDTH = 110;
  const EVENTS: number[] = [Kind.compaction, Kind.state, Kind.deletion, Kind.branchSummary];
  let width = $state(0);
  let room = $state(0);
  let pointer: { x: number; y: number } | undefined = $state.raw();

  const map = $derived(mapOf(turns));
  const frame = $derived.by(() => {
    const [gap, top] = isWhole ? [26, 48] : [7, 20];
    const below = Math.min((map.tracks - 1) * gap, isWhole ? Math.max(room * 0.3, 0) : 22);
    const base = isWhole ? Math.max(room * (map.tracks > 1 ? 0.22 : 0.34), 110) : 56;
    return { width, top, base, bottom: base + below, gap };
  });
  const height = $derived(frame.bottom + (isWhole ? 24 : 12));
  const scene = $derived(new Scene(graph, map, frame));
  const lines = $derived(scene.lines());
  const bars = $derived(barsOf(graph, map, width, session.branch, estimatorOf(session).curve, tree.coverage.spans));

  /** Of nodes in order, those that are at least `apart` from the one before. */
  function spaced(nodes: number[], apart: number): number[] {
    let taken = -Infinity;
    return nodes.filter((node) => {
      const x = scene.start(node);
      if (x - taken < apart) return false;
      taken = x;
      return true;
    });
  }

  const { events, chapterStarts } = $derived.by(() => {
    const { chapters, readRows } = story;
    const { node } = turns;
    const { kind } = graph.skeleton;
    return {
      events: readRows.filter((row) => EVENTS.includes(kind[node[row]])).map((row) => node[row]),
      chapterStarts: readRows.filter((row) => chapters.has(row)).map((row) => node[row]),
    };
  });
  const landmarks = $derived(events.length * 30 > width ? [] : spaced(events, 14));
  const ticks = $derived(spaced(chapterStarts, 24));
  const missed = $derived(story.bill.misses.map(({ request }) => request.entry));
  const misses = $derived(spaced(missed, 7));

  /** The chapters of the branch being read and the side branches, as far as their names fit. */
  const names = $derived.by(() => {
    const starts = spaced(chapterStarts, NAME_WIDTH).filter((node) => scene.start(node) < width - NAME_WIDTH);
    const chapters = starts.map((node, at) => {
      const end = at + 1 < starts.length ? scene.start(starts[at + 1]) : width - 18;
      const x = scene.start(node);
      return { row: turns.rowOf[node], reach: 'chapter' as const, x, y: isWhole ? 6 : 0, room: end - x - 8 };
    });
    if (!isWhole) return chapterStarts.length > 1 && chapterStarts.length < 30 ? chapters : [];
    const sides = scene.gap < 17 ? [] : [...map.runs.values()].filter(({ track }) => track > 0);
    const tracks = Map.groupBy(
      sides.sort((a, b) => a.from - b.from),
      ({ track }) => track,
    );
    const branches = [...tracks.values()].flatMap((runs) =>
      runs.map((run, at) => {
        const next = at + 1 < runs.length ? scene.xOf(runs[at + 1].from) : width - 10;
        const [x, y] = [scene.endOf(run) + 2, scene.yOf(run) - 8];
        return { row: run.firstRow, reach: 'branch' as const, x, y, room: Math.min(next - x - 8, 360) };
      }),
    );
    return [...chapters, ...branches].filter(({ room }) => room > 60);
  });

  const inSight = $derived.by(() => {
    const { node, rows } = tree.outline;
    if (isWhole || sight.last < sight.first || sight.last >= rows || sight.last - sight.first + 1 >= rows)
      return undefined;
    const left = scene.start(node[sight.first]);
    return { left, width: Math.max(scene.x(tree.endOf(sight.last)) - left, 3) };
  });

  /** The turn nearest to a point. Over the bars, that is one of the branch being read. */
  function rowAt({ x, y }: { x: number; y: number }): number {
    const isOverBars = y < frame.base;
    let [nearest, least] = [-1, Infinity];
    for (const row of isOverBars ? story.readRows : turns.node.keys()) {
      const node = turns.node[row];
      if (node >= graph.skeleton.count) continue;
      const across = Math.max(scene.start(node) - x, x - scene.x(turns.last[row]), 0);
      if (across >= least) continue;
      const distance = across + (isOverBars ? 0 : Math.abs(scene.y(node) - y) * 2);
      if (distance < least) [nearest, least] = [row, distance];
    }
    return nearest;
  }

  const hovered = $derived(pointer ? rowAt(pointer) : -1);

  function point(event: PointerEvent & { currentTarget: Element }): void {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    pointer = { x: event.clientX - left, y: event.clientY - top };
    if (event.buttons === 1 && hovered >= 0) session.select(turns.node[hovered]);
  }
</script>

<svelte:window bind:innerHeight={room} />

<div
  class="map"
  role="img"
  aria-label={t('Map of all branches')}
  style:height="{height}px"
  bind:clientWidth={width}
  onpointerdown={point}
  onpointermove={point}
  onpointerup={onpick}
  onpointerleave={() => (pointer = undefined)}
>
  {#if width > 0 && turns.rows > 0}
    {#if inSight}<div class="sight" style:translate="{inSight.left}px" style:width="{inSight.width}px"></div>{/if}
    <svg {width} {height} aria-hidden="true">
      {#each scene.barPaths(bars) as [fate, d] (fate)}<path class="bars {fate}" {d} />{/each}
      <path
        class="ticks"
        d={ticks.map((node) => `M${Math.round(scene.start(node)) - 0.5} ${isWhole ? 8 : 3}V${frame.base}`).join('')}
      />
      <path class="lane" d={lines.plain} style:stroke-width={scene.gap < 3 ? 0.75 : 1.5} />
      <path class="lane planning" d={lines.planning} />
      <path class="lane read" d={scene.lineTo(session.leaf)} />
      <path class="misses" d={misses.map((node) => `M${scene.start(node)} ${scene.y(node) + 3}l3 5h-6z`).join('')} />
      {#each landmarks as node (node)}<Mark name={glyphOf(graph, node)} x={scene.x(node)} y={scene.y(node)} />{/each}
      {#if session.selected >= 0}
        <circle class="ring" cx={scene.x(session.selected)} cy={scene.y(session.selected)} r="5" />
      {/if}
    </svg>
    {#each names as { row, reach, x, y, room } (`${reach}${row}`)}
      {const stretch = $derived(story.stretchAt(row, reach))}
      <div class={['name soft', reach]} style:left="{x + 6}px" style:top="{y}px" style:max-width="{room}px">
        <span class="clip">{story.nameOf(stretch)}</span>
        {#if isWhole}<span class="faint figure clip">{figuresOf(stretch)}</span>{/if}
      </div>
    {/each}
    <span class="chip resume" style:left="{scene.x(session.tip)}px" style:top="{scene.y(session.tip) - 9}px">
      {PROFILES[session.agent].badge}
    </span>
    {#if pointer && hovered >= 0}
      {const stretch = $derived(story.stretchAt(hovered, 'turn'))}
      <div class="tip row" style:left="{Math.min(pointer.x + 12, width - 380)}px" style:top="{pointer.y + 16}px">
        <span class="clip">{story.nameOf(stretch)}</span><span class="caption figure">
          {figuresOf({ ...stretch, prompts: 0 })}
        </span>
      </div>
    {/if}
  {/if}
</div>

<style>
  .map {
    --ground: var(--surface);
    position: relative;
    flex: none;
    width: 100%;
    max-width: 1480px;
    margin: 4px auto 0;
    cursor: pointer;
    user-select: none;
  }
  .map > :global(*) {
    position: absolute;
    pointer-events: none;
  }
  .sight {
    inset: 17px auto 2px 0;
    border-radius: 3px;
    background: var(--pressed);
    will-change: translate;
  }
  .bars {
    stroke: var(--mass);
    stroke-width: 3;

    &.compacted {
      stroke: color-mix(in srgb, var(--info) 35%, transparent);
    }
    &.block,
    &.trim {
      stroke: var(--block);
    }
    &.trim {
      stroke-dasharray: 2 2;
    }
    &.deletion {
      stroke: var(--danger);
      stroke-dasharray: 1 3;
    }
    &.draft {
      stroke: var(--draft-mark);
      stroke-dasharray: 6 2;
    }
  }
  .ticks {
    stroke: var(--line-strong);
  }
  .misses {
    fill: var(--draft-mark);
  }
  .ring {
    fill: var(--accent-wash);
    stroke: var(--accent);
    stroke-width: 2;
  }
  .name {
    display: flex;
    column-gap: 8px;
    font-size: 11.5px;
  }
  .chapter {
    flex-direction: column;
  }
  .branch {
    flex-wrap: wrap;
    height: 16px;
    overflow: hidden;
    background: var(--ground);
  }
  .branch > :first-child {
    flex: 1 1 70px;
    max-width: max-content;
  }
  .resume {
    translate: 10px;
  }
  .tip {
    z-index: 5;
    max-width: 370px;
    padding: 4px 8px;
    border-radius: var(--radius);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    font-size: 12px;
  }
</style>
