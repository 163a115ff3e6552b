<!-- A block's summary. A click on it recalls the originals. -->
<script lang="ts">
  import type { BlockFace } from '../../core/context/blocks.ts';
  import { showControls } from '../../core/transcript/text.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { tray } from '../state/tray.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import Markdown from './Markdown.svelte';
  import { getReading } from './reading.svelte.ts';
  import Restore from './Restore.svelte';

  interface Props {
    block: BlockFace & { tokens: number };
    /** The text that is sent, to show in place of the bare summary. */
    text?: string;
    remark?: string;
    restorable?: boolean;
  }
  const { block, text, remark, restorable = false }: Props = $props();
  const reading = getReading();

  function recallOnClick({ target }: MouseEvent): void {
    if (!(target as Element).closest('a, button') && getSelection()?.isCollapsed) reading.recall(block);
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
<div class="block column" role="group" aria-label={t('Block {id}', { id: block.blockId })} onclick={recallOnClick}>
  <div class="row">
    <Glyph name="commit" />
    <strong class="clip">{block.topic || t('Summary')}</strong>
    <span class="caption mono grow">{block.blockId}</span>
    <span class="caption figure" title={t('Tokens before and after')}>
      {formatTokens(block.originalTokens)} → {formatTokens(block.tokens)}
    </span>
  </div>
  {#if text === undefined}<Markdown text={block.summary} />{:else}<p class="as-typed">{showControls(text)}</p>{/if}
  <div class="row wraps actions">
    <button class="button small" onclick={() => reading.recall(block)}>
      {plural(block.entries.length, 'Show {count} original', 'Show {count} originals')}
    </button>
    {#if restorable}<Restore change={{ kind: 'restore', blockId: block.blockId }} />
      <button class="button small" onclick={() => tray.addBlock(reading.session, block)}>
        {t('Add to the tray')}
      </button>{/if}
    {#if remark}<span class="caption">{remark}</span>{/if}
  </div>
</div>

<style>
  .block {
    gap: 6px;
    padding: 10px 14px 12px;
    border: 1px solid color-mix(in srgb, var(--block) 22%, transparent);
    border-radius: var(--radius-large);
    background: var(--block-wash);
    cursor: pointer;
  }
  .block:hover {
    border-color: var(--block);
  }
  .grow {
    min-width: auto;
  }
  .actions {
    margin-top: 2px;
  }
</style>
