<script lang="ts">
  import { GLYPHS, type GlyphName } from './glyphs.ts';

  const { name, size = 14 }: { name: GlyphName; size?: number } = $props();
  const { path, color, filled } = $derived(GLYPHS[name]);
</script>

<svg viewBox="-7 -7 14 14" width={size} height={size} aria-hidden="true" data-glyph={name} style:color>
  <path d={path} fill={filled ? 'currentColor' : 'none'} />
</svg>
