<!-- A glyph inside an SVG, on a disc that hides the line under it. -->
<script lang="ts">
  import { GLYPHS, type GlyphName } from '../ui/glyphs.ts';

  const { name, x, y }: { name: GlyphName; x: number; y: number } = $props();
  const { path, color, filled } = $derived(GLYPHS[name]);
</script>

<g transform="translate({x} {y})" data-glyph={name} style:color>
  <circle r={name === 'step' ? 3.5 : name === 'reply' ? 5 : 7} fill="var(--ground)" />
  <path d={path} fill={filled ? 'currentColor' : 'none'} />
</g>
