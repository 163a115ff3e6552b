<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { untrack } from 'svelte';
  import { isEmptyQuery, parseQuery, SEARCH_LIMITS } from '../../core/library/query.ts';
  import { library } from '../library/library.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import FileHistory from './FileHistory.svelte';
  import { finder } from './finder.svelte.ts';
  import Results from './Results.svelte';

  let input: HTMLInputElement | undefined = $state();
  let list: { move(step: number): void; enter(): void; activeId(): string | undefined } | undefined = $state();

  const session = $derived(finder.inSession ? navigation.session?.handle : undefined);
  const { phase, progress, indexed } = $derived(library.status);
  const revision = $derived([indexed, progress, session && navigation.session?.skeleton.count].join());
  const shows = $derived.by(() => {
    try {
      const query = parseQuery(finder.text);
      if (!isEmptyQuery({ ...query, files: [], projects: [] })) return 'hits';
      if (query.files.length > 0) return 'history';
      return query.projects.length > 0 ? 'hits' : 'tips';
    } catch {
      // The search says what is wrong with it.
      return 'hits';
    }
  });
  const title = $derived.by(() => {
    if (shows === 'history') return t('File history');
    return session ? t('Find in this session') : t('Search all sessions');
  });
  const sessionCount = $derived(finder.lines.filter((line) => line.type === 'hit' && line.opens).length);

  $effect(() => {
    if (shows !== 'hits') finder.lines = [];
  });
  $effect(() => {
    input?.focus();
    if (!untrack(() => finder.text).endsWith(':')) input?.select();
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
    ['auth', t('Any part of a word, an identifier or a path')],
    ['file:src/cart.ts', t('Who read or changed a file, and why')],
    ['tool:bash', t('Calls and output of one tool')],
    ['project:shop', t('Sessions of one project')],
  ]);

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') list?.move(1);
    else if (event.key === 'ArrowUp') list?.move(-1);
    else if (event.key === 'Enter') list?.enter();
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
  {title}
  width={shows === 'history' ? '1160px' : '780px'}
  height="min(760px, 86vh)"
  onclose={() => (finder.open = false)}
>
  <div class="query faint row">
    <Search />
    <input
      bind:this={input}
      bind:value={finder.text}
      class="bare grow"
      role="combobox"
      maxlength={SEARCH_LIMITS.queryChars}
      spellcheck="false"
      aria-label={t('Search')}
      aria-expanded={list?.activeId() !== undefined}
      aria-controls="search-results"
      aria-activedescendant={list?.activeId()}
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
  <div class="roles buttons" role="group" aria-label={t('What to search')}>
    {#each shows === 'history' ? [] : roles as [role, title] (role)}
      <button
        class="button quiet small"
        aria-pressed={finder.role === role}
        onclick={choose(() => (finder.role = role))}
      >
        {title}
      </button>
    {/each}
  </div>

  {#if shows === 'tips'}
    <dl class="grow">
      {#each tips as [example, meaning] (example)}
        <dt class="mono">{example}</dt>
        <dd class="faint">{meaning}</dd>
      {/each}
    </dl>
  {:else if shows === 'history'}
    <FileHistory bind:this={list} {session} {revision} />
  {:else}
    <Results bind:this={list} {session} {revision} />
  {/if}

  {#snippet footer()}
    <span class="caption grow" role="status">
      {#if session && finder.hitCount === SEARCH_LIMITS.session}
        {t('{count} results shown. Add a word to narrow them.', { count: finder.hitCount })}
      {:else if session && finder.hitCount > 0}
        {plural(finder.hitCount, '{count} result', '{count} results')}
      {:else if sessionCount > 0}
        {plural(sessionCount, '{count} session', '{count} sessions')}
      {/if}
      {#if !session && phase !== 'current'}{t('(still indexing, so some may be missing)')}{/if}
    </span>
    <span class="caption"><kbd>↵</kbd> {t('Open')}</span>
    {#if shows !== 'history'}<span class="caption"><kbd>F3</kbd> {t('Then the next')}</span>{/if}
  {/snippet}
</Dialog>

<style>
  .query {
    flex: none;
    height: 48px;
    padding: 0 12px 0 16px;
  }
  input {
    height: 100%;
    font-size: 15px;
  }
  .roles {
    padding: 0 12px 8px;
    border-bottom: 1px solid var(--line);

    &:not(:has(button)) {
      padding: 0;
    }
  }
  dl {
    display: grid;
    grid-template-columns: auto auto;
    place-content: center;
    align-items: baseline;
    gap: 10px 20px;
  }
</style>
