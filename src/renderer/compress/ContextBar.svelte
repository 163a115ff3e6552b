<!-- The live figures, over a bar of the whole context. -->
<script lang="ts">
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';

  const { bench }: { bench: Workbench } = $props();

  const { before, after, raw, summaries, deleted } = $derived(bench.figures);
  const trims = $derived(bench.editor.draft.trims.length);
  const window = $derived(bench.timeline.value?.contextWindow);
  const basis = $derived(
    bench.timeline.value?.recorded
      ? t('Estimated from the usage that the provider recorded')
      : t('Estimated as characters ÷ 4, since no usage is recorded'),
  );
  const listed = $derived(bench.tokensIn({ first: 0, last: bench.atoms.length - 1 }));

  const overhead = $derived((bench.timeline.value?.tokens ?? 0) - listed);
  /** The bar holds the atoms, then the work since the anchor. */
  const total = $derived(Math.max(before - overhead, listed, 1));

  /** One path for each tone, in a box `total` wide, so that the bar costs the same with any number of ranges. */
  const paths = $derived.by(() => {
    const paths = { user: '', block: '', range: '', deleted: '', trimmed: '' };
    let x = 0;
    bench.atoms.forEach(({ kind, tokens }, at) => {
      const box = (width: number): string => `M${x} 0h${Math.max(width, total / 900)}v1H${x}z`;
      if (bench.owners[at] >= 0 && bench.owners[at] !== bench.owners[at - 1]) {
        paths.range += box(bench.tokensIn({ first: at, last: lastOfRange(at) }));
      } else if (bench.deleted.has(at)) paths.deleted += box(bench.deleted.get(at)?.tokens ?? 0);
      else if (bench.trimmed.has(at) && bench.owners[at] < 0) paths.trimmed += box(tokens);
      else if (kind === 'compressed') paths.block += box(tokens);
      else if (kind === 'user' && bench.owners[at] < 0) paths.user += box(tokens);
      x += tokens;
    });
    return paths;
  });

  function lastOfRange(first: number): number {
    let last = first;
    while (bench.owners[last + 1] === bench.owners[first]) last++;
    return last;
  }

  function jump({ offsetX, currentTarget }: MouseEvent): void {
    const goal = Math.min((offsetX / (currentTarget as Element).clientWidth) * total, listed);
    bench.moveTo(bench.atoms.findIndex((_, last) => bench.tokensIn({ first: 0, last }) >= goal));
    bench.scrollTo(bench.cursor, 'center');
  }
</script>

<section class="column" aria-label={t('Context size')}>
  <div class="figures">
    <p class="row sizes figure" title={basis}>
      <span class={{ faint: after !== before }}>≈{formatTokens(before)}</span>
      {#if after !== before}<ArrowRight /><span>≈{formatTokens(after)}</span>{/if}
    </p>
    <span class="faint figure">
      {window
        ? t('tokens, {percent}% of {window}', {
            percent: Math.round((after / window) * 100),
            window: formatTokens(window),
          })
        : t('tokens')}
    </span>
    {#if after < before}<span class="chip tone-accent figure">−{Math.round((1 - after / before) * 100)}%</span>{/if}
    <span class="caption figure parts">
      {#if raw > 0}
        <span>
          <i class="range"></i>{t('{raw} raw → {summaries} in summaries', {
            raw: formatTokens(raw),
            summaries: formatTokens(summaries),
          })}
        </span>
      {/if}
      {#if deleted > 0}<span>
          <i class="deleted"></i>{t('{tokens} deleted', { tokens: formatTokens(deleted) })}
        </span>{/if}
      {#if trims > 0}<span><i class="trimmed"></i>{plural(trims, '{count} trim', '{count} trims')}</span>{/if}
      {#if raw + deleted + trims === 0}{overhead > before / 10
          ? t('{tokens} of it is the system prompt and tools', { tokens: formatTokens(overhead) })
          : basis}{/if}
    </span>
  </div>
  <div class="track" aria-hidden="true" onclick={jump}>
    <svg viewBox="0 0 {total} 1" preserveAspectRatio="none">
      {#each Object.entries(paths) as [tone, d] (tone)}<path class={tone} {d} />{/each}
    </svg>
  </div>
</section>

<style>
  section {
    flex: none;
    gap: 8px;
    padding: 10px 14px 12px;
    border-bottom: 1px solid var(--line);
  }
  .figures {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 2px 8px;
  }
  .sizes {
    gap: 4px;
    font-size: 17px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  .parts {
    display: flex;
    gap: 12px;
    margin-left: auto;
  }
  i {
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-right: 5px;
    border-radius: 2px;
    background: currentColor;
  }
  .track {
    height: 10px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--pressed);
    cursor: pointer;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
    fill: currentColor;
    pointer-events: none;
  }
  path {
    fill: currentColor;
  }
  .user {
    color: var(--line-strong);
  }
  .range {
    color: var(--draft-mark);
  }
  .block {
    color: var(--block);
  }
  .deleted {
    color: var(--danger);
  }
  .trimmed {
    color: var(--draft);
    opacity: 0.45;
  }
</style>
