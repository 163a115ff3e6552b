<!-- A value that Coppice has no better way to show. -->
<script lang="ts">
  import type { Body } from './body.svelte.ts';
  import Output from './Output.svelte';

  const { body, name, value }: { body: Body; name: string; value: unknown } = $props();
</script>

<Output {body} {name} text={JSON.stringify(value ?? null, null, 2)} language="json" />
