<!-- What the user should know about where this draft stands. -->
<script lang="ts">
  import { isEmptyPlan } from '../../core/change/change.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { deleteRevived } from './deletion-actions.ts';
  import { removeRange } from './range-actions.ts';
  import SentSecrets from './SentSecrets.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();
  const { editor, laterMessages, session, figures } = $derived(bench);

  const isPlanning = $derived(editor.terminal?.anchor === editor.draft.anchor && !editor.terminal?.holdsWork);
  const revived = $derived(bench.timeline.value?.revivedTokens ?? 0);
</script>

<div class="notices column">
  {#if editor.isInConflict && editor.terminal}
    <div class="notice wide tone-danger" role="alert">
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
    <div class="notice wide tone-draft">
      <Glyph name="draft" />
      <p class="grow">
        {t('This draft is open in pi-midcompact too, at revision {revision}.', { revision: editor.terminal.revision })}
      </p>
    </div>
  {:else if laterMessages > 0}
    <div class="notice wide tone-draft">
      <Glyph name="anchor" />
      <p class="grow">
        {plural(
          laterMessages,
          '{count} message follows the anchor. It stays in the context.',
          '{count} messages follow the anchor. They stay in the context.',
        )}
      </p>
      <CommandButton id="compress.anchor" class="small" text={t('Move the anchor to the end')} />
    </div>
  {/if}
  {#if session.leaf !== session.tip}
    <div class="notice wide tone-info">
      <p class="grow">{t('Pi resumes on another branch. A commit here would move it to this one.')}</p>
      <button class="button small" onclick={() => session.select(session.tip)}>{t('Go to where Pi resumes')}</button>
    </div>
  {/if}
  <SentSecrets {session} />
  {#if revived > 0}
    <div class="notice wide tone-info">
      <Glyph name="compaction" />
      <p class="grow">
        {t('Atomic ignores an earlier compaction here, so the context jumps from about {without} to {tokens} tokens.', {
          without: formatTokens(figures.outlook.before - revived),
          tokens: formatTokens(figures.outlook.before),
        })}
      </p>
      <button class="button small" onclick={() => deleteRevived(bench)}>{t('Plan deletions to undo it')}</button>
    </div>
  {/if}
  {#each editor.onBranch.slice(1).filter((other) => !isEmptyPlan(other)) as other (other.id)}
    <div class="notice wide">
      <Glyph name="draft" />
      <p class="grow">
        {plural(other.ranges.length, 'Another draft here has {count} range.', 'Another draft here has {count} ranges.')}
      </p>
      <button class="button small" onclick={() => editor.open(other)}>{t('Switch to it')}</button>
    </div>
  {/each}
  {#each bench.isReady ? bench.stranded : [] as range (range.key)}
    <div class="notice wide tone-draft">
      <Glyph name="draft" />
      <p class="grow clip" title={range.summary}>
        {t('The messages of this summary have left the context, so it is not committed:')}
        <span class="faint">{range.topic} {range.summary}</span>
      </p>
      <button class="button small" onclick={() => backend.copyText({ text: range.summary })}>{t('Copy')}</button>
      <button class="button small" onclick={() => removeRange(bench, range.key)}>{t('Remove')}</button>
    </div>
  {/each}
  {#if figures.error}<p class="notice wide tone-danger" role="alert">{explain(figures.error)}</p>{/if}
</div>

<style>
  .notices {
    flex: none;
    max-height: 30%;
    overflow-y: auto;
  }
</style>
