<script lang="ts">
  import type { OpenSession } from '../app/open-session.svelte.ts';

  const { session }: { session: OpenSession } = $props();
</script>

<p>{session.skeleton.count}</p>
