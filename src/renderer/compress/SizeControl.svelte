<!-- The one control of a suggestion's size, on a scale that has the model's window and the agent's threshold. -->
<script lang="ts">
  import { PROFILES } from '../../core/agents/agents.ts';
  import type { Workbench } from '../draft/workbench.svelte.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatTokens } from '../ui/format.ts';

  const { bench }: { bench: Workbench } = $props();
  const { sizing, figures } = $derived(bench);

  /** A window further off than this many times the context is marked at the end, so that the context has room. */
  const FURTHEST = 2;
  const BEYOND = 1.3;
  const STEPS = 200;

  const { before, after } = $derived(figures.outlook);
  const { contextWindow, threshold } = $derived(bench.timeline.value ?? { contextWindow: 0, threshold: 0 });
  const isFar = $derived((contextWindow ?? 0) > before * FURTHEST);
  const scale = $derived(Math.max(isFar ? before * BEYOND : Math.max(before, contextWindow ?? 0), 1));
  const asked = $derived(Math.min(sizing.size === undefined ? after : sizing.size + figures.later, before));

  const shareOf = (tokens: number): number => Math.min(tokens / scale, 1);
  const thresholdAt = $derived(isFar && (threshold ?? 0) > scale * 0.96 ? 0.96 : shareOf(threshold ?? 0));
  const sizeAt = ({ valueAsNumber }: HTMLInputElement): number =>
    Math.max(Math.round((valueAsNumber / STEPS) * before) - figures.later, 0);

  let isHeld = false;
  let hasMoved = false;

  async function hold({ currentTarget }: { currentTarget: HTMLInputElement }): Promise<void> {
    isHeld = true;
    hasMoved = false;
    const released = new AbortController();
    await new Promise((resolve) => {
      for (const type of ['pointerup', 'pointercancel']) addEventListener(type, resolve, released);
    });
    released.abort();
    isHeld = false;
    bench.focusAtoms();
    if (hasMoved) await sizing.set(sizeAt(currentTarget));
  }

  function move({ currentTarget }: { currentTarget: HTMLInputElement }): Promise<void> {
    hasMoved = true;
    return isHeld ? sizing.drag(sizeAt(currentTarget)) : sizing.set(sizeAt(currentTarget), 'size');
  }
</script>

<div
  class="control grow"
  style:--before={shareOf(before)}
  style:--after={shareOf(after)}
  style:--fixed={shareOf(figures.overhead)}
>
  <div class={['track', { far: isFar, busy: sizing.isBusy }]}></div>
  {#if figures.overhead > before / 10}
    <span class="fixed caption figure clip">
      {t('{tokens} is the system prompt and tools', { tokens: formatTokens(figures.overhead) })}
    </span>
  {/if}
  {#if threshold}
    <span class="mark threshold caption figure" style:--at={thresholdAt}>
      <span>
        {t('{agent} compacts at {tokens}', {
          agent: PROFILES[bench.session.agent].name,
          tokens: formatTokens(threshold),
        })}
      </span>
    </span>
  {/if}
  {#if contextWindow}
    <span class="mark window caption figure" style:--at={shareOf(contextWindow)}>
      <span>{t('Window {tokens}', { tokens: formatTokens(contextWindow) })}</span>
    </span>
  {/if}
  <input
    type="range"
    min="0"
    max={STEPS}
    value={Math.round((asked / (before || 1)) * STEPS)}
    aria-label={t('Size')}
    aria-valuetext={t('≈{tokens} tokens', { tokens: formatTokens(asked) })}
    disabled={bench.atoms.length === 0}
    onpointerdown={hold}
    oninput={move}
  />
</div>

<style>
  .control {
    --thumb: 16px;
    position: relative;
    height: 52px;
    margin: 0 calc(var(--thumb) / 2);
  }
  .track {
    position: absolute;
    inset: 23px 0;
    border-radius: 3px;
    background:
      repeating-linear-gradient(90deg, transparent 0 2px, var(--surface) 2px 3px) 0 / calc(var(--fixed) * 100%)
        no-repeat,
      linear-gradient(var(--accent) 0 0) 0 / calc(var(--after) * 100%) no-repeat,
      linear-gradient(var(--line-strong) 0 0) 0 / calc(var(--before) * 100%) no-repeat,
      var(--pressed);
  }
  /* A break shows that the marks beyond it are not to scale. */
  .far::after {
    position: absolute;
    inset: -1px auto -1px 86%;
    width: 9px;
    border-inline: 3px solid var(--surface);
    content: '';
    transform: skewX(-25deg);
  }
  .busy {
    animation: wait 0.6s 0.3s infinite alternate;
  }
  @keyframes wait {
    to {
      opacity: 0.45;
    }
  }
  .mark {
    position: absolute;
    left: calc(var(--at) * 100% - 1px);
    width: 1px;
    height: 25px;
    background: var(--text-faint);
    font-size: 11px;
    line-height: 14px;
  }
  .mark > span {
    position: absolute;
    right: 5px;
  }
  .fixed {
    position: absolute;
    top: 3px;
    max-width: 50%;
    font-size: 11px;
    line-height: 14px;
  }
  .threshold {
    bottom: 5px;
  }
  .threshold > span {
    bottom: -1px;
  }
  .window {
    top: 5px;
  }
  .window > span {
    top: -1px;
  }
  input {
    position: absolute;
    top: 12px;
    left: calc(var(--thumb) / -2);
    width: calc(var(--before) * 100% + var(--thumb));
    height: 28px;
    outline: none;
    background: none;
    appearance: none;
    cursor: ew-resize;
  }
  input::-webkit-slider-thumb {
    width: var(--thumb);
    height: var(--thumb);
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
    box-shadow: 0 1px 3px rgb(0 0 0 / 0.2);
    appearance: none;
  }
  input:focus-visible::-webkit-slider-thumb {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
</style>
