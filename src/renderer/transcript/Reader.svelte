<!-- Gives rows their `Reading`, and holds the dialogs that they open, which must outlive a row that scrolls away. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import Originals from './Originals.svelte';
  import RawEntry from './RawEntry.svelte';
  import { setReading, type Reading } from './reading.svelte.ts';
  import './transcript.css';

  const props: { reading: Reading; children: Snippet } = $props();
  const reading = setReading(untrack(() => props.reading));
</script>

{@render props.children()}
{#if reading.originals}
  <Originals session={reading.session} {...reading.originals} onclose={() => (reading.originals = undefined)} />
{/if}
{#if reading.raw !== undefined}<RawEntry entry={reading.raw} onclose={() => (reading.raw = undefined)} />{/if}
