<!-- The hits of a query, under their sessions. The search field has the keys. -->
<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { untrack } from 'svelte';
  import type { Hit } from '../../core/contract/library.ts';
  import { SEARCH_LIMITS } from '../../core/library/query.ts';
  import { formatAge } from '../library/age.ts';
  import { library, titleOf } from '../library/library.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import Option from '../ui/Option.svelte';
  import { finder, groupedLines, hitLine, HITS_AT_FIRST } from './finder.svelte.ts';
  import HitRow from './HitRow.svelte';

  /** `revision` changes whenever the answer may have. */
  const { session, revision }: { session?: string; revision: unknown } = $props();

  const question = $derived(JSON.stringify([finder.text, session]));
  let wanted = $derived({ question, limit: SEARCH_LIMITS.library, whole: [] as string[] });

  const answer = new Query(async () => {
    void revision;
    const [query, { question, limit, whole }] = [finder.text, wanted];
    if (session) return { question, lines: (await backend.search({ query, session })).map((hit) => hitLine(hit)) };
    const allOf = async (session: string): Promise<[string, Hit[]]> => [
      session,
      await backend.search({ query, session }).catch(() => []),
    ];
    const [hits, ...all] = await Promise.all([
      backend.search({ query, limit, perSession: HITS_AT_FIRST + 1 }),
      ...whole.map(allOf),
    ]);
    return { question, lines: groupedLines(hits, new Map(all), hits.length >= limit && limit < SEARCH_LIMITS.most) };
  });

  let answered = untrack(() => question);
  $effect(() => {
    if (answer.loading) return;
    const { lines = [], question = '' } = answer.value ?? {};
    untrack(() => finder.refresh(lines));
    if (question !== answered) finder.cursor = 0;
    answered = question;
  });

  /** Enter may come before the hits of what was just typed. */
  let isEntering = $state(false);
  $effect(() => {
    if (!isEntering || answer.loading) return;
    isEntering = false;
    untrack(choose);
  });

  function choose(at = finder.cursor): void {
    finder.cursor = at;
    const line = finder.lines.at(at);
    if (line?.type === 'more-hits') wanted = { ...wanted, whole: [...wanted.whole, line.session] };
    else if (line?.type === 'more-sessions')
      wanted = { ...wanted, limit: Math.min(wanted.limit * 2, SEARCH_LIMITS.most) };
    else void finder.land();
  }

  export function move(step: number): void {
    finder.move(step);
  }

  export function enter(): void {
    isEntering = true;
  }

  export function activeId(): string | undefined {
    return finder.lines.length > 0 ? `search-line-${finder.cursor}` : undefined;
  }
</script>

{#snippet heading({ session, path }: Hit)}
  {const row = $derived(library.byHandle.get(session))}
  <div class="heading row" id="search-session-{session}" aria-hidden="true">
    <strong class="clip">{row ? titleOf(row) : path}</strong>
    {#if library.archived.has(session)}<span class="chip">{t('Archived')}</span>{/if}
    <span class="grow"></span>
    {#if row}
      <span class="tag caption clip">
        {library.projectName(row.project)} · {formatAge(row.modified, library.now)}
      </span>
    {/if}
  </div>
{/snippet}

{#if answer.error}
  <Empty title={t('This search cannot be run')} error={answer.error} />
{:else if finder.lines.length > 0}
  <div id="search-results" class="grow" role="listbox" tabindex="-1" aria-label={t('Results')}>
    {#each finder.lines as line, at (at)}
      {#if line.type === 'hit' && line.opens}{@render heading(line.hit)}{/if}
      <Option
        id="search-line-{at}"
        selected={at === finder.cursor}
        aria-describedby={line.type === 'hit' && !session ? `search-session-${line.hit.session}` : undefined}
        onmousedown={(event) => event.preventDefault()}
        onclick={() => choose(at)}
      >
        {#if line.type === 'hit'}
          <HitRow hit={line.hit} inSession={session !== undefined} />
        {:else}
          <p class={line.type}>{line.type === 'more-hits' ? t('More in this session') : t('More sessions')}</p>
        {/if}
      </Option>
    {/each}
  </div>
{:else if answer.loading}
  <Empty busy title={t('Searching…')} />
{:else}
  <Empty icon={Search} title={t('Nothing found')} text={t('Try fewer words, or a part of a word.')} />
{/if}

<style>
  .heading {
    padding: 6px 10px 4px;

    &:not(:first-child) {
      margin-top: 6px;
      padding-top: 12px;
      border-top: 1px solid var(--line);
    }
  }
  p {
    color: var(--accent);
    font-size: 12px;
    font-weight: 500;
  }
  .more-hits {
    padding-left: 88px;
  }
  .more-sessions {
    text-align: center;
  }
</style>
