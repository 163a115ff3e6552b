<!-- The lines that cross one row, and its node. -->
<script lang="ts">
  import { Trait } from '../../core/graph/graph.ts';
  import type { Outline } from '../../core/graph/outline.ts';
  import type { GlyphName } from '../ui/glyphs.ts';
  import { laneX } from './geometry.ts';
  import Mark from './Mark.svelte';

  interface Props {
    outline: Outline;
    row: number;
    /** The branch being read, from `lineTo`. */
    line: Uint8Array;
    glyph: GlyphName;
    /** Of the row, and of its node. */
    height: number;
    y: number;
  }
  const { outline, row, line, glyph, height, y }: Props = $props();

  const BEND = 26;
  const own = $derived(outline.lane[row]);

  const strokes = $derived.by(() => {
    const { below, dashed, parentRow, lane, node, graph } = outline;
    const paths = { plain: '', planning: '', read: '', 'read planning': '' };
    const add = (d: string, isRead: boolean, isPlanning: number): void => {
      paths[isRead ? (isPlanning ? 'read planning' : 'read') : isPlanning ? 'planning' : 'plain'] += d;
    };
    for (let at = 0; at < own; at++) {
      if (below[row] & (1 << at)) add(`M${laneX(at)} 0V${height}`, line[row] === at + 1, dashed[row] & (1 << at));
    }
    const x = laneX(own);
    if (parentRow[row] >= 0) {
      const from = lane[parentRow[row]];
      const isRead = line[row - 1] === from + 1 && (from === own || line[row] !== from + 1);
      const start = laneX(from);
      const bend = y > BEND ? `C${start} ${BEND / 2} ${x} ${BEND / 2} ${x} ${BEND}V${y}` : `Q${start} ${y} ${x} ${y}`;
      add(`M${start} 0${bend}`, isRead, graph.traits[node[row]] & Trait.planning);
    }
    if (below[row] & (1 << own)) add(`M${x} ${y}V${height}`, line[row] === own + 1, dashed[row] & (1 << own));
    return Object.entries(paths).filter(([, d]) => d);
  });
</script>

<svg width={laneX(own) + 13} {height} aria-hidden="true">
  {#each strokes as [kind, d] (kind)}<path class="lane {kind}" {d} />{/each}
  <Mark name={glyph} x={laneX(own)} {y} />
</svg>
