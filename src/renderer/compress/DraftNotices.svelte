<!-- What the user should know about where this draft stands. -->
<script lang="ts">
  import { commands } from '../state/commands.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { deleteRevived } from './deletion-actions.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();
  const { editor, laterWork, session } = $derived(bench);

  const isPlanning = $derived(editor.terminal?.anchor === editor.draft.anchor && !editor.terminal?.holdsWork);
  const revived = $derived(bench.timeline.value?.revivedTokens ?? 0);
</script>

<div class="notices column">
  {#if editor.isInConflict && editor.terminal}
    <div class="notice tone-danger" role="alert">
      <Glyph name="draft" />
      <p class="grow">
        {t(
          'This draft changed both here and in the terminal (ranges here: {own}; there: {theirs}). The other version is kept either way.',
          {
            own: editor.draft.ranges.length,
            theirs: editor.terminal.ranges.length,
          },
        )}
      </p>
      <button class="button small" onclick={() => editor.choose('app')}>{t('Keep mine')}</button>
      <button class="button small" onclick={() => editor.choose('terminal')}>{t('Take the terminal’s')}</button>
    </div>
  {:else if isPlanning && editor.terminal}
    <div class="notice tone-draft">
      <Glyph name="draft" />
      <p class="grow">
        {t('This draft is open in pi-midcompact too, at revision {revision}.', { revision: editor.terminal.revision })}
      </p>
    </div>
  {:else if laterWork.messages > 0 || laterWork.isCut}
    <div class="notice tone-draft">
      <Glyph name="anchor" />
      <p class="grow">
        {laterWork.isCut
          ? t('This is an earlier context. It has been compacted or compressed since.')
          : plural(
              laterWork.messages,
              '{count} message follows the anchor. It stays in the context.',
              '{count} messages follow the anchor. They stay in the context.',
            )}
      </p>
      <button class="button small" onclick={() => commands.run('compress.anchor')}>
        {t('Move the anchor to the end')}
      </button>
    </div>
  {/if}
  {#if session.leaf !== session.tip}
    <div class="notice tone-info">
      <p class="grow">{t('Pi resumes on another branch. A commit here would move it to this one.')}</p>
      <button class="button small" onclick={() => session.select(session.tip)}>{t('Go to where Pi resumes')}</button>
    </div>
  {/if}
  {#if revived > 0}
    <div class="notice tone-info">
      <Glyph name="compaction" />
      <p class="grow">
        {t('Atomic ignores an earlier compaction here, so the context jumps from about {without} to {tokens} tokens.', {
          without: formatTokens(bench.figures.before - revived),
          tokens: formatTokens(bench.figures.before),
        })}
      </p>
      <button class="button small" onclick={() => deleteRevived(bench)}>{t('Plan deletions to undo it')}</button>
    </div>
  {/if}
</div>

<style>
  .notices {
    flex: none;
  }
  .notice {
    min-height: 36px;
    padding: 5px 14px;
    border-bottom: 1px solid var(--line);
    border-radius: 0;
  }
</style>
