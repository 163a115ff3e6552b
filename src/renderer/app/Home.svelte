<script lang="ts">
  import icon from '../ui/icon.svg';
  import { t } from '../state/i18n.svelte.ts';
  import Empty from '../ui/Empty.svelte';
  import { library } from '../library/library.svelte.ts';
  import Roots from '../library/Roots.svelte';
  import LostDrafts from '../overview/LostDrafts.svelte';
  import Overview from '../overview/Overview.svelte';
</script>

{#if library.rows.length > 0}
  <Overview />
{:else if library.status.phase === 'listing'}
  <Empty busy title={t('Looking for sessions…')} />
{:else}
  <div class="welcome column">
    <img src={icon} alt="" width="52" height="52" />
    <h1>{t('No sessions found')}</h1>
    <p class="faint">{t('Coppice looked in these folders. New sessions appear as Pi writes them.')}</p>
    <Roots />
    <div class="row">
      <button class="button primary" onclick={() => library.showSample(true)}>{t('Open the sample library')}</button>
      <button class="button" onclick={() => library.addFolder()}>{t('Add a folder…')}</button>
    </div>
    <LostDrafts />
  </div>
{/if}

<style>
  .welcome {
    gap: 12px;
    width: min(540px, 100%);
    margin: auto;
    padding: 24px 24px 64px;
    overflow: auto;
  }
  h1 {
    font-size: 20px;
    letter-spacing: -0.01em;
  }
  .row {
    margin-top: 4px;
  }
</style>
