<!-- A few entries in the flow of a page, with their tool output unfolded. -->
<script lang="ts">
  import { rowStarts } from '../../core/transcript/rows.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import Reader from './Reader.svelte';
  import { Reading } from './reading.svelte.ts';
  import TranscriptRow from './TranscriptRow.svelte';

  const { session, entries }: { session: OpenSession; entries: number[] } = $props();
  const reading = new Reading(() => session);
  reading.toggleAll('tool');
  const starts = $derived(rowStarts(session.skeleton, entries));
</script>

<Reader {reading}>
  <div>
    {#each starts.subarray(0, -1) as start, row (entries[start])}
      <TranscriptRow parts={entries.slice(start, starts[row + 1]).map((entry) => ({ entry }))} />
    {/each}
  </div>
</Reader>
