<!-- Switches between the branches that part at a row. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import { t } from '../state/i18n.svelte.ts';
  import IconButton from '../ui/IconButton.svelte';

  const { at, count, onstep }: { at: number; count: number; onstep: (step: number) => void } = $props();
</script>

<div class="siblings soft medium row">
  <GitBranch />
  <span class="figure">{t('Branch {number} of {count}', { number: at + 1, count })}</span>
  <span class="buttons">
    <IconButton small icon={ChevronLeft} label={t('Previous branch')} onclick={() => onstep(-1)} />
    <IconButton small icon={ChevronRight} label={t('Next branch')} onclick={() => onstep(1)} />
  </span>
  <span class="rule"></span>
</div>

<style>
  .siblings {
    gap: 6px;
    margin: 6px 0 -4px;
    font-size: 12px;
  }
</style>
