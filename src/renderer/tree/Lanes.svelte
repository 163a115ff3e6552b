<!-- The lines that cross one row, and its node. -->
<script lang="ts">
  import { Trait } from '../../core/graph/graph.ts';
  import type { Outline } from '../../core/graph/outline.ts';
  import type { GlyphName } from '../ui/glyphs.ts';
  import { laneX, ROW_HEIGHT } from './geometry.ts';
  import Mark from './Mark.svelte';

  interface Props {
    outline: Outline;
    row: number;
    /** The branch being read, from `lineTo`. */
    line: Uint8Array;
    glyph: GlyphName;
  }
  const { outline, row, line, glyph }: Props = $props();

  const MIDDLE = ROW_HEIGHT / 2;
  const own = $derived(outline.lane[row]);

  const strokes = $derived.by(() => {
    const { below, dashed, parentRow, lane, node, graph } = outline;
    const paths = { plain: '', planning: '', read: '', 'read planning': '' };
    const add = (d: string, isRead: boolean, isPlanning: number): void => {
      paths[isRead ? (isPlanning ? 'read planning' : 'read') : isPlanning ? 'planning' : 'plain'] += d;
    };
    for (let at = 0; at < own; at++) {
      if (below[row] & (1 << at)) add(`M${laneX(at)} 0V${ROW_HEIGHT}`, line[row] === at + 1, dashed[row] & (1 << at));
    }
    const x = laneX(own);
    if (parentRow[row] >= 0) {
      const from = lane[parentRow[row]];
      const isRead = line[row - 1] === from + 1 && (from === own || line[row] !== from + 1);
      add(
        `M${laneX(from)} 0Q${laneX(from)} ${MIDDLE} ${x} ${MIDDLE}`,
        isRead,
        graph.traits[node[row]] & Trait.planning,
      );
    }
    if (below[row] & (1 << own)) add(`M${x} ${MIDDLE}V${ROW_HEIGHT}`, line[row] === own + 1, dashed[row] & (1 << own));
    return Object.entries(paths).filter(([, d]) => d);
  });
</script>

<svg width={laneX(own) + 7} height={ROW_HEIGHT} aria-hidden="true">
  {#each strokes as [kind, d] (kind)}<path class="lane {kind}" {d} />{/each}
  <Mark name={glyph} x={laneX(own)} y={MIDDLE} />
</svg>
