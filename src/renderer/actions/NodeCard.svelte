<!-- The entry that a dialog is about. -->
<script lang="ts">
  import { lookOf } from '../tree/node-look.ts';
  import NodeText from '../tree/NodeText.svelte';
  import type { TreeState } from '../tree/tree-state.svelte.ts';
  import { formatMoment } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';

  const { tree, entry }: { tree: TreeState; entry: number } = $props();
  const look = $derived(lookOf(tree, entry));
</script>

<div class="notice grow" style:flex="0 1 auto">
  <Glyph name={look.glyph} /><NodeText {look} />
  <span class="caption figure">{formatMoment(tree.session.skeleton.time[entry])}</span>
</div>
