<!-- A row of the aligned view. -->
<script lang="ts">
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import { withoutEscapes } from '../../core/transcript/text.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import { whyItStays, type RowAction } from './line-actions.ts';
  import type { LineRow } from './line-rows.ts';
  import { nameOfPart } from './words.ts';

  interface Props {
    id: string;
    row: LineRow;
    action?: RowAction;
    isCursor: boolean;
    onpoint: () => void;
    onact: () => void;
    onunfold: () => void;
  }
  const { id, row, action, isCursor, onpoint, onact, onunfold }: Props = $props();

  /** Of a longer line, the start is shown. */
  const MOST_CHARS = 1200;

  const goes = $derived('goes' in row ? row.goes : row.isGone);
</script>

{#snippet words(text: string)}
  {withoutEscapes(text.slice(0, MOST_CHARS)).toWellFormed()}{#if text.length > MOST_CHARS}<i>
      {t('… {count} more characters', { count: (text.length - MOST_CHARS).toLocaleString('en') })}
    </i>{/if}
{/snippet}

{#snippet button()}
  {#if action}<button class="act button quiet small" tabindex="-1" onclick={onact}>{action.title}</button>{/if}
{/snippet}

<!-- svelte-ignore a11y_interactive_supports_focus -->
<div {id} role="row" class={[row.kind, { goes, cursor: isCursor }]} onpointerdown={onpoint}>
  <div role="gridcell" class="cell">
    {#if row.kind === 'block'}
      <strong>{nameOfPart(row.content)}</strong>
      <span class="caption figure">{formatTokens(row.content.tokens)}</span>
      {#if row.isGone}<span class="chip tone-danger">{t('leaves')}</span>{/if}
      <span class="why caption clip grow" title={whyItStays(row)}>{whyItStays(row)}</span>
      {@render button()}
    {:else if row.kind === 'argument'}
      <span class="mono faint">{row.label}:</span>
    {:else if row.kind === 'line'}
      {const line = $derived(row.lines[row.from - 1])}
      <span class="number mono" aria-hidden="true">{row.lines.length > 1 ? row.from : ''}</span>
      <span class="sign mono">
        {#if goes}<span role="img" aria-label={t('leaves')}>−</span>{/if}
        {#if action}
          <button tabindex="-1" aria-label={action.title} title={action.title} onclick={onact}>
            {#if action.does === 'keep'}<Plus />{:else}<Minus />{/if}
          </button>
        {/if}
      </span>
      <!-- prettier-ignore -->
      <span class={['text as-typed grow', { mono: row.content.source !== 'assistant' && row.content.source !== 'user' }]}>{#if row.label}<span class="faint">{row.label}:&nbsp;</span>{/if}{#if row.column}<span class="head">{@render words(line.slice(0, row.column))}</span>{/if}{@render words(line.slice(row.column ?? 0))}</span>
    {:else}
      {const count = $derived(row.to - row.from + 1)}
      <span class="count figure">
        {goes
          ? plural(count, '{count} line cut', '{count} lines cut')
          : plural(count, '{count} line stays', '{count} lines stay')}
      </span>
      <span class="names clip grow" title={row.kind === 'cut' ? row.names.join(' ') : undefined}>
        {#if row.kind === 'cut' && row.names.length > 0}{t('The marker names {names}', {
            names: row.names.join(' '),
          })}{/if}
      </span>
      {#if row.kind === 'fold' || row.hidden > 0}
        <button class="button quiet small" tabindex="-1" onclick={onunfold}>{t('Show')}</button>
      {/if}
      {@render button()}
    {/if}
  </div>
</div>

<style>
  .cell {
    display: flex;
    align-items: center;
    min-width: 0;
    padding-right: 8px;
  }
  .block .cell {
    gap: 8px;
    height: 30px;
    padding-left: 16px;
    border-block: 1px solid var(--line);
    margin-top: -1px;
    background: var(--surface-side);
    font-size: 12px;
  }
  .why {
    text-align: right;
    visibility: hidden;
  }
  :is(.block:hover, :global(:focus-visible) .cursor) .why {
    visibility: visible;
  }
  .act {
    min-width: 62px;
  }
  /* Only what goes calls for a decision. */
  :is(.block, .fold):not(.goes, :hover, :global(:focus-visible) .cursor) .act {
    opacity: 0;
  }
  .argument .cell {
    padding: 2px 0 0 68px;
  }
  .line .cell {
    align-items: start;
    line-height: 20px;
  }
  .line.goes,
  .argument.goes,
  .cut {
    background: color-mix(in srgb, var(--danger-wash) 70%, transparent);
  }
  .line:hover {
    background-image: linear-gradient(var(--hover), var(--hover));
  }
  .number {
    flex: none;
    width: 44px;
    color: var(--text-faint);
    font-size: 11px;
    text-align: right;
    user-select: none;
  }
  .sign {
    --icon: 13px;
    position: relative;
    flex: none;
    width: 24px;
    height: 20px;
    color: var(--danger);
    text-align: center;
    user-select: none;
  }
  .sign button {
    position: absolute;
    inset: 1px 3px;
    display: grid;
    place-items: center;
    border-radius: 4px;
    background: var(--accent);
    color: var(--on-accent);
    opacity: 0;
  }
  .line:hover .sign button {
    opacity: 1;
  }
  .text {
    min-height: 20px;
    tab-size: 2;
  }
  .goes .text {
    color: var(--text-soft);
  }
  .head {
    padding-block: 2px;
    background: var(--surface);
    color: var(--text);
  }
  :is(.cut, .fold) .cell {
    height: 26px;
    padding-left: 68px;
    color: var(--text-faint);
    font-size: 12px;
  }
  .count::before {
    margin: 0 9px 0 -18px;
    content: '⋮';
  }
  .cut .count {
    color: var(--danger);
    font-weight: 500;
  }
  .names {
    padding: 0 10px;
  }
</style>
