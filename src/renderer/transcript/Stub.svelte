<!-- Entries that the model does not get. A click shows them. -->
<script lang="ts">
  import { sumOf } from '../../core/figures.ts';
  import { plural, t } from '../state/i18n.svelte.ts';
  import { estimatorOf } from '../state/sizes.ts';
  import { formatTokens } from '../ui/format.ts';
  import Glyph from '../ui/Glyph.svelte';
  import { FATES } from './fates.ts';
  import { getReading } from './reading.svelte.ts';
  import Restore from './Restore.svelte';

  interface Props {
    type: keyof typeof FATES | 'unsent';
    entries: number[];
    /** Their tokens, if these are not as on the branch being read. */
    tokens?: number;
    restorable?: boolean;
  }
  const { type, entries, tokens: given, restorable = false }: Props = $props();
  const reading = getReading();

  const title = $derived(
    {
      compacted: plural(entries.length, '{count} message compacted away', '{count} messages compacted away'),
      deleted: plural(entries.length, '{count} message deleted', '{count} messages deleted'),
      trimmed: plural(entries.length, '{count} message trimmed', '{count} messages trimmed'),
      edited: plural(entries.length, '{count} message edited', '{count} messages edited'),
      unsent: plural(entries.length, '{count} message that is never sent', '{count} messages that are never sent'),
    }[type],
  );
  const tokens = $derived(given ?? sumOf(entries, (entry) => estimatorOf(reading.session).storedTokens(entry)));
</script>

<div class="row">
  <button class="stub pickable soft row grow" onclick={() => (reading.originals = { title, entries })}>
    <Glyph name={type === 'unsent' ? 'error' : FATES[type].glyph} />
    <span class="grow clip">{title}</span>
    <span class="caption figure" title={t('Tokens in the originals')}>{formatTokens(tokens)}</span>
  </button>
  {#if restorable}
    <Restore change={{ kind: 'undelete', entryIds: entries.map((entry) => reading.session.skeleton.ids.of(entry)) }} />
  {/if}
</div>

<style>
  .stub {
    height: 32px;
    padding: 0 12px;
    border: 1px dashed var(--line-strong);
    cursor: pointer;
  }
</style>
