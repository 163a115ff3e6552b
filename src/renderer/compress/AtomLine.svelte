<!-- A row of the list. A prompt's row heads its turn, and has the figures of all of it. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Image from '@lucide/svelte/icons/image';
  import Lock from '@lucide/svelte/icons/lock';
  import Pin from '@lucide/svelte/icons/pin';
  import { PROTECTIONS } from '../../core/context/atoms.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { plural, say, t } from '../state/i18n.svelte.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { deleteAtoms } from './deletion-actions.ts';
  import { keepAtoms, workIn } from './range-actions.ts';
  import Sizes from './Sizes.svelte';
  import { GLYPH_OF, leadOf, nameOfWay, wordsOf } from './words.ts';

  const { bench, at, largest }: { bench: Workbench; at: number; largest: { turn: number; atom: number } } = $props();
  const { folds, figures, changes, selection } = $derived(bench);

  const atom = $derived(bench.atoms[at]);
  const turn = $derived(folds.turnOf[at]);
  const isHead = $derived(turn.first === at);
  const hasWork = $derived(isHead && turn.last > at);
  const isOpen = $derived(folds.isOpen(at));
  const change = $derived(changes.byAtom[at]);
  const owner = $derived(bench.owners[at]);
  const isFirst = $derived(owner >= 0 && bench.owners[at - 1] !== owner);
  const isLast = $derived(owner >= 0 && bench.owners[folds.lastUnder(at) + 1] !== owner);
  const isSummarised = $derived(owner >= 0 && !isFirst);

  /** What the row's figures and buttons are about. */
  const subject = $derived(isHead ? turn : isFirst && change ? change : { first: at, last: at });
  const before = $derived(figures.before(subject));
  const after = $derived(isSummarised && !isHead ? before : figures.after(subject));
  const inTurn = $derived(hasWork ? changes.within(turn).length : 0);
  const guard = $derived(changes.guards.get(at));
  const lead = $derived(leadOf(atom));
  const share = (tokens: number): number => Math.min(tokens / (isHead ? largest.turn : largest.atom), 1) ** 0.6;
</script>

<!-- svelte-ignore a11y_interactive_supports_focus -->
<div
  id="atom-{at}"
  role="treeitem"
  aria-level={isHead ? 1 : 2}
  aria-selected={selection !== undefined && selection.first <= at && at <= selection.last}
  aria-expanded={hasWork ? isOpen : undefined}
  data-atom={at}
  data-way={change?.way}
  data-range={owner >= 0 ? owner + 1 : undefined}
  class={[
    'line row soft',
    atom.kind,
    { head: isHead, first: isFirst, last: isLast, cursor: bench.cursor === at },
    { active: owner >= 0 && owner === bench.owners[bench.cursor] },
  ]}
  ondblclick={() => hasWork && folds.set(at, !isOpen)}
>
  {#if isFirst}<span class="edge" data-edge="first" title={t('Drag to move the start')}></span>{/if}
  {#if isLast}<span class="edge" data-edge="last" title={t('Drag to move the end')}></span>{/if}
  {#if hasWork}
    <button
      class="fold faint"
      tabindex="-1"
      aria-label={isOpen ? t('Fold the turn') : t('Unfold the turn')}
      onclick={() => folds.set(at, !isOpen)}
      ondblclick={(event) => event.stopPropagation()}
    >
      <ChevronRight />
    </button>
  {:else}
    <span class="fold"></span>
  {/if}

  {#if atom.blockId}<Glyph name="commit" />{/if}
  {#if lead}<span class="lead tag mono clip">{lead}</span>{/if}
  <span class="words clip">{wordsOf(atom, bench.session.skeleton)}</span>
  {#if atom.failed}<span class="mark" role="img" aria-label={t('Failed')}><Glyph name="error" size={12} /></span>{/if}
  {#if atom.images > 0}<span class="faint mark" title={t('Holds an image')}><Image /></span>{/if}
  {#if atom.protection && !atom.blockId}
    {const why = $derived(t('Can’t compress: {reason}', { reason: say(PROTECTIONS[atom.protection]) }))}
    <span class="faint mark" role="img" aria-label={why} title={why}><Lock /></span>
  {/if}

  <span class="fate row caption">
    {#if hasWork && !isFirst}
      {#if inTurn > 0}{plural(inTurn, '{count} change', '{count} changes')}{/if}
    {:else if change && !isSummarised}
      <Glyph name={GLYPH_OF[change.way]} size={12} />{nameOfWay(change.way)}
    {:else if changes.kept.has(at) && !change}
      <span class="mark"><Pin /></span>{t('kept by you')}
    {:else if guard && !change}
      <span class="clip" title={say(guard)}>{t('kept: {what}', { what: say(guard) })}</span>
    {:else if after < before}
      {t('loses its thinking')}
    {/if}
  </span>
  <span class="quick row">
    <button class="button small" tabindex="-1" onclick={() => keepAtoms(bench, subject)}>{t('Keep')}</button>
    {#if owner < 0 && change?.way !== 'deleted'}
      <button class="button small" tabindex="-1" onclick={() => deleteAtoms(bench, workIn(bench, subject))}>
        {t('Cut out')}
      </button>
    {/if}
  </span>
  <span class="size"><Sizes {before} {after} /></span>
  <span
    class="gauge"
    style:--before={share(before)}
    style:--after={isSummarised && !isHead ? 0 : share(before) * Math.min(after / (before || 1), 1)}
  ></span>
</div>

<style>
  .line {
    position: relative;
    gap: 6px;
    height: 28px;
    padding: 0 12px;
    user-select: none;
  }
  .head {
    height: 34px;
    box-shadow: inset 0 1px var(--line);
    color: var(--text);
    font-weight: 500;
  }
  .head[data-atom='0'] {
    box-shadow: none;
  }
  .line:hover {
    background: var(--hover);
  }
  .line.active {
    background: var(--draft-wash);
  }
  .line[aria-selected='true'] {
    background: var(--accent-wash);
  }
  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: 18px;
    height: 100%;
  }
  .line:not(.head) .fold {
    width: 30px;
  }
  [aria-expanded='true'] .fold :global(svg) {
    rotate: 90deg;
  }
  [data-range]::before {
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
    z-index: 1;
    width: 42px;
    height: 9px;
    background: linear-gradient(var(--draft-mark) 0 0) 5px 2px / 9px 2px no-repeat;
    cursor: ns-resize;
  }
  .edge:hover {
    background-size: 34px 2px;
  }
  .edge[data-edge='first'] {
    top: 0;
  }
  .edge[data-edge='last'] {
    bottom: 0;
    scale: 1 -1;
  }
  .lead {
    color: var(--text);
    font-size: 11.5px;
  }
  .compressed .lead {
    color: var(--block);
  }
  .line:not(.head) .words {
    font-size: 12.5px;
  }
  :is([data-way='deleted'], [data-range]:not(.head)) :is(.lead, .words) {
    color: var(--text-faint);
  }
  [data-way='deleted'] :is(.lead, .words) {
    text-decoration: line-through;
  }
  .mark {
    --icon: 12px;
    display: flex;
    flex: none;
  }
  .fate,
  .quick {
    flex: none;
    gap: 4px;
    max-width: 34%;
    margin-left: auto;
    padding-left: 6px;
    white-space: nowrap;
  }
  .quick,
  .line:hover .fate {
    display: none;
  }
  .line:hover .quick {
    display: flex;
  }
  .size {
    flex: none;
    width: 84px;
    text-align: right;
  }
  .gauge {
    flex: none;
    width: 48px;
    height: 4px;
    margin-left: 4px;
    background:
      linear-gradient(var(--text-faint) 0 0) 0 / calc(var(--after) * 100%) no-repeat,
      linear-gradient(var(--line-strong) 0 0) 0 / calc(1px + var(--before) * 100%) no-repeat;
  }
  .head .gauge {
    height: 6px;
  }
  @container (width < 460px) {
    .gauge {
      display: none;
    }
  }
</style>
