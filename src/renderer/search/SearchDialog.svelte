<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Search from '@lucide/svelte/icons/search';
  import { SEARCH_LIMITS } from '../../core/library/query.ts';
  import { backend } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { explain } from '../state/toasts.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { library } from '../library/library.svelte.ts';
  import { finder } from './finder.svelte.ts';
  import HitRow from './HitRow.svelte';

  let input: HTMLInputElement | undefined = $state();

  const session = $derived(finder.inSession ? navigation.session?.handle : undefined);
  const limit = $derived(session ? SEARCH_LIMITS.session : SEARCH_LIMITS.library);
  const indexed = $derived(session || library.status.phase === 'current' ? 1 : library.status.progress);
  const isEmpty = $derived(finder.text.replace(/\b(role|tool|project):\S*/g, '').trim() === '');

  const answer = new Query(() => {
    const asked = { query: finder.text, session };
    // While the index fills, each step of its progress asks again.
    return indexed >= 0 && !isEmpty ? backend.search(asked).then((hits) => ({ hits, asked })) : undefined;
  });
  let answered = JSON.stringify({ query: finder.text, session: finder.inSession && navigation.session?.handle });
  $effect(() => {
    if (answer.loading) return;
    const { hits = [], asked } = answer.value ?? {};
    const question = JSON.stringify({ query: asked?.query, session: asked?.session ?? false });
    finder.hits = hits;
    if (question !== answered || finder.cursor >= hits.length) finder.cursor = 0;
    answered = question;
  });

  /** Enter may come before the hits of what was just typed. */
  let landing = $state(false);
  $effect(() => {
    if (!landing || answer.loading) return;
    landing = false;
    void finder.land();
  });
  $effect(() => {
    input?.focus();
    input?.select();
  });

  const roles = $derived([
    [undefined, t('Everything')],
    ['user', t('Prompts')],
    ['assistant', t('Replies')],
    ['thinking', t('Thinking')],
    ['tool', t('Tools')],
    ['summary', t('Summaries')],
  ]);
  const tips = $derived([
    ['"exact phrase"', t('Words in this order')],
    ['migrat*', t('Words that start so')],
    ['UserName', t('Part of an identifier or a path')],
    ['tool:bash', t('Calls and output of one tool')],
    ['project:shop', t('Sessions of one project')],
  ]);

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') finder.move(1);
    else if (event.key === 'ArrowUp') finder.move(-1);
    else if (event.key === 'Enter') landing = true;
    else if ((event.ctrlKey || event.metaKey) && /^[kf]$/.test(event.key)) finder.show(event.key === 'f');
    else return;
    event.preventDefault();
  }

  function choose(change: () => unknown): () => void {
    return () => {
      change();
      input?.focus();
    };
  }
</script>

<Dialog
  title={session ? t('Find in this session') : t('Search all sessions')}
  width="760px"
  height="620px"
  onclose={() => (finder.open = false)}
>
  <div class="query row">
    <Search />
    <input
      bind:this={input}
      bind:value={finder.text}
      class="grow"
      role="combobox"
      maxlength={SEARCH_LIMITS.queryChars}
      spellcheck="false"
      aria-label={t('Search')}
      aria-expanded={finder.hits.length > 0}
      aria-controls="search-hits"
      aria-activedescendant={finder.hits.length > 0 ? `search-hit-${finder.cursor}` : undefined}
      placeholder={t('Prompts, replies, thinking and tool output, on every branch')}
      {onkeydown}
    />
    {#if navigation.session}
      <div class="segments" role="group" aria-label={t('Where to search')}>
        <button aria-pressed={!session} onclick={choose(() => finder.show(false))}>{t('All sessions')}</button>
        <button aria-pressed={!!session} onclick={choose(() => finder.show(true))}>{t('This session')}</button>
      </div>
    {/if}
  </div>
  <div class="roles row" role="group" aria-label={t('What to search')}>
    {#each roles as [role, title] (role)}
      <button
        class="button quiet small"
        aria-pressed={finder.filter('role') === role}
        onclick={choose(() => finder.setFilter('role', role))}
      >
        {title}
      </button>
    {/each}
  </div>

  {#if answer.error}
    <Empty icon={CircleAlert} title={t('This search cannot be run')} text={explain(answer.error)} />
  {:else if isEmpty}
    <dl class="grow">
      {#each tips as [example, meaning] (example)}
        <dt class="mono">{example}</dt>
        <dd class="faint">{meaning}</dd>
      {/each}
    </dl>
  {:else if finder.hits.length > 0}
    <div id="search-hits" class="hits grow" role="listbox" tabindex="-1" aria-label={t('Results')}>
      {#each finder.hits as hit, at (at)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
        <div
          id="search-hit-{at}"
          role="option"
          aria-selected={at === finder.cursor}
          onclick={() => {
            finder.cursor = at;
            return finder.land();
          }}
          {@attach (option) => {
            if (at === finder.cursor && hit) option.scrollIntoView({ block: 'nearest' });
          }}
        >
          <HitRow {hit} inSession={!!session} />
        </div>
      {/each}
    </div>
  {:else if answer.loading}
    <Empty busy title={t('Searching…')} />
  {:else}
    <Empty icon={Search} title={t('Nothing found')} text={t('Try fewer words, or the start of a word.')} />
  {/if}

  {#snippet footer()}
    <span class="caption grow" role="status">
      {#if finder.hits.length === limit}
        {t('{count} results shown. Add a word to narrow them.', { count: limit })}
      {:else if finder.hits.length > 0}
        {plural(finder.hits.length, '{count} result', '{count} results')}
      {/if}
      {#if indexed < 1}{t('(still indexing, so some may be missing)')}{/if}
    </span>
    <span class="caption"><kbd>↵</kbd> {t('Open')}</span>
    <span class="caption"><kbd>F3</kbd> {t('Then the next')}</span>
  {/snippet}
</Dialog>

<style>
  .query {
    flex: none;
    height: 48px;
    padding: 0 12px 0 16px;
    color: var(--text-faint);
  }
  input {
    height: 100%;
    border: 0;
    outline: none;
    background: none;
    color: var(--text);
    font-size: 15px;

    &::placeholder {
      color: var(--text-faint);
    }
  }
  .roles {
    flex: none;
    gap: 2px;
    padding: 0 12px 8px;
    border-bottom: 1px solid var(--line);
  }
  .hits {
    padding: 6px;
    overflow: auto;
    outline: none;
    scroll-padding: 6px;
  }
  [role='option'] {
    padding: 8px 10px;
    border-radius: var(--radius);
    user-select: none;

    &:hover {
      background: var(--hover);
    }
    &[aria-selected='true'] {
      background: var(--accent-wash);
    }
  }
  dl {
    display: grid;
    grid-template-columns: auto auto;
    place-content: center;
    align-items: baseline;
    gap: 10px 20px;
  }
  dd {
    margin: 0;
  }
</style>
