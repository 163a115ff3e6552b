<!-- The plan as a whole: what leaves, what is certain to stay, and where to look first. -->
<script lang="ts">
  import { obeys } from '../../core/agents/agents.ts';
  import type { ListedChange } from '../../core/draft/listed-changes.ts';
  import { sumOf } from '../../core/figures.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import ChangeLinks from './ChangeLinks.svelte';
  import { GLYPH_OF } from './words.ts';

  const { bench }: { bench: Workbench } = $props();
  const { changes, figures } = $derived(bench);

  const countOf = (way: ListedChange['way'], count: number): string =>
    ({
      trimmed: t('{count} trimmed', { count }),
      deleted: t('{count} deleted', { count }),
      summary: plural(count, '{count} summary', '{count} summaries'),
    })[way];

  const ways = $derived(
    (['trimmed', 'deleted', 'summary'] as const).flatMap((way) => {
      const own = changes.all.filter((change) => change.way === way);
      const saved = sumOf(own, (change) => figures.before(change) - figures.after(change));
      return own.length > 0 ? { way, count: own.length, saved } : [];
    }),
  );
  /** What leaves with no change of its own. */
  const thinking = $derived(figures.outlook.before - figures.outlook.after - sumOf(ways, ({ saved }) => saved));
  const prompts = $derived(bench.atoms.flatMap(({ kind }, at) => (kind === 'user' ? at : [])));
  const leaving = $derived(prompts.filter((at) => changes.byAtom[at]).length);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="overview column grow" tabindex="0" role="region" aria-label={t('The whole plan')}>
  {#each bench.sizing.notes as note (note.text)}<p class="notice tone-draft">{say(note)}</p>{/each}
  {#if bench.mode !== 'standard'}<p class="notice">{t('Critical overflow: old prompts can be deleted too.')}</p>{/if}

  <div class="sides">
    <section>
      <h3>{t('What leaves')}</h3>
      <ul>
        {#each ways as { way, count, saved } (way)}
          <li class="row">
            <Glyph name={GLYPH_OF[way]} /><span class="grow">{countOf(way, count)}</span>
            <span class="figure">{saved < 0 ? '+' : '−'}{formatTokens(Math.abs(saved))}</span>
          </li>
        {:else}
          <li>{t('There is nothing here to take.')}</li>
        {/each}
        {#if thinking > figures.outlook.before / 100}
          <li class="row" title={t('This model’s thinking goes once anything before it changes.')}>
            <Glyph name="reply" /><span class="grow">{t('Thinking after a change')}</span>
            <span class="figure">−{formatTokens(thinking)}</span>
          </li>
        {/if}
      </ul>
    </section>
    <section>
      <h3>{t('What is certain')}</h3>
      <ul class="certain">
        {#if leaving > 0}
          <li class="warning">
            {plural(
              leaving,
              '{count} prompt of {total} changes or leaves.',
              '{count} prompts of {total} change or leave.',
              { total: prompts.length },
            )}
          </li>
        {:else if prompts.length > 0}
          <li>
            {plural(
              prompts.length,
              'Your prompt stays word for word.',
              'All {count} of your prompts stay word for word.',
            )}
          </li>
        {/if}
        <li>{t('Outside summaries nothing is reworded, and cut lines leave a marker.')}</li>
        <li>
          {obeys(bench.session.agent, 'restores')
            ? t('Every original stays in the file, and the commit can be undone.')
            : t('A commit only appends. Every original stays in the file.')}
        </li>
      </ul>
    </section>
  </div>

  {#if changes.worthALook.length > 0}
    <section>
      <h3 class="row wraps">
        {t('Worth a look')}<span class="caption">{t('Nobody can know what the model will need next.')}</span>
      </h3>
      <ChangeLinks {bench} changes={changes.worthALook} />
    </section>
  {:else if changes.all.length > 0}
    <section>
      <h3>{plural(changes.all.length, '{count} change', '{count} changes')}</h3>
      <ChangeLinks {bench} changes={changes.all} />
    </section>
  {/if}
</div>

<style>
  .overview {
    gap: 16px;
    padding: 14px 16px;
    overflow-y: auto;
  }
  .sides {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    gap: 32px;
  }
  h3 {
    align-items: baseline;
    gap: 0 10px;
    margin-bottom: 6px;
  }
  ul {
    display: grid;
    gap: 3px;
    color: var(--text-soft);
  }
  .warning {
    color: var(--draft);
    font-weight: 500;
  }
</style>
