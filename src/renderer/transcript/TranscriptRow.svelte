<!-- A row of a list of entries, with its tools. -->
<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import Copy from '@lucide/svelte/icons/copy';
  import type { Snippet } from 'svelte';
  import type { Omissions } from '../../core/transcript/omissions.ts';
  import { isChange } from '../../core/transcript/rows.ts';
  import { t } from '../state/i18n.svelte.ts';
  import { formatClock, formatCost, formatMoment, formatTokens } from '../ui/format.ts';
  import IconButton from '../ui/IconButton.svelte';
  import Change from './Change.svelte';
  import { copyEntry } from './copy-entry.ts';
  import Exchange from './Exchange.svelte';
  import { getReading, type Part } from './reading.svelte.ts';

  interface Props {
    parts: Part[];
    selected?: boolean;
    /** Colours the margin of a row that the model does not get as it is. */
    tone?: string;
    omissions?: Omissions;
    onselect?: () => void;
    before?: Snippet;
    after?: Snippet;
  }
  const { parts, selected = false, tone, omissions, onselect, before, after }: Props = $props();
  const reading = getReading();
  const { skeleton, view } = $derived(reading.session);
  const entry = $derived(parts[0].entry);
  let isPointedAt = $state(false);

  const usage = $derived(
    t('{input} in · {output} out · {cost}', {
      input: formatTokens(skeleton.prompt[entry]),
      output: formatTokens(skeleton.output[entry]),
      cost: formatCost(skeleton.cost[entry]),
    }),
  );
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
<article
  class={['measure', tone && `marked tone-${tone}`]}
  aria-current={selected || undefined}
  onpointerenter={() => (isPointedAt = true)}
  onpointerleave={({ currentTarget }) => (isPointedAt = currentTarget.matches(':has(.tools :focus)'))}
  onfocusin={() => (isPointedAt = true)}
  onclick={({ target }) => {
    if (!(target as Element).closest('button, a, dialog')) onselect?.();
  }}
>
  {@render before?.()}
  {#if parts.some((part) => isChange(skeleton.kind[part.entry]))}
    <Change entries={parts.map((part) => part.entry)} now={omissions} />
  {:else}
    <Exchange {parts} />
  {/if}
  {@render after?.()}
  {#if isPointedAt || selected}
    <div class="tools row">
      {#if skeleton.prompt[entry]}<span class="caption figure">{usage}</span>{/if}
      <span class="caption figure" title={formatMoment(skeleton.time[entry])}>{formatClock(skeleton.time[entry])}</span>
      <span class="buttons">
        <IconButton small icon={Copy} label={t('Copy text')} onclick={() => copyEntry(view, entry)} /><IconButton
          small
          icon={Braces}
          label={t('Show raw JSON')}
          onclick={() => (reading.raw = entry)}
        />
      </span>
    </div>
  {/if}
</article>

<style>
  .marked::before,
  [aria-current]::before {
    position: absolute;
    inset: 0 auto 0 4px;
    border-left: 2px solid color-mix(in srgb, var(--tone) 40%, transparent);
    content: '';
  }
  [aria-current]::before {
    inset-block: 4px;
    border-left: 3px solid var(--accent);
    border-radius: 2px;
  }
  .tools {
    position: absolute;
    top: -20px;
    right: 14px;
    z-index: 1;
    padding-left: 8px;
    border: 1px solid var(--line);
    border-radius: 7px;
    background: var(--surface-raised);
    opacity: 0;
    user-select: none;
  }
  article:is(:hover, :has(:focus-visible)) > .tools {
    opacity: 1;
  }
</style>
