<!-- A virtual list of entries, each call with its result. It fills its parent. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { rowStarts } from '../../core/transcript/rows.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import Reader from './Reader.svelte';
  import { Reading } from './reading.svelte.ts';
  import TranscriptRow from './TranscriptRow.svelte';
  import VirtualRows from './VirtualRows.svelte';

  interface Props {
    session: OpenSession;
    entries: number[];
    label: string;
    /** Unfolds everything, and shows Markdown as it was written. */
    exact?: boolean;
  }
  const { session, entries, label, exact }: Props = $props();
  const manner = untrack(() => (exact ? 'stored' : 'rendered'));
  const reading = new Reading(() => session, manner);
  const starts = $derived(rowStarts(session.skeleton, entries));
</script>

<Reader {reading}>
  <VirtualRows count={starts.length - 1} {label} keyOf={(row) => entries[starts[row]]}>
    {#snippet children(row)}
      <TranscriptRow parts={entries.slice(starts[row], starts[row + 1]).map((entry) => ({ entry }))} />
    {/snippet}
  </VirtualRows>
</Reader>
