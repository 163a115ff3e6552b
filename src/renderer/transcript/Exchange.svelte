<!-- A row of messages: one entry, or a reply with the results of its calls. -->
<script lang="ts">
  import { exchangesOf } from '../../core/session/exchanges.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { Body, bodyOf } from './body.svelte.ts';
  import EntryView from './EntryView.svelte';
  import { getReading, type Part } from './reading.svelte.ts';

  const { parts }: { parts: Part[] } = $props();
  const reading = getReading();
  const { view, skeleton } = $derived(reading.session);

  /** An entry too large for the cache is kept here, so that it is not dropped when the session grows. */
  let held: Body[] = [];
  const bodies = $derived.by(() => {
    held = parts.map(({ entry, message }, at) => {
      if (message) return new Body(view, entry, message);
      return held[at]?.entry === entry && held[at].view === view && held[at].value?.id ? held[at] : bodyOf(view, entry);
    });
    return held;
  });
  const hasArrived = (body: Body): boolean => Boolean(body.value ?? body.failure ?? body.oversized);

  /** A result that is not read yet is taken for that of the next call without one. */
  const results = $derived.by(() => {
    const unread = bodies.filter(({ entry, message }) => skeleton.kind[entry] === Kind.toolResult && !message);
    const read = bodies.flatMap((body) => (body.message ? { body, message: body.message } : []));
    const calls = exchangesOf(read).callsIn.get(read[0]) ?? [];
    return new Map(calls.map(({ call, result }) => [call.id, result?.body ?? unread.shift()]));
  });
  const paired = $derived([...results.values()].filter((body) => body?.message));
</script>

{#if hasArrived(bodies[0])}
  {#each bodies as body, at (at)}
    {#if hasArrived(body) && !paired.includes(body)}<EntryView {body} {results} />{/if}
  {/each}
{:else}
  <div aria-busy="true" style:height="{Math.min(40 + skeleton.tokens[parts[0].entry], 200)}px"></div>
{/if}
