<!-- Drafts whose session file has gone. A kept one waits, out of the way, for its file to come back. -->
<script lang="ts">
  import type { LostDraft } from '../../core/contract/housekeeping.ts';
  import { library, tidyPath } from '../library/library.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { Remembered } from '../state/preferences.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { copy } from '../transcript/reading.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import './overview.css';

  const kept = new Remembered<string[]>('library.kept-drafts', []);
  let showsKept = $state(false);
  let discarding: LostDraft | undefined = $state.raw();

  const count = $derived(library.rows.length);
  const isListed = $derived(library.status.phase !== 'listing');
  const answer = new Query(() => {
    void count;
    return isListed && library.drafts.size > 0 ? backend.lostDrafts({}) : undefined;
  });
  const lost = $derived(answer.value ?? []);
  const isKept = ({ draft }: LostDraft): boolean => kept.value.includes(draft.id);
  const shown = $derived(showsKept ? lost : lost.filter((one) => !isKept(one)));

  const hidden = $derived(lost.length - shown.length);
  const textOf = ({ draft }: LostDraft): string =>
    draft.ranges
      .map(({ topic, summary }) => [topic, summary].filter(Boolean).join('\n'))
      .join('\n\n')
      .trim();

  async function discard({ draft }: LostDraft): Promise<void> {
    await backend.discardDraft({ id: draft.id });
    discarding = undefined;
  }
</script>

{#if lost.length > 0}
  <section class="home-section" aria-label={t('Drafts whose session is missing')}>
    {#if shown.length > 0}
      <header class="row">
        <h2>{t('Drafts whose session is missing')}</h2>
        <span class="caption clip">{t('A draft that you keep returns with its session.')}</span>
      </header>
      <ul class="framed">
        {#each shown as one (one.draft.id)}
          <li class="row">
            <span class="column grow">
              <span class="clip">{textOf(one).slice(0, 300) || t('A draft with no summaries')}</span>
              <span class="caption clip" title={one.path}>{tidyPath(one.path)}</span>
            </span>
            {#if textOf(one)}
              <button class="button quiet small" onclick={() => copy(textOf(one))}>{t('Copy the summaries')}</button>
            {/if}
            {#if !isKept(one)}
              <button class="button small" onclick={() => (kept.value = [...kept.value, one.draft.id])}>
                {t('Keep')}
              </button>
            {/if}
            <button class="button small danger" onclick={() => (discarding = one)}>{t('Discard…')}</button>
          </li>
        {/each}
      </ul>
    {/if}
    {#if hidden > 0}
      <button class="button quiet small" onclick={() => (showsKept = true)}>
        {plural(hidden, 'Show {count} kept draft with no session', 'Show {count} kept drafts with no session')}
      </button>
    {/if}
  </section>
{/if}

{#if discarding}
  <Dialog title={t('Discard this draft for good?')} onclose={() => (discarding = undefined)}>
    <p class="as-typed faint">{textOf(discarding).slice(0, 600) || t('A draft with no summaries')}</p>
    {#snippet footer()}
      <button class="button" onclick={() => (discarding = undefined)}>{t('Cancel')}</button>
      <button class="button danger" onclick={() => discarding && discard(discarding)}>{t('Discard')}</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  li {
    padding: 9px 10px 9px 14px;
  }
</style>
