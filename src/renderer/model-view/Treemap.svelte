<!-- Where the tokens are. A click on a tile shows what it stands for. -->
<script lang="ts">
  import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
  import type { Share, Shares } from '../../core/transcript/shares.ts';
  import { commands } from '../state/commands.svelte.ts';
  import { say, t } from '../state/i18n.svelte.ts';
  import { Remembered } from '../state/preferences.svelte.ts';
  import { formatTokens } from '../ui/format.ts';

  const { shares, onpick }: { shares?: Shares; onpick: (entry: number) => void } = $props();

  const grouping = new Remembered<keyof Shares>('treemap', 'tool');
  const groupings: { id: keyof Shares; title: string; command: string }[] = $derived([
    { id: 'turn', title: t('Turn'), command: t('Show tokens by turn') },
    { id: 'tool', title: t('Tool'), command: t('Show tokens by tool') },
    { id: 'file', title: t('File'), command: t('Show tokens by file') },
  ]);
  commands.provide(() =>
    groupings.map(({ id, command }) => ({ id: `model.${id}`, title: command, run: () => (grouping.value = id) })),
  );

  let width = $state(0);
  let height = $state(0);
  const root = $derived(
    treemap<Share>().tile(treemapSquarify.ratio(1.4)).size([width, height]).paddingInner(2).round(true)(
      hierarchy<Share>({ label: '', tokens: 0, entry: -1 }, ({ tokens }) =>
        tokens ? null : shares?.[grouping.value],
      ).sum(({ tokens }) => tokens),
    ),
  );
  const tiles = $derived(root.children ?? []);
</script>

<section class="spaced column">
  <div class="row">
    <h3 class="grow clip">{t('Tokens by')}</h3>
    <div class="segments small" role="group" aria-label={t('Tokens by')}>
      {#each groupings as { id, title } (id)}
        <button aria-pressed={grouping.value === id} onclick={() => (grouping.value = id)}>{title}</button>
      {/each}
    </div>
  </div>
  <div
    class="map grow"
    role="group"
    aria-label={t('Where the tokens are')}
    bind:clientWidth={width}
    bind:clientHeight={height}
  >
    {#each tiles as { x0, x1, y0, y1, data: { label, tokens, entry } }, at (at)}
      {const name = $derived(typeof label === 'string' ? label : say(label))}
      {const percent = $derived(Math.round((tokens / (root.value ?? 1)) * 100))}
      <button
        class={['tile column', { ours: typeof label !== 'string' }]}
        title={t('{name}: {tokens} tokens, {percent}%', { name, tokens: formatTokens(tokens), percent })}
        aria-label={t('{name}: {tokens} tokens, {percent}%', { name, tokens: formatTokens(tokens), percent })}
        style="left:{x0}px;top:{y0}px;width:{x1 - x0}px;height:{y1 - y0}px"
        style:--strength="{10 + 20 * Math.sqrt(tokens / tiles[0].data.tokens)}%"
        style:--lines={x1 - x0 < 84 ? 1 : Math.max(Math.floor((y1 - y0 - 24) / 15), 1)}
        disabled={entry < 0}
        onclick={() => onpick(entry)}
      >
        {#if x1 - x0 > 44 && y1 - y0 > 21}
          <span class="name clamp">{grouping.value === 'file' ? name.split(/[\\/]/).findLast(Boolean) : name}</span>
          {#if y1 - y0 > 38}<span class="figure soft">{formatTokens(tokens)}</span>{/if}
        {/if}
      </button>
    {:else}
      {#if shares}<p class="caption">
          {grouping.value === 'file' ? t('No tool call in this context names a file.') : t('Nothing is sent yet.')}
        </p>{/if}
    {/each}
  </div>
</section>

<style>
  .map {
    position: relative;
  }
  .tile {
    position: absolute;
    overflow: hidden;
    border-radius: 4px;
    background: color-mix(in srgb, var(--tone, var(--accent)) var(--strength), transparent);
    font-size: 11.5px;
    line-height: 15px;
  }
  .ours {
    --tone: var(--text-faint);
  }
  .tile:hover:enabled {
    box-shadow: inset 0 0 0 1.5px var(--tone, var(--accent));
  }
  .tile > span {
    flex: none;
    margin: 0 6px;
  }
  .tile > .name {
    max-width: calc(100% - 10px);
    margin-top: 4px;
    font-weight: 500;
  }
</style>
