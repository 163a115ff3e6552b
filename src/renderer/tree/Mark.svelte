<!-- A glyph inside an SVG, on a disc that hides the line under it unless it is small enough to be a bead on that line. -->
<script lang="ts">
  import { GLYPHS, type GlyphName } from '../ui/glyphs.ts';

  const { name, x, y, scale = 1 }: { name: GlyphName; x: number; y: number; scale?: number } = $props();
  const { path, color, filled } = $derived(GLYPHS[name]);
</script>

<g transform="translate({x} {y}) scale({scale})" data-glyph={name}>
  {#if scale > 0.5}<circle r={name === 'step' ? 3.5 : name === 'reply' ? 5 : 6.5} />{/if}
  <path d={path} style:stroke={color} style:fill={filled ? color : 'none'} />
</g>

<style>
  circle {
    fill: var(--ground);
  }
  path {
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
