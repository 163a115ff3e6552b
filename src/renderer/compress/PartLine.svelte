<!-- A message or a block, in one line. -->
<script lang="ts">
  import type { Part } from '../../core/deletion/parts.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';

  const { part, remark }: { part: Part; remark?: string } = $props();

  const name = $derived.by(() => {
    const tool = part.tool ?? '';
    if (part.image) return t('Image');
    if (part.source === 'tool_call') return t('{tool} call', { tool });
    if (part.source === 'tool_result') return t('{tool} result', { tool });
    return part.source === 'user' ? t('Prompt') : part.source === 'assistant' ? t('Reply') : t('Message');
  });
</script>

<span class="column grow">
  <span class="row">
    <span class="name clip">{name}</span>
    <span class="clip grow faint">{part.excerpt}</span>
    <span class="caption figure">{formatTokens(part.tokens)}</span>
  </span>
  {#if remark}<span class="caption clip" title={remark}>{remark}</span>{/if}
</span>

<style>
  .name {
    flex: none;
    max-width: 40%;
    font-weight: 500;
  }
  .row {
    font-size: 12px;
  }
</style>
