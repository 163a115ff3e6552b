<!-- The sessions that read or changed a file, and beside them the turns of one. The search field has the keys. -->
<script lang="ts">
  import FileSearch from '@lucide/svelte/icons/file-search';
  import type { FileUse } from '../../core/contract/library.ts';
  import { projectOf } from '../../core/library/row.ts';
  import { formatAge } from '../library/age.ts';
  import { library, tidyPath, titleOf } from '../library/library.svelte.ts';
  import { backend } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import Option from '../ui/Option.svelte';
  import FileTurns from './FileTurns.svelte';
  import { finder } from './finder.svelte.ts';

  /** `revision` changes whenever the answer may have. */
  const { session, revision }: { session?: string; revision: unknown } = $props();

  const STEP = 100;
  let turns: FileTurns | undefined = $state();
  let limit = $state(STEP);
  let chosenKey: string | undefined = $state();

  const answer = new Query(() => {
    void revision;
    return backend.fileHistory({ query: finder.text });
  });

  const keyOf = ({ session, name }: FileUse): string => `${session} ${name}`;
  const projectIn = ({ session }: FileUse): string => projectOf(library.byHandle.get(session)?.project ?? '');
  const fileOf = (use: FileUse): string => `${projectIn(use)}\0${use.name}`;

  /** A name can fit several files. Each has its own part of the list, where those who changed it come first. */
  const uses = $derived.by(() => {
    const all = (answer.value ?? []).filter((use) => !session || use.session === session);
    const changersFirst = all.toSorted((a, b) => Number(b.edits > 0) - Number(a.edits > 0));
    return [...Map.groupBy(changersFirst, fileOf).values()].flat();
  });
  const chosen = $derived(uses.find((use) => keyOf(use) === chosenKey) ?? uses.at(0));
  const cursor = $derived(chosen ? uses.indexOf(chosen) : 0);

  function deeds({ edits, reads }: FileUse): string {
    const changed = edits > 0 ? plural(edits, '{count} edit', '{count} edits') : '';
    return [changed, reads > 0 ? plural(reads, '{count} read', '{count} reads') : ''].filter(Boolean).join(' · ');
  }

  export function move(step: number): void {
    const next = uses.at((cursor + step) % uses.length);
    chosenKey = next && keyOf(next);
    limit = Math.max(limit, cursor + 2);
  }

  export function enter(): void {
    turns?.openFirst();
  }

  export function activeId(): string | undefined {
    return chosen && `search-line-${cursor}`;
  }
</script>

{#if answer.error}
  <Empty title={t('This search cannot be run')} error={answer.error} />
{:else if chosen}
  <div class="history grow">
    <div
      id="search-results"
      role="listbox"
      tabindex="-1"
      aria-label={t('Sessions that read or changed the file')}
      onmousedown={(event) => event.preventDefault()}
      onscroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        if (scrollTop + 2 * clientHeight > scrollHeight && limit < uses.length) limit += STEP;
      }}
    >
      {#each uses.slice(0, limit) as use, at (keyOf(use))}
        {const row = $derived(library.byHandle.get(use.session))}
        {#if at === 0 || fileOf(uses[at - 1]) !== fileOf(use)}
          <div class="file row" aria-hidden="true" title={use.name}>
            <span class="name mono clip"><bdi>{tidyPath(use.name)}</bdi></span>
            <span class="tag caption clip">{library.projectName(projectIn(use))}</span>
          </div>
        {/if}
        <Option
          id="search-line-{at}"
          selected={at === cursor}
          onclick={() => (chosenKey = keyOf(use))}
          ondblclick={enter}
        >
          <div class="clip">{row ? titleOf(row) : use.path}</div>
          <div class="row caption figure">
            <span class={['grow', { changed: use.edits > 0 }]}>{deeds(use)}</span>
            {#if library.archived.has(use.session)}{t('Archived')} ·{/if}
            {formatAge(use.time, library.now)}
          </div>
        </Option>
      {/each}
    </div>
    {#key keyOf(chosen)}<FileTurns bind:this={turns} use={chosen} />{/key}
  </div>
{:else if answer.loading}
  <Empty busy title={t('Searching…')} />
{:else}
  <Empty
    icon={FileSearch}
    title={t('No session read or changed such a file')}
    text={t('Give its whole name, with as much of its path as you like. Changes made through the shell are not seen.')}
  />
{/if}

<style>
  .history {
    display: grid;
    grid-template: 100% / 300px minmax(0, 1fr);
  }
  [role='listbox'] {
    border-right: 1px solid var(--line);
    background: var(--surface-side);
  }
  .file {
    justify-content: space-between;
    padding: 6px 10px;

    &:not(:first-child) {
      margin-top: 8px;
    }
  }
  /* A long path loses its start. */
  .name {
    direction: rtl;
    font-weight: 600;
  }
  .changed {
    color: var(--accent);
  }
</style>
