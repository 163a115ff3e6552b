<script lang="ts">
  import ShoppingBasket from '@lucide/svelte/icons/shopping-basket';
  import { tray } from '../state/tray.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import { formatTokens } from '../ui/format.ts';
</script>

{#if tray.items.length > 0}
  <CommandButton id="carry.tray" icon={ShoppingBasket} text="{tray.items.length} · {formatTokens(tray.tokens)}" />
{/if}
