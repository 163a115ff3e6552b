<!-- What the model would get at the selected entry, and where its tokens are. -->
<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import { backend } from '../state/backend.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { formatTokens } from '../ui/format.ts';
  import ContextRows from './ContextRows.svelte';
  import { extensionWarning } from './needs-extension.ts';
  import SizeChart from './SizeChart.svelte';
  import Treemap from './Treemap.svelte';

  const { session }: { session: OpenSession } = $props();

  /** A held arrow key moves the selection faster than contexts are built, so only the latest waiting one is. */
  let building: Promise<unknown> = Promise.resolve();
  const context = new Query(() => {
    const asked = { view: session.view, leaf: session.selected };
    const answer = building.then(() =>
      asked.leaf === session.selected ? Promise.all([backend.modelView(asked), backend.shares(asked)]) : undefined,
    );
    building = answer.catch(() => undefined);
    return answer;
  });
  const view = $derived(context.value?.[0]);
  const sent = $derived(view?.rows.filter((row) => 'entry' in row).length ?? 0);
  const warning = $derived(view && extensionWarning(view.rows));
  let rows: ContextRows | undefined = $state();
</script>

<div class="frame grow">
  <div class="layout">
    <div class="column grow">
      {#if context.error}
        <Empty title={t('This context cannot be shown')} error={context.error} />
      {:else if !view}
        <Empty busy title={t('Building the context…')} />
      {:else if view.rows.length === 0}
        <Empty icon={Eye} title={t('The model gets nothing yet')} text={t('Select a later entry in the tree.')} />
      {:else}
        <header class="bar low" aria-busy={context.loading}>
          <h2
            class="figure"
            title={view.recorded
              ? t('Scaled to the usage that the provider recorded')
              : t('Estimated as characters ÷ 4')}
          >
            {t('{tokens} tokens', { tokens: formatTokens(view.tokens) })}
          </h2>
          <span class="faint grow clip">
            {session.selected === session.tip
              ? plural(sent, '{count} message in the next request', '{count} messages in the next request')
              : plural(sent, '{count} message at the selected entry', '{count} messages at the selected entry')}
          </span>
          {#if session.selected !== session.leaf}
            <button class="button small" onclick={() => session.select(session.leaf)}>{t('Go to the end')}</button>
          {/if}
        </header>
        {#if warning}<p class="notice wide tone-info">{warning}</p>{/if}
        <ContextRows bind:this={rows} {session} rows={view.rows} restorable={session.selected === session.leaf} />
      {/if}
    </div>
    {#if session.branch.length > 0}
      <div class="figures">
        <SizeChart {session} />
        <Treemap shares={context.value?.[1]} onpick={(entry) => rows?.show(entry)} />
      </div>
    {/if}
  </div>
</div>

<style>
  .frame {
    container-type: size;
  }
  .layout {
    display: flex;
    height: 100%;
  }
  .bar.low {
    padding: 0 12px 0 26px;
  }
  .figures {
    display: grid;
    flex: none;
    grid-template: 180px minmax(0, 1fr) / minmax(0, 1fr);
    gap: 14px;
    width: clamp(280px, 32cqw, 440px);
    padding: 6px 14px 14px;
    border-left: 1px solid var(--line);
    background: var(--surface-side);
  }
  @container (width < 720px) {
    .layout {
      flex-direction: column-reverse;
    }
    .figures {
      grid-template: 160px / minmax(0, 2fr) minmax(0, 3fr);
      gap: 20px;
      width: auto;
      padding: 8px 16px 10px 20px;
      border-bottom: 1px solid var(--line);
      border-left: 0;
    }
  }
</style>
