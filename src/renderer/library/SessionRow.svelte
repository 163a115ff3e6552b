<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import Pin from '@lucide/svelte/icons/pin';
  import PinOff from '@lucide/svelte/icons/pin-off';
  import type { Item } from '../../core/library/arrange.ts';
  import { inPi } from '../state/in-pi.svelte.ts';
  import { isActive } from '../../core/library/attention.ts';
  import PiMark from '../companion/PiMark.svelte';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatCost, formatMoment, formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { formatAge } from './age.ts';
  import { lookOf } from './attention.ts';
  import { library, tidyPath, titleOf } from './library.svelte.ts';
  import { grouped } from './view.svelte.ts';
  import WindowShare from './WindowShare.svelte';

  const { item, ontoggle }: { item: Extract<Item, { type: 'session' }>; ontoggle: () => void } = $props();
  const { row, kind } = $derived(item);
  const pinned = $derived(library.pins.has(row.handle));
  const project = $derived(pinned || !grouped.value ? library.projectName(row.project) : '');
  const shortModel = $derived(row.model.replace(/^.*\/|claude-|-\d{8}$/g, ''));

  function only(action: () => unknown): (event: Event) => void {
    return (event) => {
      event.stopPropagation();
      action();
    };
  }
</script>

{#snippet mark(name: 'draft' | 'commit', title: string)}
  <span class="mark" role="img" aria-label={title} {title}><Glyph {name} size={12} /></span>
{/snippet}

<div class="session" style:margin-left="{Math.min(item.depth, 4) * 12}px">
  <span class="gutter faint">
    {#if item.children > 0}
      <button
        class={['mark fold', { open: item.open }]}
        tabindex="-1"
        aria-label={item.open ? t('Hide forks and subagent runs') : t('Show forks and subagent runs')}
        onclick={only(ontoggle)}
      >
        <ChevronRight />
      </button>
    {:else if kind}
      {const title = $derived(kind === 'fork' ? t('Fork') : t('Subagent run'))}
      <span class="mark" role="img" aria-label={title} {title}>
        {#if kind === 'fork'}<CornerDownRight />{:else}<Bot />{/if}
      </span>
    {/if}
  </span>
  <div class="row top">
    <span class={['title clip grow', { faint: !row.title }]} title="{titleOf(row)}&#10;{tidyPath(row.path)}">
      {titleOf(row)}
    </span>
    {#each library.needs(row).slice(0, 1) as attention (attention)}
      {const look = $derived(lookOf(attention, row))}
      <span class={['mark need', look.tone]} role="img" aria-label={look.title} title={look.reason}><look.icon /></span>
    {/each}
    {#if library.hasDraft(row)}{@render mark('draft', t('Has a draft'))}{/if}
    {#if row.committed}{@render mark('commit', t('Has a commit'))}{/if}
    {#if inPi(row.handle)}
      <PiMark session={row.handle} brief />
    {:else if isActive(row, library.now)}
      <span class="active" role="img" aria-label={t('Active now')} title={t('Active now')}></span>
    {/if}
    <span class="age caption figure" title={formatMoment(row.modified)}>{formatAge(row.modified, library.now)}</span>
    <button
      class="pin mark caption"
      tabindex="-1"
      aria-label={pinned ? t('Unpin') : t('Pin')}
      title={pinned ? t('Unpin') : t('Pin')}
      onclick={only(() => library.togglePin(row.handle))}
    >
      {#if pinned}<PinOff />{:else}<Pin />{/if}
    </button>
  </div>
  <div class="row wraps facts caption figure">
    <WindowShare {row} />
    <span class="mark" title={plural(row.messageCount, '{count} message', '{count} messages')}>
      <MessageSquare />{formatTokens(row.messageCount)}
    </span>
    {#if row.branches > 1}
      <span class="mark" title={plural(row.branches, '{count} branch', '{count} branches')}>
        <GitBranch />{formatTokens(row.branches)}
      </span>
    {/if}
    {#if row.cost > 0}<span title={t('Cost')}>{formatCost(row.cost)}</span>{/if}
    <span class="origin clip" title={row.model}>{[project, shortModel].filter(Boolean).join(' · ')}</span>
  </div>
</div>

<style>
  .session {
    display: grid;
    grid-template: 19px 17px / 18px minmax(0, 1fr);
    padding: 5px 8px 5px 4px;
  }
  .gutter {
    display: grid;
    grid-row: span 2;
    place-content: center start;
    height: 19px;
  }
  .top {
    gap: 5px;
  }
  /* What does not fit wraps out of sight, whole. */
  .facts {
    align-content: start;
    overflow: hidden;
  }
  .origin {
    flex: 1 0 44px;
    font-variant-numeric: normal;
    text-align: right;
  }
  .mark {
    --icon: 13px;
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
  }
  .facts .mark {
    --icon: 11px;
  }
  .need {
    color: var(--tone);
  }
  .fold.open {
    rotate: 90deg;
  }
  .active {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--accent);
  }
  .pin {
    display: none;
    padding: 3px 0 3px 4px;
  }
  .session:hover .pin {
    display: inline-flex;
  }
</style>
