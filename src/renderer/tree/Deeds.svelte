<!-- What the calls of a turn or a chapter did. -->
<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import type { Deeds } from '../../core/story/tale.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import LineCounts from '../ui/LineCounts.svelte';

  /** `calls` is from the skeleton, for as long as the deeds are not known. */
  const { deeds, calls }: { deeds?: Deeds; calls: number } = $props();

  const FILES = 4;
  const files = $derived(deeds?.files.toSorted((a, b) => b.added + b.removed - a.added - a.removed) ?? []);
</script>

{#if (deeds?.calls ?? calls) > 0}
  <span class="caption figure">{plural(deeds?.calls ?? calls, '{count} call', '{count} calls')}</span>
{/if}
{#if deeds?.failures}
  <span class="chip tone-danger" title={deeds.failure}>
    {plural(deeds.failures, '{count} failed', '{count} failed')}
  </span>
{/if}
{#each deeds?.answers.slice(-2) ?? [] as answer, at (at)}
  <span class="chip tone-accent answer" title={answer}><span class="clip">{t('You: {answer}', { answer })}</span></span>
{/each}
{#if deeds?.commits}
  <span class="chip"><GitCommit />{plural(deeds.commits, '{count} git commit', '{count} git commits')}</span>
{/if}
{#each files.slice(0, FILES) as { path, added, removed } (path)}
  <span class="chip file" title={path}>{path.split(/[/\\]/).at(-1)}<LineCounts {added} {removed} /></span>
{/each}
{#if files.length > FILES}<span class="caption figure">{t('{count} more', { count: files.length - FILES })}</span>{/if}

<style>
  .answer {
    max-width: 45%;
  }
  .file {
    font-weight: 400;
  }
</style>
