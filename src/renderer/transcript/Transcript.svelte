<script lang="ts">
  import type { OpenSession } from '../app/open-session.svelte.ts';
  import EntryList from './EntryList.svelte';

  const { session }: { session: OpenSession } = $props();
</script>

<EntryList {session} entries={[...session.branch]} />
