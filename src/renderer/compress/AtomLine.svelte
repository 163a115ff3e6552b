<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Image from '@lucide/svelte/icons/image';
  import Lock from '@lucide/svelte/icons/lock';
  import { PROTECTIONS, refOf } from '../../core/context/atoms.ts';
  import type { AtomRow } from '../../core/draft/timeline.ts';
  import { Kind } from '../../core/session/skeleton.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  interface Props {
    bench: Workbench;
    atom: AtomRow;
    at: number;
    /** For a prompt, the last atom of its turn. */
    turnEnd?: number;
  }
  const { bench, atom, at, turnEnd }: Props = $props();

  /** An atom of this many tokens fills its size bar. */
  const LARGE = 8000;

  const owner = $derived(bench.owners[at]);
  const deleted = $derived(bench.deleted.get(at));
  const isFirst = $derived(owner >= 0 && bench.owners[at - 1] !== owner);
  const isLast = $derived(owner >= 0 && bench.owners[at + 1] !== owner);
  const isActive = $derived(owner >= 0 && bench.ranges[owner]?.key === bench.active?.key);
  const lead = $derived(atom.blockId ?? (atom.kind === 'bash' ? '' : atom.tools.join(' ')));
  const wordless = $derived.by(() => {
    if (bench.session.skeleton.kind[atom.entries[0]] === Kind.system) return t('System prompt');
    return atom.unsent ? t('Stopped before any output') : t('No text');
  });
  const toggle = (): void => bench.toggleExpanded({ first: at, last: at });
</script>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<div
  class={[
    'atom row',
    atom.kind,
    {
      ranged: owner >= 0,
      active: isActive,
      first: isFirst,
      last: isLast,
      gone: deleted?.whole,
      cursor: bench.cursor === at,
    },
  ]}
  ondblclick={toggle}
>
  <span class="fate">
    {#if owner >= 0}
      <span class="range">d{owner + 1}</span>
    {:else if deleted || bench.trimmed.has(at)}
      <span class="deleted">{deleted?.whole ? t('DELETE') : t('TRIM')}</span>
    {:else}
      {t('KEEP')}
    {/if}
  </span>
  {#if isFirst}<span class="edge" data-edge="first" title={t('Drag to move the start')}></span>{/if}
  {#if isLast}<span class="edge" data-edge="last" title={t('Drag to move the end')}></span>{/if}

  {#if atom.blockId}<Glyph name="commit" />{:else if atom.failed}<Glyph name="error" />{/if}
  {#if lead}<span class="lead mono clip">{lead}</span>{/if}
  <span class="words clip grow">{atom.preview || wordless}</span>
  {#if atom.images > 0}<span class="faint mark" title={t('Holds an image')}><Image /></span>{/if}
  {#if atom.protection && !atom.blockId}
    {const why = $derived(t('Can’t compress: {reason}', { reason: say(PROTECTIONS[atom.protection]) }))}
    <span class="faint mark" role="img" aria-label={why} title={why}><Lock /></span>
  {/if}
  {#if turnEnd !== undefined}
    <span class="caption figure turn">
      {t('{tokens} in turn', { tokens: formatTokens(bench.tokensIn({ first: at, last: turnEnd })) })}
    </span>
  {/if}
  <span class="size caption figure" style:--share={Math.min(atom.tokens / LARGE, 1) ** 0.7}>
    {formatTokens(atom.tokens)}
  </span>
  <span class="ref caption mono">{refOf(at)}</span>
  <button class="more faint" tabindex="-1" aria-label={t('Show or hide the content')} onclick={toggle}>
    <ChevronRight />
  </button>
</div>

<style>
  .atom {
    position: relative;
    gap: 6px;
    height: 28px;
    padding-right: 4px;
    color: var(--text-soft);
    cursor: default;
    user-select: none;
  }
  .atom:hover {
    background: var(--hover);
  }
  .user {
    box-shadow: inset 0 1px var(--line);
    color: var(--text);
    font-weight: 550;
  }
  .active {
    background: var(--draft-wash);
  }
  :global([aria-selected='true']) > .atom {
    background: var(--accent-wash);
  }
  :global(.atoms:focus-visible) .cursor {
    outline: 1.5px solid var(--accent);
    outline-offset: -1.5px;
  }
  .fate {
    flex: none;
    width: 54px;
    padding-left: 14px;
    color: var(--text-faint);
    font-size: 9.5px;
    font-weight: 500;
    letter-spacing: 0.03em;
    white-space: nowrap;
  }
  .range {
    color: var(--draft);
    font-size: 11px;
    font-weight: 600;
  }
  .deleted {
    color: var(--danger);
    font-weight: 600;
  }
  .ranged::before {
    position: absolute;
    inset: 0 auto 0 5px;
    width: 3px;
    background: var(--draft-mark);
    content: '';
  }
  .first::before {
    top: 3px;
  }
  .last::before {
    bottom: 3px;
  }
  .edge {
    position: absolute;
    left: 0;
    width: 54px;
    height: 10px;
    background: linear-gradient(var(--draft-mark) 0 0) 5px 2px / 8px 2px no-repeat;
    cursor: ns-resize;
  }
  .edge:hover {
    background-size: 44px 2px;
  }
  .edge[data-edge='first'] {
    top: 0;
  }
  .edge[data-edge='last'] {
    bottom: 0;
    scale: 1 -1;
  }
  .gone :is(.lead, .words) {
    text-decoration: line-through var(--danger);
  }
  .lead {
    flex: none;
    max-width: 35%;
    color: var(--text);
    font-size: 11.5px;
  }
  .compressed .lead {
    color: var(--block);
  }
  :is(.tool_exchange, .bash) .words {
    color: var(--text-faint);
    font-size: 12px;
  }
  .mark {
    display: flex;
    scale: 0.85;
  }
  .size {
    flex: none;
    width: 54px;
    padding-right: 24px;
    background: linear-gradient(var(--line-strong) 0 0) 34px 50% / calc(1px + var(--share) * 19px) 5px no-repeat;
    color: var(--text-soft);
    font-weight: 400;
    text-align: right;
  }
  .turn,
  .ref {
    font-weight: 400;
  }
  .ref {
    font-size: 10.5px;
  }
  .more {
    display: flex;
    opacity: 0;
  }
  .atom:hover .more,
  :global([aria-expanded='true']) .more {
    opacity: 1;
  }
  :global([aria-expanded='true']) .more {
    rotate: 90deg;
  }
  @container (width < 430px) {
    .turn {
      display: none;
    }
  }
</style>
