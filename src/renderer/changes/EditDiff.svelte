<!-- What one call did to one file. -->
<script lang="ts">
  import { stringsIn } from '../../core/session/message.ts';
  import { linesOfEdit, type FileEdit } from '../../core/story/changes.ts';
  import { stepOf } from '../../core/story/steps.ts';
  import { writtenBy } from '../../core/tools/effects.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { bodyOf } from '../transcript/body.svelte.ts';
  import Diff from '../transcript/Diff.svelte';
  import { languageOf } from '../transcript/highlight.ts';
  import { getReading } from '../transcript/reading.svelte.ts';

  const { edit, path }: { edit: FileEdit; path: string } = $props();
  const { session } = getReading();

  const bodies = $derived([bodyOf(session.view, edit.reply), bodyOf(session.view, edit.result)]);
  const failure = $derived(bodies.find((body) => body.failure)?.failure);
  const step = $derived.by(() => {
    const [reply, result] = bodies.map(({ message }) => message);
    return reply && result && stepOf(reply, edit.call, result);
  });
  const action = $derived(step?.actions.at(edit.action));
  const lines = $derived(step && action?.files[edit.file] ? linesOfEdit(step, edit) : []);

  $effect(() => {
    for (const body of bodies) {
      if (body.oversized || stringsIn(body.value).some((text) => body.isCut(text))) body.loadWhole();
    }
  });
</script>

<div class="column">
  {#if failure}
    <p class="notice tone-danger">{say(failure)}</p>
  {:else if !step || !action}
    <div aria-busy="true" style:height="{Math.min(edit.added + edit.removed + 4, 17) * 18}px"></div>
  {:else}
    {#if writtenBy(action.call)}<p class="caption">
        {t('Written whole. What the file held before is not in the call.')}
      </p>{/if}
    {#if action.isNested}<p class="caption">{t('Made inside {tool}', { tool: step.actions[0].call.name })}</p>{/if}
    {#if lines.length > 0}
      <Diff body={bodies[0]} name="{edit.call}/{edit.action}/{edit.file}" {lines} language={languageOf(path)} />
    {:else}
      <p class="caption">{t('The call does not show which lines it changed.')}</p>
    {/if}
  {/if}
</div>

<style>
  div {
    gap: 3px;
  }
</style>
