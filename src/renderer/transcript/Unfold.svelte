<!-- The button under a text that is folded to its start. -->
<script lang="ts">
  import { plural, t } from '../state/i18n.svelte.ts';
  import type { Fold } from './reading.svelte.ts';

  const { fold, lines }: { fold: Fold; lines?: number } = $props();
  const more = $derived(lines ? plural(lines, 'Show all {count} line', 'Show all {count} lines') : t('Show all'));
</script>

<button class="caption" aria-expanded={fold.open} onclick={fold.toggle}>{fold.open ? t('Show less') : more}</button>

<style>
  button {
    display: block;
    align-self: start;
    font-family: var(--font);
    font-weight: 500;
  }
  :global(.well) > button {
    padding: 3px 10px;
  }
</style>
