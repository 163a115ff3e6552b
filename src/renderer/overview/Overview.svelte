<!-- What the window shows with no session open. -->
<script lang="ts">
  import { home } from '../library/view.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import NavigationButtons from '../ui/NavigationButtons.svelte';
  import Segments from '../ui/Segments.svelte';
  import LostDrafts from './LostDrafts.svelte';
  import NeedsYou from './NeedsYou.svelte';
  import Recent from './Recent.svelte';
  import Spending from './Spending.svelte';
  import './overview.css';

  const pages = $derived([
    ['work', t('Home')],
    ['spending', t('Spending')],
  ] as const);
</script>

<div class="bar">
  <NavigationButtons />
  <Segments label={t('View')} options={pages} bind:value={home.page} />
</div>

{#key home.page}
  <div class="scroller grow">
    <div class="page column">
      {#if home.page === 'spending'}
        <Spending />
      {:else}
        <NeedsYou />
        <LostDrafts />
        <Recent />
      {/if}
    </div>
  </div>
{/key}

<style>
  .scroller {
    overflow: auto;
  }
  .page {
    gap: 32px;
    max-width: 1080px;
    margin: 0 auto;
    padding: 28px 40px 40px;
  }
</style>
