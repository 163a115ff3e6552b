<!-- The prompt that led to a change. A click reads the call in the transcript. -->
<script lang="ts">
  import { t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import type { Story } from '../tree/story.svelte.ts';
  import { formatMoment } from '../ui/format.ts';

  const { story, prompt, reply }: { story: Story; prompt: number; reply: number } = $props();
  const words = $derived(prompt < 0 ? t('No prompt') : story.wordsOf({ first: prompt, last: prompt })?.prompt);

  function read(): void {
    story.session.select(reply);
    navigation.tab = 'transcript';
  }
</script>

<button class="pickable" title={t('Read in the transcript')} onclick={read}>
  <span class="words medium clamp">{words}</span>
  <span class="caption figure">{formatMoment(story.session.skeleton.time[reply])}</span>
</button>

<style>
  button {
    width: calc(100% + 12px);
    margin: -4px -6px;
    padding: 4px 6px;
  }
  .words {
    --lines: 4;
    font-size: 12.5px;
  }
</style>
