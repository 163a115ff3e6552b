<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import X from '@lucide/svelte/icons/x';
  import { formatAge } from '../library/age.ts';
  import { lookOf, remedy } from '../library/attention.ts';
  import { housekeeping } from '../library/housekeeping.svelte.ts';
  import { library, titleOf } from '../library/library.svelte.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { navigation } from '../state/navigation.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';

  const [AT_FIRST, MORE] = [5, 25];
  let limit = $state(AT_FIRST);
  const rows = $derived(library.needy);
</script>

<section class="home-section" aria-label={t('Needs you')}>
  <header class="row">
    <h1>{t('Needs you')}</h1>
    <span class="faint figure grow">{rows.length > 0 ? rows.length.toLocaleString('en') : ''}</span>
    {#if rows.length > 1}
      <button class="button quiet small" onclick={() => housekeeping.dismiss(rows)}>{t('Dismiss all')}</button>
    {/if}
  </header>
  {#if rows.length > 0}
    <ul class="framed">
      {#each rows.slice(0, limit) as row (row.handle)}
        {const needs = $derived(library.needs(row).map((attention) => ({ attention, ...lookOf(attention, row) })))}
        {const Icon = $derived(needs[0]?.icon)}
        <li class="row">
          <button class="session row grow" onclick={() => navigation.open(row.handle)}>
            <span class={['icon', needs[0]?.tone]}><Icon /></span>
            <span class="column grow">
              <span class="row">
                <span class="medium clip">{titleOf(row)}</span>
                <span class="tag caption clip">
                  {library.projectName(row.project)} · {formatAge(row.modified, library.now)}
                </span>
              </span>
              <span class="caption clip">
                {#each needs as { attention, tone, title, reason } (attention)}
                  <span class="need"><b class={tone}>{title}</b> {reason}</span>
                {/each}
              </span>
            </span>
          </button>
          {#each needs.filter((need, at) => need.remedy !== needs[at - 1]?.remedy) as need (need.attention)}
            <button class="button small remedy" onclick={() => remedy(need.attention, row)}>{need.remedy}</button>
          {/each}
          <IconButton small icon={X} label={t('Dismiss')} onclick={() => housekeeping.dismiss([row])} />
        </li>
      {/each}
    </ul>
    {#if rows.length > limit}
      <button class="button quiet small" onclick={() => (limit += MORE)}>
        {plural(Math.min(rows.length - limit, MORE), 'Show {count} more', 'Show {count} more')}
      </button>
    {/if}
  {:else if library.status.phase === 'listing'}
    <p class="calm framed row faint">{t('Reading sessions…')}</p>
  {:else}
    <p class="calm framed row faint">
      <CircleCheck />{t('Nothing right now. Sessions that are full, interrupted, failing or damaged appear here.')}
    </p>
  {/if}
</section>

<style>
  li {
    padding-right: 10px;
  }
  .session {
    gap: 12px;
    padding: 9px 12px;
  }
  span.icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border-radius: 7px;
    background: var(--wash);
    color: var(--tone);
  }
  .need {
    margin-right: 12px;
  }
  b {
    margin-right: 2px;
    color: var(--tone);
    font-weight: 500;
  }
  .remedy {
    min-width: 76px;
  }
  .calm {
    padding: 14px 16px;

    :global(.lucide) {
      color: var(--accent);
    }
  }
</style>
