<!-- The entry that a dialog is about. -->
<script lang="ts">
  import { lookOf } from '../tree/node-look.ts';
  import NodeText from '../tree/NodeText.svelte';
  import type { Story } from '../tree/story.svelte.ts';
  import { formatMoment } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';

  const { story, entry }: { story: Story; entry: number } = $props();
  const look = $derived(lookOf(story, entry));
</script>

<div class="notice grow" style:flex="0 1 auto">
  <Glyph name={look.glyph} /><NodeText {look} />
  <span class="caption figure" style:margin-left="auto">{formatMoment(story.session.skeleton.time[entry])}</span>
</div>
