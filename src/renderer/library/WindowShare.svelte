<!-- How full a session's context is, or its size where the model's window is not known. -->
<script lang="ts">
  import { FULL_SHARE } from '../../core/library/attention.ts';
  import type { LibraryRow } from '../../core/library/row.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import { windowShare } from './attention.ts';
  import { library } from './library.svelte.ts';

  const { row }: { row: LibraryRow } = $props();
  const window = $derived(library.windowOf(row));
  const share = $derived(row.context / window);
</script>

{#if row.context > 0 && window > 0}
  <span class={['share figure', { full: share >= FULL_SHARE, over: share > 1 }]} title={windowShare(row)}>
    <span class="meter"><span style:width="{Math.min(100 * share, 100)}%"></span></span>
    {Math.round(100 * share)}%
  </span>
{:else if row.context > 0}
  <span class="figure" title={t('Tokens in the next request')}>{formatTokens(row.context)}</span>
{/if}

<style>
  .share {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 5px;
  }
  .full {
    color: var(--draft);
    font-weight: 500;
  }
  .over {
    color: var(--danger);
  }
  .meter {
    width: var(--track, 24px);
    height: 4px;
    background: var(--line-strong);

    span {
      background: currentColor;
    }
  }
</style>
