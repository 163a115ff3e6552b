<!--
  Stands in for the component that Lucide's icons are drawn by (see `electron.vite.config.ts`). That one has an effect
  for each stroke, and took a quarter of the time to draw a list.
-->
<script lang="ts" module>
  import { untrack } from 'svelte';
  import type { SVGAttributes } from 'svelte/elements';

  interface Props extends SVGAttributes<SVGSVGElement> {
    icon: { name: string; node: [tag: string, attributes: Record<string, string>][] };
  }

  function draw(svg: Element, { node }: Props['icon']): void {
    for (const [tag, attributes] of node) {
      const stroke = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
      for (const name in attributes) stroke.setAttribute(name, attributes[name]);
    }
  }
</script>

<script lang="ts">
  const { icon, class: extra, opacity, 'aria-label': label }: Props = $props();
</script>

<svg
  class={['lucide', `lucide-${icon.name}`, extra]}
  viewBox="0 0 24 24"
  fill="none"
  stroke="currentColor"
  stroke-linecap="round"
  stroke-linejoin="round"
  aria-label={label}
  aria-hidden={label ? undefined : true}
  {opacity}
  {@attach (svg: Element) => untrack(() => draw(svg, icon))}
></svg>
