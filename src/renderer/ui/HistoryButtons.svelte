<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { history } from '../state/history.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
</script>

<div>
  <button class="button quiet icon" title={t('Back')} disabled={!history.canGoBack} onclick={() => history.go(-1)}>
    <ArrowLeft />
  </button>
  <button class="button quiet icon" title={t('Forward')} disabled={!history.canGoForward} onclick={() => history.go(1)}>
    <ArrowRight />
  </button>
</div>

<style>
  div {
    display: flex;
  }
</style>
