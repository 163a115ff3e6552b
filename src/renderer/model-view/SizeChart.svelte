<!-- The context's size along the branch. It is a slider: moving it selects an entry. -->
<script lang="ts">
  import { Kind } from '../../core/session/skeleton.ts';
  import { t } from '../state/i18n.svelte.ts';
  import type { OpenSession } from '../state/open-session.svelte.ts';
  import { estimatorOf } from '../state/sizes.ts';
  import { formatMoment, formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import type { GlyphName } from '../ui/glyphs.ts';

  const { session }: { session: OpenSession } = $props();

  const POINTS = 300;
  const MARKS: Partial<Record<number, GlyphName>> = {
    [Kind.compaction]: 'compaction',
    [Kind.state]: 'commit',
    [Kind.deletion]: 'deletion',
  };

  const { skeleton } = $derived(session);
  // A commit's hundreds of edits would take the width from the work.
  const isDrawn = (entry: number): boolean =>
    (skeleton.kind[entry] !== Kind.contextEdit && skeleton.kind[entry] !== Kind.sizeReply) ||
    entry === session.selected;
  const branch = $derived(session.branch.filter(isDrawn));
  const sizes = $derived(estimatorOf(session).curve.filter((_, at) => isDrawn(session.branch[at])));
  const peak = $derived(sizes.reduce((most, size) => Math.max(most, size), 1));
  const last = $derived(Math.max(branch.length - 1, 1));
  const selected = $derived(
    Math.max(
      branch.findLastIndex((entry) => entry <= session.selected),
      0,
    ),
  );
  let pointed: number | undefined = $state();
  const shown = $derived(pointed ?? selected);

  const x = (index: number): number => (index / last) * 100;
  const y = (size: number): number => 100 - (size / peak) * 100;

  /** Each point is the highest of the entries that it stands for, so that no peak is lost. */
  const line = $derived.by(() => {
    const step = Math.ceil(sizes.length / POINTS);
    const points: string[] = [];
    for (let at = 0; at < sizes.length; at += step) {
      points.push(`${x(at).toFixed(2)},${y(Math.max(...sizes.subarray(at, at + step))).toFixed(2)}`);
    }
    return `${points.join(' ')} 100,${y(sizes.at(-1) ?? 0)}`;
  });

  /** At most one mark in each fifteenth of the width. */
  const marks = $derived.by(() => {
    const slots: { at: number; name: GlyphName }[] = [];
    branch.forEach((entry, at) => {
      const name = MARKS[skeleton.kind[entry]];
      if (name) slots[Math.round((at / last) * 15)] = { at, name };
    });
    return slots.filter(Boolean);
  });

  function indexAt({ clientX, currentTarget }: MouseEvent): number {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    return Math.min(Math.max(Math.round(((clientX - left) / width) * last), 0), branch.length - 1);
  }

  function onkeydown(event: KeyboardEvent): void {
    const page = Math.ceil(last / 20);
    const step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -page, PageDown: page, Home: -last, End: last }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    session.select(branch[Math.min(Math.max(selected + step, 0), branch.length - 1)]);
  }
</script>

<section class="spaced column">
  <div class="row head">
    <h3 class="grow clip">{t('Context size')}</h3>
    <span class="caption figure">{t('peak {tokens}', { tokens: formatTokens(peak) })}</span>
  </div>
  <div
    class="plot grow"
    role="slider"
    tabindex="0"
    aria-label={t('Size along the branch')}
    aria-valuemin={0}
    aria-valuemax={branch.length - 1}
    aria-valuenow={selected}
    aria-valuetext={t('{tokens} tokens', { tokens: formatTokens(sizes[selected]) })}
    onpointermove={(event) => (pointed = indexAt(event))}
    onpointerleave={() => (pointed = undefined)}
    onclick={(event) => session.select(branch[indexAt(event)])}
    {onkeydown}
  >
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <path class="grid" d="M0 0H100M0 50H100M0 100H100" />
      <polygon points="0,100 {line} 100,100" />
      <polyline points={line} />
      <path class="cursor" d="M{x(shown)} 0V100" />
    </svg>
    {#each marks as { at, name } (at)}
      <span class="mark" style:left="{x(at)}%"><Glyph {name} size={11} /></span>
    {/each}
    <span class="dot" style:left="{x(selected)}%" style:top="{y(sizes[selected])}%"></span>
  </div>
  <p class="row caption figure">
    <span class="grow clip">{formatMoment(skeleton.time[branch[shown]])}</span>
    {#if pointed !== undefined}{t('about {tokens} tokens', { tokens: formatTokens(sizes[shown]) })}{/if}
  </p>
</section>

<style>
  .head {
    height: 28px;
  }
  .plot {
    position: relative;
    margin-top: 8px;
    outline-offset: 4px;
    cursor: crosshair;
  }
  .plot > svg {
    position: absolute;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  .plot > svg > * {
    vector-effect: non-scaling-stroke;
  }
  polygon {
    fill: var(--accent);
    opacity: 0.12;
  }
  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  .grid {
    stroke: var(--line);
  }
  .cursor {
    stroke: var(--text-faint);
    stroke-dasharray: 2 3;
  }
  .mark,
  .dot {
    position: absolute;
    display: flex;
    translate: -50% -50%;
  }
  .mark {
    top: -8px;
  }
  .dot {
    width: 10px;
    height: 10px;
    border: 2px solid var(--surface-side);
    border-radius: 50%;
    background: var(--accent);
  }
</style>
